#include "app/cli/diff_command.h"

#include "app/cli/file_commands.h"
#include "app/cli/terminal.h"
#include "core/compare/report.h"
#include "core/json/text.h"

#include <QCommandLineParser>

#include <iostream>

namespace sightglass {
namespace {

using Measure = Comparison::Measure;

QString aspectNames()
{
    QStringList names;
    for (const NamedAspect &each : namedAspects)
        names << QString::fromUtf8(each.name);
    return names.join(", ");
}

void declareOptions(QCommandLineParser &parser)
{
    parser.setApplicationDescription(
        "Lines up the conversations in two files. Exits with 1 if they differ, and with 2 "
        "if one cannot be read.");
    parser.addPositionalArgument("A B", "Recordings or captures; one may be - for standard input.");
    parser.addOptions({
        {"ignore", "Any of " + aspectNames() + ", with commas between. May be repeated.", "WHAT"},
        {"ignore-key", "A member of arguments, results and state, at any depth. May be repeated.", "NAME"},
        {"ignore-tool", "Every call to this tool. May be repeated.", "NAME"},
        {"ignore-pattern", "Whatever this regular expression matches. May be repeated.", "REGEX"},
        {"keep-ids", "Also count the UUIDs and the like that the runs produced, which are otherwise paired."},
        {"run-a", "Take the branch of A that ends in this run, in place of the newest.", "ID"},
        {"run-b", "The same for B.", "ID"},
        {"last-turn", "Compare only from the user's last message on."},
        {"max-slower", "Also fail if B took more than this much longer.", "PERCENT"},
        {"max-more-tokens", "Also fail if B used more than this many more input or output tokens.",
         "PERCENT"},
        {"all", "Also list what is the same."},
        {"json", "Print the comparison as JSON."},
        {"strict", "Repair nothing, and stop at the first fatal rule."},
        {"protocol", "Read both files as this protocol, whatever they seem to be.", "NAME"},
    });
}

Result<Ignored> readIgnored(const QCommandLineParser &parser)
{
    Ignored ignored;
    ignored.aspects.setFlag(Ignored::Aspect::Ids, !parser.isSet("keep-ids"));
    for (const QString &word : parser.values("ignore").join(u',').split(u',', Qt::SkipEmptyParts)) {
        const std::string name = word.trimmed().toStdString();
        const auto *named = std::ranges::find(namedAspects, name, &NamedAspect::name);
        if (named == namedAspects.end())
            return Error{"--ignore takes " + aspectNames().toStdString() + ", and not " + inQuotes(name)
                         + "."};
        ignored.aspects |= named->aspect;
    }
    for (const QString &key : parser.values("ignore-key"))
        ignored.keys.push_back(key.toStdString());
    for (const QString &tool : parser.values("ignore-tool"))
        ignored.tools.push_back(tool.toStdString());
    for (const QString &text : parser.values("ignore-pattern")) {
        const QRegularExpression pattern(text);
        const std::string subject = "--ignore-pattern " + inQuotes(text.toStdString());
        if (!pattern.isValid())
            return Error{subject + " is no regular expression: " + pattern.errorString().toStdString() + "."};
        if (pattern.match(QString("")).hasMatch())
            return Error{subject + " also matches where there is nothing. Use + in place of *."};
        ignored.patterns.append(pattern);
    }
    return ignored;
}

Result<Side> readSide(const QCommandLineParser &parser, const QString &path, const QString &runOption)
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
    return sideOf(replay, parser.isSet("last-turn") ? Extent::LastTurn : Extent::Branch);
}

/// Adds a sentence to `excesses` for each of `kinds` that has grown by more than the option allows.
Result<> checkGrowth(const QCommandLineParser &parser, const QString &option, const Comparison &comparison,
                     std::initializer_list<Measure::Kind> kinds, Json &excesses)
{
    if (!parser.isSet(option))
        return {};
    const std::string subject = "--" + option.toStdString();
    bool isNumber = false;
    const double allowed = parser.value(option).remove(u'%').toDouble(&isNumber);
    if (!isNumber || !qIsFinite(allowed) || allowed < 0)
        return Error{subject + " takes a percentage of 0 or more."};
    for (const Measure::Kind kind : kinds) {
        const auto measure = std::ranges::find(comparison.measures, kind, &Measure::kind);
        const std::optional<double> growth =
            measure == comparison.measures.end() ? std::nullopt : measure->growth();
        if (!growth)
            return Error{subject + " needs the " + std::string(nameOf(kind))
                         + " of both files, and one does not say."};
        if (*growth > allowed)
            excesses.append("More than " + subject + " allows: " + std::string(nameOf(kind)) + ' '
                            + measure->growthText());
    }
    return {};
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
    const Result<Ignored> ignored = readIgnored(parser);
    const Result<Side> left = ignored ? readSide(parser, paths.first(), "run-a") : ignored.error();
    const Result<Side> right = left ? readSide(parser, paths.last(), "run-b") : left.error();
    if (!right)
        return refuse(right.error());

    using enum Measure::Kind;
    const Comparison comparison = compare(*left, *right, *ignored);
    Json excesses = Json::array();
    for (const Result<> &checked :
         {checkGrowth(parser, "max-slower", comparison, {Duration}, excesses),
          checkGrowth(parser, "max-more-tokens", comparison, {InputTokens, OutputTokens}, excesses)}) {
        if (!checked)
            return refuse(checked.error());
    }
    if (parser.isSet("json")) {
        Json json = toJson(comparison);
        json.set("excesses", excesses);
        std::cout << json.serialize() << '\n';
    } else {
        std::cout << reportOf(comparison, parser.isSet("all") ? Listing::Everything : Listing::Differences);
        for (const Json &excess : excesses.items())
            std::cout << excess.string() << '\n';
    }
    return comparison.differenceCount() + excesses.size() > 0 ? exitFailed : 0;
}

} // namespace sightglass
