#pragma once

#include "core/json/json.h"
#include "ui/widgets/entry_model.h"

namespace sightglass {

/// What could stand in place of the end of what has been typed.
struct Completions {
    qsizetype start = 0; ///< Of that end.
    QStringList texts; ///< The best first.
    QList<ListEntry> entries; ///< One for each text.
};

/// For a message that begins with a slash. `commands` is an array of extension::SlashCommand.
Completions completeCommand(const QString &typed, const Json &commands);

/// Where the `@` is that `typed` ends in the middle of; -1 if it does not.
qsizetype mentionStartIn(const QString &typed);
/// `paths` are those of listFolder(). What that leaves out is found by typing the folder that it lies in.
Completions completeMention(const QString &typed, const QString &folder, const QStringList &paths);
/// The relative paths in `folder`, the nearest first, with a slash after each folder. It stops at 20,000, and
/// does not enter hidden folders, links or `node_modules`.
QStringList listFolder(const QString &folder);

} // namespace sightglass
