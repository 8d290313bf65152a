#include "core/events/lints.h"

#include "core/events/rules.h"
#include "core/json/string_map.h"
#include "core/json/text.h"

#include <charconv>

namespace sightglass {
namespace {

using Version = std::pair<unsigned, unsigned>;
constexpr Version newestKnownVersion{1, 1};

std::optional<Version> parseVersion(std::string_view text)
{
    Version version;
    const char *const end = text.data() + text.size();
    const auto major = std::from_chars(text.data(), text.data() + text.size(), version.first);
    if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.')
        return std::nullopt;
    const auto minor = std::from_chars(major.ptr + 1, end, version.second);
    return minor.ec == std::errc() && minor.ptr == end ? std::optional(version) : std::nullopt;
}

void lintVersion(const Json &declared, ProblemLog &problems)
{
    if (!declared.exists())
        return problems.report(rules::versionMissing, "RUN_STARTED declares no protocol version.");
    const std::string subject = "The producer declares protocol version " + inQuotes(declared.string());
    const auto version = parseVersion(declared.string());
    if (!version)
        problems.report(rules::versionUnreadable, subject + ", which is not MAJOR.MINOR.");
    else if (*version > newestKnownVersion)
        problems.report(rules::versionNewer, subject + ", which is newer than Sightglass knows.");
}

void lintUsage(const Json &usage, ProblemLog &problems)
{
    for (const Json &entry : usage.items()) {
        const auto part = [&](std::string_view key) { return entry[key].toInteger().value_or(0); };
        const auto input = entry["inputTokens"].toInteger();
        const auto output = entry["outputTokens"].toInteger();
        const auto total = entry["totalTokens"].toInteger();
        if ((input && output && total && *input + *output != *total)
            || (input && part("cachedInputTokens") + part("cacheWriteInputTokens") > *input)
            || (output && part("reasoningTokens") > *output)) {
            problems.report(rules::usageInconsistent,
                            "These token counts do not add up: " + abbreviated(entry.serialize(), 300));
        }
    }
}

void lintOutcome(const Event &event, ProblemLog &problems)
{
    if (event["outcome"]["type"].is("cancelled") && event["result"].exists())
        problems.report(rules::cancelledWithResult, "The run was cancelled, but has a result.");
    StringSet ids;
    for (const Json &interrupt : event["outcome"]["interrupts"].items()) {
        if (!ids.insert(interrupt["id"].string()).second)
            problems.report(rules::interruptIdDuplicate,
                            "Two interrupts have the id " + inQuotes(interrupt["id"].string()) + ".");
    }
}

void lintCustomName(const Event &event, ProblemLog &problems)
{
    const std::string &name = event["name"].string();
    // Clients know an interrupt by its name, so its producer cannot change that.
    if (name.find_first_of(".:/") == std::string::npos && !event.interrupt.exists())
        problems.report(rules::customNameUnprefixed,
                        "The CUSTOM name " + inQuotes(name) + " has no vendor prefix.");
}

} // namespace

void lintEvent(const Event &event, ProblemLog &problems)
{
    switch (event.type) {
    case EventType::RunStarted:
        return lintVersion(event["protocolVersion"], problems);
    case EventType::RunFinished:
        lintOutcome(event, problems);
        [[fallthrough]];
    case EventType::RunError:
        return lintUsage(event["usage"], problems);
    case EventType::Custom:
        return lintCustomName(event, problems);
    default:
        return;
    }
}

} // namespace sightglass
