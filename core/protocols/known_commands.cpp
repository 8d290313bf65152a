#include "core/protocols/known_commands.h"

#include "core/protocols/protocol.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace sightglass {
namespace {

QList<Connection> knownAgents()
{
    QList<Connection> agents;
    for (const Protocol &protocol : protocols()) {
        for (const KnownCommand &known : protocol.knownCommands)
            agents.append({.name = QString::fromUtf8(known.name),
                           .protocol = QString::fromUtf8(protocol.id),
                           .command = *parseCommand(QString::fromUtf8(known.line))});
    }
    return agents;
}

QString programOf(const Connection &agent)
{
    return agent.command.value_or(Command()).words.value(0);
}

} // namespace

QList<Connection> installedAgents()
{
    QList<Connection> agents = knownAgents();
    agents.removeIf(
        [](const Connection &agent) { return QStandardPaths::findExecutable(programOf(agent)).isEmpty(); });
    return agents;
}

QString agentNameOf(const QStringList &words)
{
    const QString program = QFileInfo(words.value(0)).fileName();
    const QList<Connection> agents = knownAgents();
    const auto known = std::ranges::find(agents, program, programOf);
    return known == agents.end() ? program : known->name;
}

} // namespace sightglass
