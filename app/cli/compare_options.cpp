#include "app/cli/compare_options.h"

#include "core/json/text.h"

#include <QCommandLineParser>

#include <algorithm>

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

Result<Ignored> readIgnored(const QCommandLineParser &parser)
{
    Ignored ignored;
    ignored.aspects.setFlag(Ignored::Aspect::Ids, !parser.isSet("keep-ids"));
    for (const QString &word : parser.values("ignore").join(u',').split(u',', Qt::SkipEmptyParts)) {
        const std::string name = word.trimmed().toStdString();
        const auto named = std::ranges::find(namedAspects, name, &NamedAspect::name);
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

Result<std::optional<double>> readPercentage(const QCommandLineParser &parser, const QString &option)
{
    if (!parser.isSet(option))
        return std::optional<double>();
    bool isNumber = false;
    const double percent = parser.value(option).remove(u'%').toDouble(&isNumber);
    if (!isNumber || !qIsFinite(percent) || percent < 0)
        return Error{"--" + option.toStdString() + " takes a percentage of 0 or more."};
    return std::optional(percent);
}

} // namespace

Result<std::vector<std::string>> CompareOptions::excessesIn(const Comparison &comparison) const
{
    using enum Measure::Kind;
    std::vector<std::string> excesses;
    for (const Measure::Kind kind : {Duration, InputTokens, OutputTokens}) {
        const std::optional<double> allowed = kind == Duration ? maxSlower : maxMoreTokens;
        if (!allowed)
            continue;
        const std::string option = kind == Duration ? "--max-slower" : "--max-more-tokens";
        const auto measure = std::ranges::find(comparison.measures, kind, &Measure::kind);
        const std::optional<double> growth =
            measure == comparison.measures.end() ? std::nullopt : measure->growth();
        if (!growth)
            return Error{option + " needs the " + std::string(nameOf(kind))
                         + " of both sides, and one does not say."};
        if (*growth > *allowed)
            excesses.push_back("More than " + option + " allows: " + std::string(nameOf(kind)) + ' '
                               + measure->growthText());
    }
    return excesses;
}

void declareCompareOptions(QCommandLineParser &parser)
{
    parser.addOptions({
        {"ignore", "Any of " + aspectNames() + ", with commas between. May be repeated.", "WHAT"},
        {"ignore-key", "A member of arguments, results and state, at any depth. May be repeated.", "NAME"},
        {"ignore-tool", "Every call to this tool. May be repeated.", "NAME"},
        {"ignore-pattern", "Whatever this regular expression matches. May be repeated.", "REGEX"},
        {"keep-ids", "Also count the UUIDs and the like that the runs produced, which are otherwise paired."},
        {"last-turn", "Compare only from the user's last message on."},
        {"max-slower", "Also fail if the second took more than this much longer.", "PERCENT"},
        {"max-more-tokens", "Also fail if the second used more than this many more input or output tokens.",
         "PERCENT"},
        {"all", "Also list what is the same."},
    });
}

Result<CompareOptions> readCompareOptions(const QCommandLineParser &parser)
{
    const Result<Ignored> ignored = readIgnored(parser);
    const auto maxSlower = ignored ? readPercentage(parser, "max-slower") : ignored.error();
    const auto maxMoreTokens = maxSlower ? readPercentage(parser, "max-more-tokens") : maxSlower.error();
    if (!maxMoreTokens)
        return maxMoreTokens.error();
    return CompareOptions{*ignored, parser.isSet("last-turn") ? Extent::LastTurn : Extent::Branch,
                          parser.isSet("all") ? Listing::Everything : Listing::Differences, *maxSlower,
                          *maxMoreTokens};
}

} // namespace sightglass
