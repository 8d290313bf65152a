#pragma once

#include "core/clients/connection.h"
#include "tests/support/story/acp_lines.h"
#include "tests/support/story/story.h"

#include <QTemporaryDir>
#include <QTest>

namespace sightglass::test::acp {

inline const QString hear = "read -r line";

inline QStringList greeting(const QString &members = {})
{
    return {hear, result(1, "protocolVersion:1" + (members.isEmpty() ? "" : ',' + members))};
}

/// Up to the first prompt, whose id is 3.
inline QStringList opening(const QString &members = {})
{
    return greeting(members) + QStringList{hear, result(2, "sessionId:'s'," + modes), hear};
}

inline const QString signInMethods =
    "authMethods:[{id:'key',name:'API key'},{id:'tty',name:'Shell',type:'terminal'}]";

/// An agent that is a shell script. A step is a line to write if it begins with a brace, and else a command.
struct ShellAgent {
    explicit ShellAgent(const QStringList &steps) { follow(steps); }

    /// From its next start.
    void follow(const QStringList &steps) const
    {
        std::string script;
        for (const QString &step : steps + QStringList{"while read -r line; do :; done"})
            script += (step.startsWith('{') ? "printf '%s\\n' '" + jsonText(step) + '\'' : step.toStdString())
                    + '\n';
        QFile file(folder.filePath("agent.sh"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(QByteArray::fromStdString(script));
    }

    Connection connection(std::chrono::milliseconds patience = defaultIdleTimeout) const
    {
        Connection made{.name = "agent", .protocol = "acp", .idleTimeout = patience};
        made.command = Command{{"sh", "agent.sh"}, folder.path()};
        return made;
    }

    QTemporaryDir folder;
};

} // namespace sightglass::test::acp
