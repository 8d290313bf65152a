#include "ui/widgets/notices.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QPainter>

namespace sightglass {

EmptyState::EmptyState()
{
    m_sentence->setAlignment(Qt::AlignCenter);
    m_hint->setAlignment(Qt::AlignCenter);
    setLayout(
        column({8, {40, 24, 40, 24}}, {Stretch{}, row({0, {0, 0, 0, 4}}, {Stretch{}, m_icon, Stretch{}}),
                                       m_sentence, m_hint, Stretch{}}));
}

void EmptyState::present(Icon icon, Color hue, const QString &sentence, const QString &hint)
{
    m_icon->setIcon(themedIcon(icon, hue));
    m_sentence->showText(sentence);
    m_hint->showText(hint);
}

void EmptyState::offer(QAction *action)
{
    QToolButton *link = textButton(action, ButtonKind::Link);
    auto *lines = static_cast<QBoxLayout *>(layout());
    lines->insertWidget(lines->count() - 1, link, 0, Qt::AlignHCenter);
    link->setVisible(action->isVisible());
    connect(action, &QAction::visibleChanged, link,
            [link, action] { link->setVisible(action->isVisible()); });
}

Banner::Banner()
{
    QAction *dismiss = makeAction(this, tr("Dismiss"), {}, Icon::X);
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    setLayout(row({8, {24, 4, 16, 4}}, {m_icon, Grow{m_sentence}, iconButton(dismiss)}));
    hide();
}

void Banner::present(Icon icon, Color hue, const QString &sentence)
{
    m_hue = hue;
    m_icon->setIcon(themedIcon(icon, hue));
    m_sentence->showText(sentence);
    show();
    update();
}

void Banner::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), theme().tint(m_hue));
}

} // namespace sightglass
