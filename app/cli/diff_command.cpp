#include "app/cli/diff_command.h"

#include "app/cli/compare_options.h"
#include "app/cli/file_commands.h"
#include "app/cli/junit.h"
#include "app/cli/report.h"
#include "app/cli/terminal.h"

#include <QCommandLineParser>

#include <iostream>

namespace sightglass {
namespace {

void declareOptions(QCommandLineParser &parser)
{
    parser.setApplicationDescription(
        "Lines up the conversations in two files. Exits with 1 if they differ, and with 2 "
        "if one cannot be read.");
    parser.addPositionalArgument("A B", "Recordings or captures; one may be - for standard input.");
    declareCompareOptions(parser);
    parser.addOptions({
        {"run-a", "Take the branch of A that ends in this run, in place of the newest.", "ID"},
        {"run-b", "The same for B.", "ID"},
        {"format", "text, json or junit.", "FORMAT"},
        {"json", "The same as --format json."},
        {"strict", "Repair nothing, and stop at the first fatal rule."},
        {"protocol", "Read both files as this protocol, whatever they seem to be.", "NAME"},
    });
}

Result<Side> readSide(const QCommandLineParser &parser, const QString &path, const QString &runOption,
                      Extent extent)
{
    Result<Recording> recording = readRecordingFile(path.toStdString());
    if (!recording)
        return recording.error();
    const auto replayed = replayRecording(parser, *recording);
    for (const std::string &warning : recording->journal->warnings())
        complain(path.toStdString() + ": " + warning);
    if (!replayed)
        return replayed.error();
    Replay &replay = **replayed;
    // Two files with nothing in them would otherwise pass for the same.
    if (replay.runs().empty())
        return Error{path.toStdString() + " has no run to compare."};
    if (parser.isSet(runOption)) {
        if (const Result<> shown = replay.showRun(parser.value(runOption).toStdString()); !shown)
            return Error{path.toStdString() + ": " + shown.error().message};
    }
    return sideOf(replay, extent);
}

JUnitSuite suiteOf(const QStringList &paths, const Comparison &comparison,
                   const std::vector<std::string> &excesses, const std::string &report)
{
    const size_t count = comparison.differenceCount();
    JUnitSuite suite{paths.first().toStdString(),
                     {{"is the same as " + paths.last().toStdString(),
                       count > 0 ? JUnitCase::Verdict::Failed : JUnitCase::Verdict::Passed,
                       counted(count, "difference"), report}}};
    for (const std::string &excess : excesses)
        suite.cases.push_back(
            {"keeps to limit " + std::to_string(suite.cases.size()), JUnitCase::Verdict::Failed, excess});
    return suite;
}

/// A CI server that finds no report may take that for success.
int refuseIn(Format format, const QStringList &paths, const Error &error)
{
    if (format == Format::JUnit)
        std::cout << junitXml(
            "sightglass-cli diff",
            {{paths.first().toStdString(), {{"reading", JUnitCase::Verdict::Error, error.message}}}});
    return refuse(error);
}

} // namespace

int diffCommand(const QStringList &arguments)
{
    QCommandLineParser parser;
    declareOptions(parser);
    if (const auto exitCode = parseArguments(parser, "diff", arguments))
        return *exitCode;
    const QStringList paths = parser.positionalArguments();
    if (paths.size() != 2 || paths.count("-") == 2)
        return refuse({"Name two files, of which one may be - for standard input."});
    const Result<Format> format = readFormat(parser);
    const Result<CompareOptions> options = format ? readCompareOptions(parser) : format.error();
    if (!options)
        return refuse(options.error());
    const Result<Side> left = readSide(parser, paths.first(), "run-a", options->extent);
    const Result<Side> right = left ? readSide(parser, paths.last(), "run-b", options->extent) : left.error();
    if (!right)
        return refuseIn(*format, paths, right.error());
    const Comparison comparison = compare(*left, *right, options->ignored);
    const Result<std::vector<std::string>> excesses = options->excessesIn(comparison);
    if (!excesses)
        return refuseIn(*format, paths, excesses.error());

    if (*format == Format::Json) {
        Json json = toJson(comparison);
        json.set("excesses", Json::array({excesses->begin(), excesses->end()}));
        std::cout << json.serialize() << '\n';
    } else if (const std::string report = reportOf(comparison, options->listing); *format == Format::JUnit) {
        std::cout << junitXml("sightglass-cli diff", {suiteOf(paths, comparison, *excesses, report)});
    } else {
        std::cout << report;
        for (const std::string &excess : *excesses)
            std::cout << excess << '\n';
    }
    return comparison.differenceCount() + excesses->size() > 0 ? exitFailed : 0;
}

} // namespace sightglass
