#include "ui/approvals/detail_page.h"

#include "ui/approvals/parts.h"
#include "ui/widgets/buttons.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace sightglass {

DetailPage::DetailPage(const QList<QAction *> &headerActions)
    : m_area(scrolling(new QWidget))
{
    QBoxLayout *header =
        row({8, {24, 0, 24, 0}}, {m_parent, new IconLabel(themedIcon(Icon::ChevronRight), 14), Grow{m_name}});
    for (QAction *action : headerActions)
        header->addWidget(textButton(action, ButtonKind::Outlined));
    setLayout(column({}, {headerPane(header), Grow{m_area}}));

    // An editor finds its height over several layouts, and grows as it is typed in.
    const QScrollBar *bar = m_area->verticalScrollBar();
    const auto followEditor = [this] {
        if (m_wanted && m_wanted->hasFocus())
            revealWanted();
    };
    connect(bar, &QScrollBar::rangeChanged, this, followEditor, Qt::QueuedConnection);
    connect(bar, &QScrollBar::actionTriggered, this, [this] { m_wanted.clear(); });
}

void DetailPage::setTrail(const QString &parent, const QString &name)
{
    m_parent->setText(parent);
    m_name->setText(name);
}

void DetailPage::setContent(QWidget *content)
{
    constexpr int widest = 900;
    // One of its own buttons may be what has brought this about.
    m_area->takeWidget()->deleteLater();
    m_area->setWidget(widgetOf(centered(content, widest, {24, 0, 24, 0})));
    m_area->widget()->setAutoFillBackground(false);
}

void DetailPage::setBar(QLayout *content)
{
    layout()->addWidget(new Pane(Color::Raised, Qt::TopEdge, content));
}

void DetailPage::scrollTo(QWidget *widget)
{
    m_wanted = widget;
    // It may have only just been shown, and have no place yet.
    QTimer::singleShot(0, widget, [this] { revealWanted(); });
}

void DetailPage::revealWanted()
{
    if (!m_wanted || !m_area->widget()->isAncestorOf(m_wanted))
        return;
    const int top = m_wanted->mapTo(m_area->widget(), QPoint()).y();
    m_area->ensureVisible(0, top + m_wanted->height());
    m_area->ensureVisible(0, top);
    if (m_wanted->hasFocus())
        m_area->ensureWidgetVisible(m_wanted);
}

} // namespace sightglass
