#include "app/cli/tap_command.h"

#include "app/cli/command_options.h"
#include "app/cli/program_tap.h"
#include "app/cli/recorder.h"
#include "app/cli/serving.h"
#include "app/cli/terminal.h"
#include "core/clients/connection.h"
#include "core/journal/tap_file.h"
#include "core/json/text.h"
#include "core/links/masking.h"
#include "core/links/safe_request.h"
#include "core/net/loopback_listener.h"
#include "core/tap/tap.h"

#include <QCommandLineParser>
#include <QSslCertificate>

namespace sightglass {
namespace {

class TapRecorder : public QObject
{
public:
    Result<> start(const QString &path, const Tap &tap)
    {
        if (const Result<> opened = m_recorder.open(path); !opened)
            return opened;
        connect(&tap, &Tap::entryMade, this, &TapRecorder::record);
        // The header names the first conversation's protocol. Until there is one, any makes the file valid.
        return m_recorder.canRewind() ? m_recorder.write(tapHeaderLine(Connection().protocol.toStdString()))
                                      : Result<>();
    }

private:
    void record(const ConversationName &conversation, const Entry &entry)
    {
        if (!m_recorder.isOpen())
            return;
        std::string lines = tapLine(entry, conversation);
        if (!std::exchange(m_hasEntries, true)) {
            lines.insert(0, tapHeaderLine(conversation.protocol));
            if (m_recorder.canRewind())
                m_recorder.rewind();
        }
        const auto *response = std::get_if<Entry::Response>(&entry.content);
        Result<> written = m_recorder.write(lines);
        if (written && response && response->status / 100 == 2)
            written = m_recorder.stopWaiting();
        if (written)
            return;
        complain(written.error().message + " Traffic goes on passing, and is no longer recorded.");
        noteFailure();
    }

    Recorder m_recorder;
    bool m_hasEntries = false;
};

Result<Upstream> readUpstream(const QCommandLineParser &parser)
{
    if (parser.positionalArguments().size() != 1)
        return Error{"tap takes one URL, or one --command in quotes."};
    const Result<QUrl> url = parseAgentUrl(parser.positionalArguments().first());
    if (!url)
        return url.error();
    const QString caFile = parser.value("ca-file");
    if (parser.isSet("ca-file") && certificatesIn(caFile).isEmpty())
        return Error{"No certificate can be read from " + caFile.toStdString() + "."};
    return Upstream{*url, caFile};
}

Result<> checkCommandOptions(const QCommandLineParser &parser)
{
    if (!parser.positionalArguments().isEmpty() || parser.values("command").size() > 1)
        return Error{"tap takes one URL, or one --command in quotes."};
    if (parser.isSet("port") || parser.isSet("ca-file"))
        return Error{"--port and --ca-file work only with a URL."};
    if (!parser.isSet("record"))
        return Error{"tap --command needs --record FILE."};
    return {};
}

} // namespace

int tapCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Passes what an app sends to a port of this machine on to one agent, and "
        "records their conversations without credentials. Runs until it is interrupted.\n"
        "With --command it is what an editor starts in place of its agent, and ends as the agent does.");
    parser.addPositionalArgument("URL", "The agent's endpoint, or its server.");
    declareCommandOptions(parser);
    declarePortOption(parser);
    parser.addOptions({{"record", "Write the conversations to a recording.", "FILE"},
                       {"ca-file", "Certificates to trust besides the system's.", "FILE"}});
    if (const auto exitCode = parseArguments(parser, "tap", arguments))
        return *exitCode;
    const Result<std::optional<Command>> command = readCommand(parser);
    if (!command)
        return refuse(command.error());
    if (const std::optional<Command> &given = *command) {
        const Result<> fits = checkCommandOptions(parser);
        return fits ? tapProgram(*given, parser.value("record")) : refuse(fits.error());
    }
    const Result<Upstream> upstream = readUpstream(parser);
    const Result<quint16> port = upstream ? parsePort(parser.value("port")) : upstream.error();
    if (!port)
        return refuse(port.error());

    TapRecorder recorder;
    Tap tap(*upstream);
    // The port comes first: if another tap has it, that one is probably writing to this very file.
    const Result<QUrl> url = tap.listen(*port);
    if (!url)
        return refuse(url.error());
    if (const Result<> started =
            parser.isSet("record") ? recorder.start(parser.value("record"), tap) : Result<>();
        !started)
        return refuse(started.error());

    QObject::connect(&tap, &Tap::troubled, &tap,
                     [](const QString &sentence) { complain(sentence.toStdString()); });
    QObject::connect(&tap, &Tap::conversationBegan, &tap, [count = 0](const ConversationName &name) mutable {
        announce("Conversation " + std::to_string(++count) + ": " + name.protocol + " thread "
                 + inQuotes(name.id));
    });
    return serveUntilStopped("Listening on " + url->toEncoded().toStdString() + " in front of "
                             + maskedUrl(upstream->url));
}

} // namespace sightglass
