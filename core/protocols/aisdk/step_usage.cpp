#include "core/protocols/aisdk/step_usage.h"

namespace sightglass::aisdk {
namespace {

/// In the names of versions 4, 5 and 6.
Json countsIn(const Json &usage)
{
    const auto either = [](const Json &one, const Json &other) { return one.isNumber() ? one : other; };
    const Json &input = usage["inputTokenDetails"];
    return Usage::of(Json::object(
                         {{"inputTokens", either(usage["inputTokens"], usage["promptTokens"])},
                          {"outputTokens", either(usage["outputTokens"], usage["completionTokens"])},
                          {"totalTokens", usage["totalTokens"]},
                          {"reasoningTokens",
                           either(usage["outputTokenDetails"]["reasoningTokens"], usage["reasoningTokens"])},
                          {"cachedInputTokens", either(input["cacheReadTokens"], usage["cachedInputTokens"])},
                          {"cacheWriteInputTokens", input["cacheWriteTokens"]}}))
        .countsToJson();
}

} // namespace

void StepUsage::take(const Chunk &chunk)
{
    using Type = Chunk::Type;
    if (chunk.type == Type::StartStep) {
        ++m_stepCount;
        m_isBetweenSteps = false;
        report({});
    } else if (chunk.type == Type::FinishStep) {
        m_isBetweenSteps = m_stepCount > 0;
    } else if (chunk.type == Type::Start || chunk.type == Type::Metadata || chunk.type == Type::Finish) {
        takeMetadata(chunk["messageMetadata"], chunk.type == Type::Metadata && m_isBetweenSteps);
    }
}

Json StepUsage::takeTotal()
{
    if (!m_total.exists())
        return m_steps.take();
    m_total.set("model", Json::unlessEmpty(m_model));
    return Json::array({m_total});
}

void StepUsage::takeMetadata(const Json &metadata, bool followsStep)
{
    const std::string &model = metadata[metadata["modelId"].isString() ? "modelId" : "model"].string();
    if (!model.empty())
        m_model = model;
    Json counts = countsIn(metadata["usage"]);
    if (!counts.exists())
        counts = countsIn(metadata);
    // An app that counts steps does so from the first, and once each.
    if (followsStep && (m_stepCount == 1 || !m_steps.byModel().empty())) {
        m_isBetweenSteps = !counts.exists();
        if (counts.exists() || !model.empty())
            report(counts);
    } else if (counts.exists()) {
        m_total = counts;
    }
    if (const Json total = countsIn(metadata["totalUsage"]); total.exists())
        m_total = total;
}

void StepUsage::report(const Json &usage)
{
    const extension::ModelCall call{m_runId + "-step-" + std::to_string(m_stepCount), m_model, usage};
    m_steps.note(call);
    m_output.say(call);
}

} // namespace sightglass::aisdk
