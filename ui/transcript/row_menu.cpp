#include "ui/transcript/row_menu.h"

#include "ui/transcript/scene.h"
#include "ui/transcript/turn_commands.h"

#include <QMenu>

namespace sightglass {

void showRowMenu(Scene &scene, RowId id, const Hotspot &hotspot, QWidget *parent, QPoint globalPosition)
{
    using Action = Hotspot::Action;
    auto *menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString &text, const Hotspot &what) {
        menu->addAction(text, &scene, [&scene, id, what] { scene.activate(id, what); });
    };

    if (!scene.selection().isEmpty())
        menu->addAction(Scene::tr("Copy"), &scene,
                        [&scene] { scene.activate(0, {Action::Copy, scene.selection().text()}); });
    if (hotspot.action == Action::OpenLink)
        add(Scene::tr("Copy link address"), {Action::Copy, hotspot.text});
    if (const Placement *row = scene.placementOf(id)) {
        add(Scene::tr("Copy message"), {Action::Copy});
        menu->addAction(Scene::tr("Copy turn as Markdown"), &scene, [&scene, id] { scene.copyTurn(id); });
        menu->addAction(Scene::tr("Show its events"), &scene,
                        [&scene, id] { emit scene.eventsRequested(id); });
        for (const Hotspot &command : row->item->body().commandsOf(hotspot.block))
            add(command.text, command);
        for (const RowHeader::Button &button : row->item->header().buttons)
            add(button.text, {button.action});
        for (const auto commandsOf : {rerunCommandsOf, attemptCommandsOf}) {
            for (const TurnCommand &command : commandsOf(scene.outline(), row->index)) {
                if (command.enabled)
                    add(command.text, {command.action});
            }
        }
    }
    menu->addSeparator();
    menu->addAction(Scene::tr("Select all"), &scene, [&scene] {
        scene.selection().selectAll();
        scene.noteSelection();
    });
    menu->popup(globalPosition);
}

} // namespace sightglass
