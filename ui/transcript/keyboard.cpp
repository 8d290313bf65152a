#include "ui/transcript/keyboard.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/turn_commands.h"

#include <QKeyEvent>

namespace sightglass {
namespace {

using Action = Hotspot::Action;

void goToRow(Scene &scene, int index)
{
    if (index < 0)
        return;
    scene.geometry().reveal(index);
    scene.setCurrentRow(scene.model().rowAt(index).id);
}

/// Scrolls through the current row while more of it lies that way, and then goes to the next.
void step(Scene &scene, int direction)
{
    const Placement *row = scene.placementOf(scene.currentRow());
    if (!row) {
        const std::vector<Placement> &shown = scene.placements();
        if (!shown.empty())
            scene.setCurrentRow(direction < 0 ? shown.back().id : shown.front().id);
        return;
    }
    const int height = scene.geometry().column().height();
    const bool hasMore = direction < 0 ? row->rect.top() < 0 : row->rect.bottom() >= height;
    if (hasMore)
        scene.geometry().scrollBy(direction * 3 * theme().lineHeight(Type::Prose));
    else
        goToRow(scene, scene.outline().neighbour(row->index, direction));
}

/// Switches between the attempts that the row counts, or else scrolls what is too wide in it.
void goSideways(Scene &scene, int direction)
{
    const Placement *row = scene.placementOf(scene.currentRow());
    if (!row)
        return;
    const std::vector<TurnCommand> steps = attemptCommandsOf(scene.outline(), row->index);
    if (steps.empty()) {
        const int top = -row->rect.top();
        row->item->scrollSideways(top, top + scene.geometry().column().height(), direction * px(48));
    } else if (const TurnCommand &step = direction < 0 ? steps.front() : steps.back(); step.enabled) {
        scene.activate(row->id, {step.action});
    }
}

/// Presses the row's first button, edits the user's message, or shows all of what is capped.
void enter(Scene &scene)
{
    const Placement *row = scene.placementOf(scene.currentRow());
    if (!row)
        return;
    const std::vector<RowHeader::Button> &buttons = row->item->header().buttons;
    const bool canEdit =
        scene.model().rowAt(row->index).speaker == Speaker::User && scene.outline().settings().canRerun();
    if (!buttons.empty())
        scene.activate(row->id, {buttons.front().action});
    else
        scene.activate(row->id, {canEdit ? Action::Edit : Action::ShowAll});
}

void copy(Scene &scene)
{
    const int index = scene.model().indexOf(scene.currentRow());
    if (!scene.selection().isEmpty())
        scene.activate(0, {Action::Copy, scene.selection().text()});
    else if (index >= 0)
        scene.activate(0, {Action::Copy, scene.textOfRow(index)});
}

bool handleBareKey(Scene &scene, const QKeyEvent &event)
{
    const int key = event.key();
    switch (key) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        step(scene, key == Qt::Key_Up ? -1 : 1);
        return true;
    case Qt::Key_Left:
    case Qt::Key_Right:
        goSideways(scene, key == Qt::Key_Left ? -1 : 1);
        return true;
    case Qt::Key_Home:
        scene.geometry().scrollTo(0);
        goToRow(scene, scene.outline().neighbour(-1, 1));
        return true;
    case Qt::Key_End:
        goToRow(scene, scene.outline().neighbour(scene.model().rowCount(), -1));
        scene.geometry().follow();
        return true;
    case Qt::Key_Space:
        scene.activate(scene.currentRow(), {Action::Fold});
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (!event.isAutoRepeat())
            enter(scene);
        return true;
    default:
        return false;
    }
}

} // namespace

bool handleKey(Scene &scene, const QKeyEvent &event)
{
    scene.ensureLayout();
    if (event.matches(QKeySequence::Copy)) {
        copy(scene);
    } else if (event.matches(QKeySequence::SelectAll)) {
        scene.selection().selectAll();
        scene.noteSelection();
    } else if ((event.modifiers() & ~Qt::KeypadModifier) || !handleBareKey(scene, event)) {
        return false;
    }
    scene.invalidate();
    return true;
}

} // namespace sightglass
