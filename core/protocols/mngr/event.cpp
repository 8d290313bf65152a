#include "core/protocols/mngr/event.h"

#include "core/events/usage.h"
#include "core/json/text.h"

#include <QDateTime>

#include <algorithm>
#include <charconv>
#include <chrono>

namespace sightglass::mngr {

bool endsTurn(const Json &stopReason)
{
    return stopReason.isString() && !stopReason.is("tool_use") && !stopReason.is("pause_turn");
}

/// Anthropic counts cached input apart, and AG-UI as part of the input.
Json usageOf(const Json &usage, std::string_view readKey, std::string_view writtenKey)
{
    if (!usage.isObject())
        return {};
    Usage counts = Usage::of(Json::object({{"inputTokens", usage["input_tokens"]},
                                           {"outputTokens", usage["output_tokens"]},
                                           {"cachedInputTokens", usage[readKey]},
                                           {"cacheWriteInputTokens", usage[writtenKey]}}));
    counts.totalTokens.reset();
    if (counts.inputTokens)
        *counts.inputTokens +=
            counts.cachedInputTokens.value_or(0) + counts.cacheWriteInputTokens.value_or(0);
    return counts.countsToJson();
}

std::string commandOf(const Json &toolName, const Json &input)
{
    return toolName.is("Bash") ? input["command"].string() : std::string();
}

std::string sessionOfSubagent(std::string_view subagentId)
{
    return subagentId.empty() ? "" : "agent-" + std::string(subagentId);
}

bool Event::isBoundary() const
{
    return kind == Kind::UserMessage && trimmed(text) != "/welcome" && !isSkillExpansion()
        && !isStopHookFeedback();
}

bool Event::isSkillExpansion() const
{
    return text.starts_with("Base directory for this skill:");
}

bool Event::isStopHookFeedback() const
{
    return text.starts_with("Stop hook feedback:\n");
}

std::optional<Event> eventOfFrame(const Json &json)
{
    using Kind = Event::Kind;
    using Fault = Event::Fault;
    Event said{.id = json["event_id"].string(), .at = timeOf(json["timestamp"].string())};
    if (said.id.empty())
        return std::nullopt;
    if (json["type"].is("user_message")) {
        said.text = json["content"].string();
    } else if (json["type"].is("tool_result")) {
        said.kind = Kind::ToolResult;
        said.text = json["output"].string();
        said.fault = json["is_error"].isTrue() ? Fault::Tool : Fault::None;
        said.callId = json["tool_call_id"].string();
        said.subagent = sessionOfSubagent(json["subagent_id"].string());
    } else if (json["type"].is("assistant_message")) {
        said.kind = Kind::AssistantMessage;
        said.text = json["text"].string();
        said.endsTurn = endsTurn(json["stop_reason"]);
        said.model = json["model"].string();
        said.usage = usageOf(json["usage"], "cache_read_tokens", "cache_write_tokens");
        if (json["is_auth_error"].isTrue() || json["model"].is("<synthetic>"))
            said.fault = json["is_auth_error"].isTrue() ? Fault::Credentials : Fault::Model;
        for (const Json &call : json["tool_calls"].items()) {
            const std::string &input = call["input_preview"].string();
            said.calls.push_back({call["tool_call_id"].string(), call["tool_name"].string(), input,
                                  commandOf(call["tool_name"], Json::parseOrAbsent(input)),
                                  call["subagent_metadata"]["session_id"].string()});
        }
    } else {
        return std::nullopt;
    }
    return said;
}

int64_t timeOf(std::string_view text)
{
    // Qt takes longer over a time than the rest of its line needs, so the usual form is read here.
    constexpr std::string_view usual = "2026-06-17T10:00:02.125Z";
    if (text.size() != usual.size() || !text.ends_with('Z')) {
        const QDateTime time = QDateTime::fromString(QString::fromUtf8(text), Qt::ISODateWithMs);
        return time.isValid() ? std::max<qint64>(0, time.toMSecsSinceEpoch()) : 0;
    }
    const auto number = [text](size_t start, size_t size) {
        int value = 0;
        std::from_chars(&text[start], &text[start + size], value);
        return value;
    };
    using namespace std::chrono;
    const year_month_day date = year(number(0, 4)) / number(5, 2) / number(8, 2);
    const auto time = sys_days(date) + hours(number(11, 2)) + minutes(number(14, 2)) + seconds(number(17, 2))
                    + milliseconds(number(20, 3));
    return date.ok() ? std::max<int64_t>(0, time.time_since_epoch().count()) : 0;
}

} // namespace sightglass::mngr
