#pragma once

#include "core/result.h"

#include <QStringList>

namespace sightglass {

struct Variable {
    QString name;
    QString value;
    bool operator==(const Variable &) const = default;
};

/// An agent that is a program. Only what the user has typed becomes one: nothing makes it from a journal.
struct Command {
    QStringList words; ///< The program, and then its arguments.
    QString folder; ///< Absolute.
    QList<Variable> environment; ///< Laid over our own.
    bool operator==(const Command &) const = default;
};

/// Reads quotes, backslashes, a leading `~` and leading `NAME=value` words as a shell would. What only a
/// shell could do, such as a pipe or `$NAME`, is refused. The folder is left empty.
Result<Command> parseCommand(const QString &line);
/// The line that parseCommand() reads as `words`.
QString commandLineOf(const QStringList &words);

/// Reads `NAME=value`.
Result<Variable> parseVariable(const QString &line);

} // namespace sightglass
