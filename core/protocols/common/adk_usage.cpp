#include "core/protocols/common/adk_usage.h"

namespace sightglass {
namespace {

/// Gemini counts thoughts, and what its own tools have read, apart. It leaves out a count that is zero.
Json usageOfGemini(const Json &counts)
{
    const auto countOf = [&](std::string_view key) {
        const std::optional<int64_t> count = counts[key].toInteger();
        return count >= 0 ? count : std::nullopt;
    };
    const auto sumOf = [&](std::string_view one, std::string_view other) {
        return countOf(one) || countOf(other)
                 ? std::optional(countOf(one).value_or(0) + countOf(other).value_or(0))
                 : std::nullopt;
    };
    return Usage{.inputTokens = sumOf("promptTokenCount", "toolUsePromptTokenCount"),
                 .outputTokens = sumOf("candidatesTokenCount", "thoughtsTokenCount"),
                 .totalTokens = countOf("promptTokenCount") ? std::nullopt : countOf("totalTokenCount"),
                 .reasoningTokens = countOf("thoughtsTokenCount"),
                 .cachedInputTokens = countOf("cachedContentTokenCount")}
        .countsToJson();
}

} // namespace

std::optional<extension::ModelCall> AdkUsage::note(const Report &report)
{
    const Json usage = usageOfGemini(report.counts);
    if (!usage.exists())
        return std::nullopt;
    const std::optional<int64_t> promptSize = report.counts["promptTokenCount"].toInteger();
    Call &last = m_lastCalls[report.lane];
    // An agent in a loop may be given a prompt of the same size each time.
    if (last.id.empty() || last.promptSize != promptSize || (last.hasEnded && report.hasText))
        last = {report.newId, promptSize};
    last.hasEnded |= report.endsCall;
    const extension::ModelCall call{.id = last.id, .model = report.model, .usage = usage};
    return m_tally.note(call) == UsageTally::Report::New ? std::optional(call) : std::nullopt;
}

} // namespace sightglass
