#pragma once

#include <QAccessible>
#include <QRect>

#include <functional>
#include <optional>

namespace sightglass {

/// Presents to screen readers the items that a widget paints itself. Make it in the widget's constructor.
class PaintedItems : public QObject
{
    Q_OBJECT

public:
    struct Item {
        QString name;
        QString description;
        QRect rect; ///< In the widget; empty while out of sight.
        bool isCurrent = false;
        std::optional<bool> isExpanded;
    };
    struct Source {
        QAccessible::Role role = QAccessible::List; ///< Or Tree.
        std::function<int()> count;
        std::function<Item(int index)> itemAt;
        // Where items move, a reader keeps its place by their keys. The index of one that is gone is -1.
        std::function<quint64(int index)> keyAt = [](int index) { return quint64(index); };
        std::function<int(quint64 key)> indexOf = [](quint64 key) { return int(key); };
    };

    PaintedItems(QWidget &widget, Source source);

    const Source &source() const { return m_source; }
    void announceCurrent(int index);

private:
    Source m_source;
};

} // namespace sightglass
