#include "core/protocols/langgraph/model_calls.h"

#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

/// Python's OpenAI adapter puts the service tier in front, as in "flex_cache_read".
Json detailIn(const Json &details, std::string_view key)
{
    const auto members = details.members();
    const auto found = std::ranges::find_if(members, [key](const Json::Member &each) {
        return each.key.ends_with(key) && each.value.isNumber();
    });
    return found == members.end() ? Json() : found->value;
}

Json usageEntryOf(const CallReport &report)
{
    const Json &usage = report.usage;
    const Json &input = usage["input_token_details"];
    const Json cached = detailIn(input, "cache_read");
    Json entry =
        Usage::of(Json::object({{"inputTokens", usage["input_tokens"]},
                                {"outputTokens", usage["output_tokens"]},
                                {"totalTokens", usage["total_tokens"]},
                                {"reasoningTokens", detailIn(usage["output_token_details"], "reasoning")},
                                {"cachedInputTokens", cached.exists() ? cached : usage["cached_tokens"]},
                                {"cacheWriteInputTokens", detailIn(input, "cache_creation")}}))
            .countsToJson();
    // It is OpenRouter that reports one, and in dollars.
    if (report.cost.exists()) {
        entry.set("cost", report.cost);
        entry.set("currency", "USD");
    }
    return entry;
}

std::string countsOf(const Json &entry)
{
    return entry["inputTokens"].toText() + '/' + entry["outputTokens"].toText();
}

/// A model takes a batch of conversations, which in a graph has one.
Json messagesGivenBy(const Json &input)
{
    const Json &batch = input.isObject() ? input["messages"] : input;
    if (!batch.hasValue())
        return {};
    Json messages = Json::array();
    for (const Json &message : messagesWritten(batch.at(0).isArray() ? batch.at(0) : batch)) {
        for (Json &converted : toAgUi(message, "input-" + std::to_string(messages.size())))
            messages.append(std::move(converted));
    }
    return messages;
}

} // namespace

CallReport CallReport::of(const Json &message)
{
    CallReport report{.usage = message["usage_metadata"]};
    report.takeResponse(message["response_metadata"]);
    return report;
}

void CallReport::takeResponse(const Json &metadata)
{
    if (metadata.size() == 0)
        return;
    for (const std::string_view key : {"model_name", "model", "model_id"}) {
        if (model.empty())
            model = metadata[key].string();
    }
    for (const Json *holder : {&metadata, &metadata["token_usage"], &metadata["usage"]}) {
        if ((*holder)["cost"].isNumber())
            cost = (*holder)["cost"];
    }
}

Json modelCallOfCallback(const Json &event)
{
    const Json &kind = event["event"];
    if (!kind.string().starts_with("on_chat_model_") || event["run_id"].string().empty())
        return {};
    const Json &metadata = event["metadata"];
    extension::ModelCall call{.id = event["run_id"].string(),
                              .model = metadata["ls_model_name"].string(),
                              .step = std::string(nodeOf(metadata["langgraph_checkpoint_ns"].string()))};
    if (kind.is("on_chat_model_start")) {
        call.input = messagesGivenBy(event["data"]["input"]);
    } else if (kind.is("on_chat_model_end")) {
        const Json message = plainMessage(event["data"]["output"]);
        const CallReport report = CallReport::of(message);
        call.model = call.model.empty() ? report.model : call.model;
        call.usage = usageEntryOf(report);
        call.output = Json::array(toAgUi(message, call.id));
    }
    return extension::valueOf(std::move(call));
}

void ModelCalls::takeCallback(const Json &event, bool showsOutput)
{
    auto call = extension::fromValue<extension::ModelCall>(modelCallOfCallback(event));
    if (call.id.empty())
        return;
    if (event["event"].is("on_chat_model_start")) {
        if (showsOutput)
            m_started.push_back({call.id, event["metadata"]["langgraph_checkpoint_ns"].string()});
        return say(call);
    }
    std::erase_if(m_started, [&](const Started &each) { return each.id == call.id; });
    // Another mode may have been quicker with its message, which is then counted under another id.
    const std::string &messageId = call.output.at(call.output.size() - 1)["id"].string();
    if (m_callOfMessage.try_emplace(messageId, call.id).first->second != call.id)
        call.usage = {};
    if (call.usage.exists())
        m_streamedCounts.insert(countsOf(call.usage));
    say(call);
}

void ModelCalls::beginMessage(const std::string &messageId, const std::string &task)
{
    const std::string expected = std::exchange(m_expected, {});
    const auto started = expected.empty() ? std::ranges::find(m_started, task, &Started::task)
                                          : std::ranges::find(m_started, expected, &Started::id);
    const std::string &own = started != m_started.end() ? started->id
                           : expected.empty()           ? messageId
                                                        : expected;
    const std::string id = m_callOfMessage.try_emplace(messageId, own).first->second;
    if (started != m_started.end())
        m_started.erase(started);
    say({.id = id,
         .output = id == messageId ? Json() : Json::array({messageId}),
         .step = std::string(nodeOf(task))});
}

void ModelCalls::endMessage(const std::string &messageId, const CallReport &report)
{
    const extension::ModelCall call{m_callOfMessage[messageId], report.model, usageEntryOf(report)};
    if (m_countedCalls.contains(call.id) || (!call.usage.exists() && call.model.empty()))
        return;
    if (call.usage.exists())
        m_streamedCounts.insert(countsOf(call.usage));
    say(call);
}

void ModelCalls::takeWhole(const Json &message, const std::string &task)
{
    const CallReport report = CallReport::of(message);
    const Json usage = usageEntryOf(report);
    if (!usage.exists() && report.model.empty())
        return;
    const std::string messageId =
        message["id"].string().empty()
            ? "message-" + std::to_string(std::hash<std::string>()(message.serialize()))
            : message["id"].string();
    const std::string *known = lookUp(m_callOfMessage, messageId);
    if (known ? !usage.exists() || m_countedCalls.contains(*known)
              : !usage.exists() && !m_streamedCounts.empty())
        return;
    if (usage.exists() && m_streamedCounts.contains(countsOf(usage)))
        return;
    extension::ModelCall call{known ? *known : messageId, report.model, usage};
    if (!known) {
        call.output = Json::array(toAgUi(message, messageId));
        call.step = nodeOf(task);
        m_callOfMessage[messageId] = messageId;
    }
    say(call);
}

Json ModelCalls::takeUsage()
{
    m_started.clear();
    m_countedCalls.clear();
    m_streamedCounts.clear();
    return m_tally.take();
}

void ModelCalls::say(const extension::ModelCall &call)
{
    if (m_tally.note(call) == UsageTally::Report::OfEarlierRun)
        return;
    if (call.usage.exists())
        m_countedCalls.insert(call.id);
    m_output.say(call);
}

} // namespace sightglass::langgraph
