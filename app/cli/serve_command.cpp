#include "app/cli/serve_command.h"

#include "app/cli/file_commands.h"
#include "app/cli/report.h"
#include "app/cli/serving.h"
#include "app/cli/terminal.h"
#include "core/json/text.h"
#include "core/mock/mock_server.h"

#include <QCommandLineParser>

#include <cmath>

namespace sightglass {
namespace {

constexpr double maxDelaySeconds = 24 * 60 * 60;

Result<std::vector<RecordedThread>> readThreads(const QCommandLineParser &parser)
{
    if (parser.positionalArguments().size() != 1)
        return Error{"serve takes one file, or - for standard input."};
    const std::string path = parser.positionalArguments().first().toStdString();
    Result<std::vector<Recording>> conversations = readConversations(path);
    if (!conversations)
        return conversations.error();
    std::vector<RecordedThread> threads;
    for (Recording &conversation : *conversations) {
        applyProtocolOption(parser, conversation);
        Result<RecordedThread> thread = recordedThreadOf(conversation);
        if (!thread)
            return thread.error();
        if (!thread->runs.empty())
            threads.push_back(std::move(*thread));
    }
    std::ranges::for_each(conversations->front().journal->warnings(), complain);
    if (threads.empty())
        return Error{path + " has no run to play."};
    return threads;
}

Result<size_t> parseEventNumber(const std::string &option, const QString &text, size_t count)
{
    const size_t number = text.toULongLong();
    if (number == 0 || number > count)
        return Error{option + " takes the number of an event, from 1 to " + std::to_string(count) + ", not "
                     + inQuotes(text.toStdString()) + "."};
    return number;
}

std::optional<double> numberUpTo(double most, const QString &text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && number >= 0 && number <= most ? std::optional(number) : std::nullopt;
}

Result<MockOptions> readOptions(const QCommandLineParser &parser, size_t eventCount)
{
    const auto speed = numberUpTo(std::numeric_limits<double>::max(), parser.value("speed"));
    if (!speed)
        return Error{"--speed takes a number such as 0.5 or 10, or 0 for no waiting, not "
                     + inQuotes(parser.value("speed").toStdString()) + "."};
    const auto delay = numberUpTo(maxDelaySeconds, parser.value("delay"));
    if (!delay)
        return Error{"--delay takes a number of seconds from 0 to 86400."};
    if (parser.isSet("delay") && !parser.isSet("delay-at"))
        return Error{"--delay needs --delay-at N."};
    const auto cutAt =
        parser.isSet("cut-at") ? parseEventNumber("--cut-at", parser.value("cut-at"), eventCount) : size_t{0};
    if (!cutAt)
        return cutAt.error();

    MockOptions options{
        .speed = *speed, .cutAt = *cutAt, .delay = std::chrono::milliseconds(std::lround(*delay * 1000))};
    for (const QString &text : parser.values("delay-at")) {
        const Result<size_t> number = parseEventNumber("--delay-at", text, eventCount);
        if (!number)
            return number.error();
        options.delayAt.insert(*number);
    }
    for (const QString &text : parser.values("allow-origin")) {
        const Result<std::string> origin = parseOrigin(text);
        if (!origin)
            return origin.error();
        options.allowedOrigins.push_back(*origin);
    }
    return options;
}

} // namespace

int serveCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Plays the runs of a recording as an AG-UI endpoint, in order for each "
                                     "thread that calls. Runs until it is interrupted.");
    parser.addPositionalArgument("FILE", "A recording or a capture; - is standard input.");
    declarePortOption(parser);
    parser.addOptions({
        {"speed", "How many times faster than recorded; 0 does not wait at all.", "X", "1"},
        {"allow-origin", "A web page's origin that may call, such as http://localhost:5173. May be repeated.",
         "ORIGIN"},
        {"cut-at",
         "Break the connection in place of event N, once for each thread. Events count from 1, through all "
         "runs.",
         "N"},
        {"delay-at", "Wait before event N. May be repeated.", "N"},
        {"delay", "How long --delay-at waits: 5 unless given.", "SECONDS", "5"},
        {"protocol", "Read the file as this protocol, whatever it seems to be.", "NAME"},
    });
    if (const auto exitCode = parseArguments(parser, "serve", arguments))
        return *exitCode;
    const Result<quint16> port = parsePort(parser.value("port"));
    Result<std::vector<RecordedThread>> threads = port ? readThreads(parser) : port.error();
    if (!threads)
        return refuse(threads.error());
    size_t runCount = 0;
    size_t mostEvents = 0;
    for (const RecordedThread &thread : *threads) {
        runCount += thread.runs.size();
        mostEvents = std::max(mostEvents, thread.eventCount());
    }
    const Result<MockOptions> options = readOptions(parser, mostEvents);
    if (!options)
        return refuse(options.error());

    MockServer server(std::move(*threads), *options);
    const Result<QUrl> url = server.listen(*port);
    if (!url)
        return refuse(url.error());
    QObject::connect(&server, &MockServer::refused, &server,
                     [](const QString &sentence) { complain(sentence.toStdString()); });
    return serveUntilStopped("Listening on " + url->toEncoded().toStdString() + " with "
                             + counted(runCount, "run") + " to play");
}

} // namespace sightglass
