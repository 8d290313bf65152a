#include "ui/widgets/layout.h"

#include "core/overloaded.h"

#include <QPainter>
#include <QScrollArea>

namespace sightglass {
namespace {

QBoxLayout *box(QBoxLayout::Direction direction, const Spacing &spacing,
                std::initializer_list<LayoutItem> items)
{
    auto *layout = new QBoxLayout(direction);
    followTheme(layout, [layout, spacing] {
        layout->setSpacing(theme().px(spacing.gap));
        layout->setContentsMargins(spacing.margins * theme().zoom());
    });
    for (const LayoutItem &item : items) {
        std::visit(Overloaded{[layout](QWidget *widget) { layout->addWidget(widget); },
                              [layout](QLayout *inner) { layout->addLayout(inner); },
                              [layout](Stretch) { layout->addStretch(); },
                              [layout](Grow grow) { layout->addWidget(grow.widget, 1); }},
                   item);
    }
    return layout;
}

} // namespace

QBoxLayout *row(const Spacing &spacing, std::initializer_list<LayoutItem> items)
{
    return box(QBoxLayout::LeftToRight, spacing, items);
}

QBoxLayout *column(const Spacing &spacing, std::initializer_list<LayoutItem> items)
{
    return box(QBoxLayout::TopToBottom, spacing, items);
}

QWidget *widgetOf(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QBoxLayout *centered(QWidget *widget, int width, const QMargins &margins)
{
    followTheme(widget, [widget, width] { widget->setMaximumWidth(theme().px(width)); });
    return row({.margins = margins}, {Stretch{}, Grow{widget}, Stretch{}});
}

QScrollArea *scrolling(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(content);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    return area;
}

void setZoomedHeight(QWidget *widget, int height)
{
    followTheme(widget, [widget, height] { widget->setFixedHeight(theme().px(height)); });
}

Pane::Pane(Color surface, Qt::Edges lines, QLayout *content)
    : m_surface(surface)
    , m_lines(lines)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    if (content)
        setLayout(content);
}

void Pane::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().color(m_surface));
    if (m_lines.testFlag(Qt::TopEdge))
        painter.fillRect(0, 0, width(), 1, theme().color(Color::Border));
    if (m_lines.testFlag(Qt::BottomEdge))
        painter.fillRect(0, height() - 1, width(), 1, theme().color(Color::Border));
}

} // namespace sightglass
