#include "app/cli/file_commands.h"

#include "app/cli/terminal.h"
#include "core/clients/connection.h"
#include "core/json/text.h"
#include "core/replay/replay.h"
#include "core/replay/turns.h"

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

Result<std::unique_ptr<Replay>> replayFile(const QCommandLineParser &parser, ReplayOptions options = {})
{
    if (parser.positionalArguments().size() != 1)
        return Error{"Name one file, or - for standard input."};
    bool isCount = true;
    const size_t limit = parser.isSet("at") ? parser.value("at").toULongLong(&isCount) : SIZE_MAX;
    if (!isCount)
        return Error{"--at takes a number of entries, not " + inQuotes(parser.value("at").toStdString())
                     + "."};

    Result<Recording> recording = readRecordingFile(parser.positionalArguments().first().toStdString());
    if (!recording)
        return recording.error();
    if (const ProtocolInfo *known = protocolInfo(parser.value("protocol")))
        recording->protocol = known->journal;
    else if (parser.isSet("protocol"))
        recording->protocol = parser.value("protocol").toStdString();
    const Result<std::string> protocol = protocolOf(*recording);
    if (!protocol)
        return protocol.error();
    std::ranges::for_each(recording->warnings, complain);

    options.strict = parser.isSet("strict");
    auto replay = std::make_unique<Replay>(*protocol, std::move(options));
    for (Entry &entry : std::span(recording->entries).first(std::min(limit, recording->entries.size())))
        replay->push(std::move(entry));
    if (parser.isSet("at"))
        replay->flushEvents();
    else
        replay->finish();
    return replay;
}

std::string describe(const Problem &problem)
{
    std::string text = std::string(nameOf(problem.rule->level)) + ' ' + std::string(problem.rule->id)
                     + ", entry " + std::to_string(problem.entry);
    if (problem.frameNumber > 0)
        text += ", frame " + std::to_string(problem.frameNumber);
    if (problem.count > 1)
        text += ", " + std::to_string(problem.count) + " times";
    std::string message = problem.message;
    std::ranges::replace(message, '\n', ' ');
    return text.append("\n  ")
        .append(message)
        .append("\n  Repair: ")
        .append(problem.rule->repair)
        .append("\n  Advice: ")
        .append(problem.rule->advice)
        .append("\n");
}

std::string counted(size_t count, const std::string &noun)
{
    return (count == 0 ? "no" : std::to_string(count)) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace

int replayCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareFileOptions(parser, "Prints the conversation in a file.");
    parser.addOptions(
        {{"json", "Print the result as JSON."}, {"run", "Show the branch that ends in this run.", "ID"}});
    if (const auto exitCode = parseArguments(parser, "replay", arguments))
        return *exitCode;
    const auto replay = replayFile(parser);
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
        replayFile(parser, {.onEvent = [](const Json &event) { std::cout << event.serialize() << '\n'; }});
    return replay ? 0 : refuse(replay.error());
}

int checkCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareFileOptions(parser,
                       "Lists the problems in a file. Exits with 1 if there are any, or a run is cut short.");
    if (const auto exitCode = parseArguments(parser, "check", arguments))
        return *exitCode;
    const auto replay = replayFile(parser);
    if (!replay)
        return refuse(replay.error());

    std::vector<Problem> problems = (*replay)->summary().problems;
    const size_t lintCount = std::ranges::stable_partition(problems, std::not_fn(&Problem::isLint)).size();
    std::string report;
    for (const Problem &problem : problems)
        report += describe(problem);

    bool isCutShort = false;
    for (const Run &run : (*replay)->runs()) {
        if (run.outcome != Outcome::Truncated && run.outcome != Outcome::Refused)
            continue;
        isCutShort = true;
        report += "Run " + inQuotes(run.id)
                + (run.stoppedByUser ? " was stopped by the user." : " did not finish. " + run.error) + '\n';
    }
    const size_t problemCount = problems.size() - lintCount;
    report += "Found " + counted(problemCount, "problem") + " and " + counted(lintCount, "lint") + " in "
            + counted((*replay)->runs().size(), "run") + ".\n";
    std::cout << harmlessInTerminal(report);
    return problemCount > 0 || isCutShort ? exitFailed : 0;
}

} // namespace sightglass
