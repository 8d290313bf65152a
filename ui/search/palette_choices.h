#pragma once

#include "core/store/search_hit.h"
#include "ui/widgets/entry_model.h"

#include <QAction>
#include <QPointer>

#include <variant>

namespace sightglass {

class Workspace;

/// A line of the palette, and what choosing it leads to. A heading leads nowhere.
struct PaletteChoice {
    ListEntry entry;
    std::variant<std::monostate, QPointer<QAction>, ThreadKey, SearchHit> target;
};

/// Its status tip, if it has one, and otherwise its text.
QString commandName(const QAction &action);
/// Every action that could be triggered in `window` as it is now, in the order of their names.
QList<QPointer<QAction>> commandsOf(const QWidget &window);

// Each of these starts with a heading, unless it is empty.
QList<PaletteChoice> commandChoices(const QList<QPointer<QAction>> &commands, const QString &query);
QList<PaletteChoice> threadChoices(Workspace &workspace, const QString &query);
QList<PaletteChoice> hitChoices(Workspace &workspace, const QList<SearchHit> &hits);

} // namespace sightglass
