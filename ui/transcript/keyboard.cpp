#include "ui/transcript/keyboard.h"

#include "ui/models/transcript_model.h"
#include "ui/transcript/scene.h"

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

void scrollSideways(Scene &scene, int direction)
{
    if (const Placement *row = scene.placementOf(scene.currentRow())) {
        const int top = -row->rect.top();
        row->item->scrollSideways(top, top + scene.geometry().column().height(), direction * px(48));
    }
}

/// Presses the row's first button, or else shows all of what is capped in it.
void enter(Scene &scene)
{
    if (const Placement *row = scene.placementOf(scene.currentRow())) {
        const std::vector<RowHeader::Button> &buttons = row->item->header().buttons;
        scene.activate(row->id, {buttons.empty() ? Action::ShowAll : buttons.front().action});
    }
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
        scrollSideways(scene, key == Qt::Key_Left ? -1 : 1);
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
