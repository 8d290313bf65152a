#include "ui/transcript/accessibility.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"

#include <QAccessibleWidget>
#include <QPointer>

namespace sightglass {
namespace {

class AccessibleRow : public QAccessibleInterface
{
public:
    AccessibleRow(TranscriptView *view, Scene *scene, RowId id)
        : m_view(view)
        , m_scene(scene)
        , m_id(id)
    {
    }

    int index() const { return m_scene ? m_scene->model().indexOf(m_id) : -1; }

    bool isValid() const override { return index() >= 0; }
    QObject *object() const override { return nullptr; }
    QWindow *window() const override { return parent()->window(); }
    QAccessibleInterface *parent() const override { return QAccessible::queryAccessibleInterface(m_view); }
    QAccessibleInterface *child(int) const override { return nullptr; }
    QAccessibleInterface *childAt(int, int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface *) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::ListItem; }
    void setText(QAccessible::Text, const QString &) override {}

    QString text(QAccessible::Text which) const override
    {
        if (isValid() && which == QAccessible::Name)
            return m_scene->textOfRow(index());
        if (isValid() && which == QAccessible::Description)
            return m_scene->model().rowAt(index()).speaker == Speaker::User ? Scene::tr("You")
                                                                            : Scene::tr("Agent");
        return {};
    }

    QRect rect() const override
    {
        const Placement *row = placement();
        return row ? row->rect.translated(m_view->viewport()->mapToGlobal(QPoint())) : QRect();
    }

    QAccessible::State state() const override
    {
        const Placement *row = placement();
        QAccessible::State state;
        state.focusable = true;
        state.focused = row && m_view->hasFocus() && m_scene->currentRow() == m_id;
        state.offscreen = !row;
        state.expanded = row && row->item->fold() == Fold::Open;
        state.collapsed = row && row->item->fold() == Fold::Closed;
        state.expandable = state.expanded || state.collapsed;
        return state;
    }

private:
    const Placement *placement() const { return m_scene ? m_scene->placementOf(m_id) : nullptr; }

    TranscriptView *m_view;
    QPointer<Scene> m_scene;
    RowId m_id;
};

/// Its children are the rows, and after them the real widgets.
class AccessibleTranscript : public QAccessibleWidget
{
public:
    explicit AccessibleTranscript(TranscriptView *view)
        : QAccessibleWidget(view, QAccessible::List)
        , m_view(view)
    {
    }

    ~AccessibleTranscript() override
    {
        for (const auto &[row, id] : m_rows)
            QAccessible::deleteAccessibleInterface(id);
    }

    int childCount() const override { return rowCount() + QAccessibleWidget::childCount(); }

    QAccessibleInterface *child(int index) const override
    {
        if (index < 0 || index >= rowCount())
            return QAccessibleWidget::child(index - rowCount());
        const RowId row = scene()->model().rowAt(index).id;
        if (!m_rows.contains(row))
            m_rows[row] = QAccessible::registerAccessibleInterface(new AccessibleRow(m_view, scene(), row));
        return QAccessible::accessibleInterface(m_rows[row]);
    }

    int indexOfChild(const QAccessibleInterface *child) const override
    {
        if (const auto *row = dynamic_cast<const AccessibleRow *>(child))
            return row->index();
        const int index = QAccessibleWidget::indexOfChild(child);
        return index < 0 ? index : rowCount() + index;
    }

private:
    Scene *scene() const { return object()->findChild<Scene *>(QString(), Qt::FindDirectChildrenOnly); }
    int rowCount() const { return scene() ? scene()->model().rowCount() : 0; }

    TranscriptView *m_view;
    mutable std::unordered_map<RowId, QAccessible::Id> m_rows;
};

QAccessibleInterface *createInterface(const QString &, QObject *object)
{
    auto *view = qobject_cast<TranscriptView *>(object);
    return view ? new AccessibleTranscript(view) : nullptr;
}

} // namespace

void makeAccessible(QWidget &view, Scene &scene)
{
    QAccessible::installFactory(createInterface);
    view.setAccessibleName(Scene::tr("Conversation"));
    QObject::connect(&scene, &Scene::currentRowChanged, &view, [&view, &scene] {
        const int index = scene.model().indexOf(scene.currentRow());
        if (index < 0 || !QAccessible::isActive())
            return;
        QAccessibleEvent event(&view, QAccessible::Focus);
        event.setChild(index);
        QAccessible::updateAccessibility(&event);
    });
}

} // namespace sightglass
