#include "core/protocols/known_commands.h"

#include "core/protocols/protocol.h"

#include <QFileInfo>
#include <QRegularExpression>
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

/// A launcher's package or script, or else the program. An unknown option ends the search, since the word
/// after it could be a secret.
QString launchedBy(const QStringList &words)
{
    static const QRegularExpression launcher(R"(^(npx|pnpm|bunx?|node|uvx?|pipx|python[\d.]*)$)");
    static const QStringList leadIns{"-y", "--yes", "-m", "-u", "run", "dlx"};
    QString program = QFileInfo(words.value(0)).fileName();
    if (!launcher.match(program).hasMatch())
        return program;
    const auto launched = std::find_if(words.begin() + 1, words.end(),
                                       [](const QString &word) { return !leadIns.contains(word); });
    if (launched == words.end() || launched->startsWith(u'-') || launched->contains("://"))
        return program;
    const QString name = QFileInfo(*launched).fileName().section(u'@', 0, 0);
    return name.isEmpty() || name == "." ? program : name;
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
    const QString program = launchedBy(words);
    const QList<Connection> agents = knownAgents();
    const auto known = std::ranges::find(agents, program, programOf);
    return known == agents.end() ? program : known->name;
}

} // namespace sightglass
