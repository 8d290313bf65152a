#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QWidget>

#include <variant>

class QScrollArea;

namespace sightglass {

// Box layouts written as lists, with lengths that follow the zoom.

struct Stretch {
};
/// A widget that takes the room left over.
struct Grow {
    QWidget *widget;
};
using LayoutItem = std::variant<QWidget *, QLayout *, Stretch, Grow>;

struct Spacing {
    int gap = 0;
    QMargins margins;
};

QBoxLayout *row(const Spacing &spacing, std::initializer_list<LayoutItem> items);
QBoxLayout *column(const Spacing &spacing, std::initializer_list<LayoutItem> items);
QWidget *widgetOf(QLayout *layout);

/// Holds `widget` in the middle, as wide as there is room for, up to `width`.
QBoxLayout *centered(QWidget *widget, int width, const QMargins &margins);

/// Scrolls `content` vertically when it does not fit, on the surface behind it.
QScrollArea *scrolling(QWidget *content);

void setZoomedHeight(QWidget *widget, int height);

/// A surface of the theme, with a hairline along its top or bottom edge if asked.
class Pane : public QWidget
{
    Q_OBJECT

public:
    explicit Pane(Color surface, Qt::Edges lines = {}, QLayout *content = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Color m_surface;
    Qt::Edges m_lines;
};

} // namespace sightglass
