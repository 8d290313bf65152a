#include "ui/widgets/painted_items.h"

#include <QAccessibleWidget>
#include <QPointer>
#include <QWidget>

namespace sightglass {
namespace {

class AccessibleItem : public QAccessibleInterface
{
public:
    AccessibleItem(PaintedItems *items, quint64 key)
        : m_items(items)
        , m_key(key)
    {
    }

    int index() const
    {
        const int found = m_items ? m_items->source().indexOf(m_key) : -1;
        return found >= 0 && found < m_items->source().count() ? found : -1;
    }

    bool isValid() const override { return index() >= 0; }
    QObject *object() const override { return nullptr; }
    QWindow *window() const override { return m_items ? parent()->window() : nullptr; }
    QAccessibleInterface *parent() const override { return QAccessible::queryAccessibleInterface(widget()); }
    QAccessibleInterface *child(int) const override { return nullptr; }
    QAccessibleInterface *childAt(int, int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface *) const override { return -1; }
    void setText(QAccessible::Text, const QString &) override {}

    QAccessible::Role role() const override
    {
        return m_items && m_items->source().role == QAccessible::Tree ? QAccessible::TreeItem
                                                                      : QAccessible::ListItem;
    }

    QString text(QAccessible::Text which) const override
    {
        if (which == QAccessible::Name)
            return item().name;
        return which == QAccessible::Description ? item().description : QString();
    }

    QRect rect() const override
    {
        const QRect local = item().rect;
        return local.isEmpty() ? QRect() : local.translated(widget()->mapToGlobal(QPoint()));
    }

    QAccessible::State state() const override
    {
        const PaintedItems::Item now = item();
        QAccessible::State state;
        state.focusable = true;
        state.focused = now.isCurrent && widget()->hasFocus();
        state.offscreen = now.rect.isEmpty();
        state.expandable = now.isExpanded.has_value();
        state.expanded = now.isExpanded == true;
        state.collapsed = now.isExpanded == false;
        return state;
    }

private:
    QWidget *widget() const { return m_items ? static_cast<QWidget *>(m_items->parent()) : nullptr; }
    PaintedItems::Item item() const
    {
        return isValid() ? m_items->source().itemAt(index()) : PaintedItems::Item();
    }

    QPointer<PaintedItems> m_items;
    quint64 m_key;
};

/// Its children are the painted items, and after them the real widgets.
class AccessibleHolder : public QAccessibleWidget
{
public:
    AccessibleHolder(QWidget *widget, PaintedItems *items)
        : QAccessibleWidget(widget, items->source().role)
        , m_items(items)
    {
    }

    ~AccessibleHolder() override
    {
        for (const auto &[key, id] : m_idOfKey)
            QAccessible::deleteAccessibleInterface(id);
    }

    int childCount() const override { return itemCount() + QAccessibleWidget::childCount(); }

    QAccessibleInterface *child(int index) const override
    {
        if (index < 0 || index >= itemCount())
            return QAccessibleWidget::child(index - itemCount());
        const quint64 key = m_items->source().keyAt(index);
        if (!m_idOfKey.contains(key))
            m_idOfKey[key] = QAccessible::registerAccessibleInterface(new AccessibleItem(m_items, key));
        return QAccessible::accessibleInterface(m_idOfKey[key]);
    }

    int indexOfChild(const QAccessibleInterface *child) const override
    {
        if (const auto *item = dynamic_cast<const AccessibleItem *>(child))
            return item->index();
        const int index = QAccessibleWidget::indexOfChild(child);
        return index < 0 ? index : itemCount() + index;
    }

private:
    // It is not valid while the widget is being destroyed, when what the source reads is gone.
    int itemCount() const { return m_items && isValid() ? m_items->source().count() : 0; }

    QPointer<PaintedItems> m_items;
    mutable std::unordered_map<quint64, QAccessible::Id> m_idOfKey;
};

QAccessibleInterface *createAccessibleHolder(const QString &, QObject *object)
{
    auto *items = object->findChild<PaintedItems *>(QString(), Qt::FindDirectChildrenOnly);
    return items ? new AccessibleHolder(static_cast<QWidget *>(object), items) : nullptr;
}

} // namespace

PaintedItems::PaintedItems(QWidget &widget, Source source)
    : QObject(&widget)
    , m_source(std::move(source))
{
    QAccessible::installFactory(createAccessibleHolder);
}

void PaintedItems::announceCurrent(int index)
{
    if (index < 0 || !QAccessible::isActive())
        return;
    QAccessibleEvent event(parent(), QAccessible::Focus);
    event.setChild(index);
    QAccessible::updateAccessibility(&event);
}

} // namespace sightglass
