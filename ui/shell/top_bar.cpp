#include "ui/shell/top_bar.h"

#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"

#include <QMenu>

namespace sightglass {

TopBar::TopBar(const QList<QAction *> &views, QAction *open, QAction *search,
               const QList<QAction *> &paneToggles, QMenu *settings)
    : Pane(Color::Chrome, Qt::BottomEdge)
    , m_search(textButton(search, ButtonKind::Outlined))
    , m_open(textButton(open, ButtonKind::Quiet))
{
    constexpr int barHeight = 44;
    setZoomedHeight(this, barHeight);
    QBoxLayout *bar = row({4, {16, 0, 10, 0}},
                          {row({8, {0, 0, 20, 0}}, {new IconLabel(logoIcon(), 22),
                                                    new Label(Type::PaneTitle, Color::Text, "Sightglass")})});
    setLayout(bar);
    for (QAction *view : views) {
        bar->addWidget(textButton(view, ButtonKind::Quiet));
        // A view's data is how many things wait in it.
        auto *count = new PillLabel;
        count->setObjectName("jobCount");
        bar->addWidget(count);
        connect(view, &QAction::changed, count, [view, count] {
            count->setPill({view->data().toInt() > 0 ? view->data().toString() : QString(), Color::Warning});
        });
    }
    bar->addStretch();
    bar->addWidget(m_search);
    bar->addWidget(m_open);
    for (QAction *toggle : paneToggles)
        bar->addWidget(iconButton(toggle));

    // QToolButton would run its menu in a nested event loop.
    QAction *showSettings = makeAction(this, tr("Settings"), tr("Ctrl+,"), Icon::Sliders);
    QToolButton *button = iconButton(showSettings);
    bar->addWidget(button);
    connect(showSettings, &QAction::triggered, this, [button, settings] {
        settings->popup(button->mapToGlobal(button->rect().bottomRight())
                        + QPoint(-settings->sizeHint().width(), theme().px(6)));
    });
}

void TopBar::resizeEvent(QResizeEvent *)
{
    constexpr int roomForWords = 1080;
    const bool hasRoom = width() >= theme().px(roomForWords);
    setKeyHint(m_search, hasRoom ? keysText(m_search->defaultAction()) : QString());
    setButtonKind(m_search, hasRoom ? ButtonKind::Outlined : ButtonKind::Quiet);
    for (QToolButton *button : {m_search, m_open})
        button->setToolButtonStyle(hasRoom ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
}

} // namespace sightglass
