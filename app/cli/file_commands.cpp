#include "app/cli/file_commands.h"

#include "app/cli/report.h"
#include "app/cli/terminal.h"
#include "core/clients/connection.h"
#include "core/journal/tap_file.h"
#include "core/json/text.h"
#include "core/platform/memory.h"
#include "core/protocols/registry.h"

#include <QCommandLineParser>

#include <iostream>

namespace sightglass {
namespace {

void declareFileOptions(QCommandLineParser &parser, const QString &description)
{
    parser.setApplicationDescription(description);
    parser.addPositionalArgument("FILE", "A recording or a capture; - is standard input.");
    parser.addOptions({
        {"strict", "Repair nothing, and stop at the first fatal rule."},
        {"at", "Stop after the first N entries.", "N"},
        {"protocol", "Read the file as this protocol, whatever it seems to be.", "NAME"},
    });
}

Result<std::unique_ptr<Replay>> replayTheFile(const QCommandLineParser &parser, ReplayOptions options = {})
{
    if (parser.positionalArguments().size() != 1)
        return Error{"Name one file, or - for standard input."};
    preferLargePages();
    const std::string path = parser.positionalArguments().first().toStdString();
    Result<std::vector<Recording>> conversations = readConversations(path);
    if (!conversations)
        return conversations.error();
    if (conversations->size() > 1)
        complain("This is the newest of " + counted(conversations->size(), "conversation")
                 + ". Name another by its number or its thread id, as in " + conversationPath(path, 1) + ".");
    auto replay = replayRecording(parser, conversations->back(), std::move(options));
    std::ranges::for_each(conversations->back().journal->warnings(), complain);
    return replay;
}

} // namespace

Result<std::unique_ptr<Replay>> replayRecording(const QCommandLineParser &parser, Recording recording,
                                                ReplayOptions options)
{
    bool isCount = true;
    const bool stopsEarly = parser.optionNames().contains("at");
    const size_t limit = stopsEarly ? parser.value("at").toULongLong(&isCount) : SIZE_MAX;
    if (!isCount)
        return Error{"--at takes a number of entries, not " + inQuotes(parser.value("at").toStdString())
                     + "."};

    applyProtocolOption(parser, recording);
    const Result<std::string> protocol = protocolOf(recording);
    if (!protocol)
        return protocol.error();

    options.strict = parser.isSet("strict");
    options.defersBranches = true;
    options.journal = startOf(recording.journal, limit);
    auto replay = std::make_unique<Replay>(*protocol, std::move(options));
    if (const Result<> read = replay->pushAll(); !read)
        return read.error();
    if (stopsEarly)
        replay->flushEvents();
    else
        replay->finish();
    replay->catchUp();
    if (!replay->soundness())
        return replay->soundness().error();
    return replay;
}

void applyProtocolOption(const QCommandLineParser &parser, Recording &recording)
{
    if (const Protocol *known = protocolNamed(parser.value("protocol").toStdString()))
        recording.protocol = known->journalId();
    else if (parser.isSet("protocol"))
        recording.protocol = parser.value("protocol").toStdString();
}

int replayCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareFileOptions(parser, "Prints the conversation in a file.");
    parser.addOptions(
        {{"json", "Print the result as JSON."}, {"run", "Show the branch that ends in this run.", "ID"}});
    if (const auto exitCode = parseArguments(parser, "replay", arguments))
        return *exitCode;
    const auto replay = replayTheFile(parser);
    if (!replay)
        return refuse(replay.error());
    if (const Result<> shown =
            parser.isSet("run") ? (*replay)->showRun(parser.value("run").toStdString()) : Result<>();
        !shown)
        return refuse(shown.error());
    if (parser.isSet("json")) {
        std::cout << (*replay)->result().serialize() << '\n';
        return 0;
    }
    std::cout << (*replay)->plainText() << std::flush;
    if (std::ranges::any_of((*replay)->runs(), &Run::isRebuilt))
        complain("This is rebuilt from what a server saved, and is no recording of its stream.");
    const size_t count = std::ranges::count_if((*replay)->summary().problems, std::not_fn(&Problem::isLint));
    if (count > 0)
        complain("The file has " + counted(count, "problem") + ", which \"check\" explains.");
    return 0;
}

int eventsCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareFileOptions(parser, "Prints the AG-UI events in a file, after repairs, one to a line.");
    if (const auto exitCode = parseArguments(parser, "events", arguments))
        return *exitCode;
    const auto replay =
        replayTheFile(parser, {.onEvent = [](const Json &event) { std::cout << event.serialize() << '\n'; }});
    return replay ? 0 : refuse(replay.error());
}

} // namespace sightglass
