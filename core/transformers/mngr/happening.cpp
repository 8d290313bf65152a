#include "core/transformers/mngr/happening.h"

#include "core/json/text.h"

#include <QDateTime>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>

namespace sightglass::mngr {
namespace {

using Kind = Happening::Kind;
using Fault = Happening::Fault;

/// The text of each block of that type, a line each; or `content` itself if it is a string.
std::string joined(const Json &content, std::string_view type = "text")
{
    std::string text = type == "text" ? content.string() : std::string();
    for (const Json &block : content.items()) {
        if (block["type"].is(type))
            text.append(text.empty() ? "" : "\n").append(block[type].string());
    }
    return text;
}

std::string_view between(std::string_view text, const std::string &tag)
{
    const size_t start = text.find('<' + tag + '>');
    const size_t end = text.find("</" + tag + '>', start);
    if (end == std::string_view::npos)
        return {};
    return trimmed(text.substr(0, end).substr(start + tag.size() + 2));
}

/// A slash command is saved as markup.
std::string asTyped(const std::string &text)
{
    const std::string_view name = between(text, "command-name");
    const std::string_view arguments = name.empty() ? name : between(text, "command-args");
    return name.empty() ? text : std::string(name).append(arguments.empty() ? "" : " ").append(arguments);
}

bool isAboutCredentials(std::string_view error)
{
    constexpr auto phrases = std::to_array<std::string_view>(
        {"invalid api key", "api error: 401", "credit balance is too low", "oauth token has expired",
         "authentication_error", "please run /login"});
    const std::string text = toLowerAscii(error);
    return std::ranges::any_of(phrases, [&](auto phrase) { return text.find(phrase) != std::string::npos; });
}

bool endsTurn(const Json &stopReason)
{
    return stopReason.isString() && !stopReason.is("tool_use") && !stopReason.is("pause_turn");
}

/// Anthropic counts cached input apart, and AG-UI as part of the input.
Json usageOf(const Json &usage, std::string_view readKey, std::string_view writtenKey)
{
    if (!usage.isObject())
        return {};
    const auto count = [&](std::string_view key) {
        return std::max<int64_t>(0, usage[key].toInteger().value_or(0));
    };
    return Json::object({{"inputTokens", count("input_tokens") + count(readKey) + count(writtenKey)},
                         {"outputTokens", count("output_tokens")},
                         {"cachedInputTokens", count(readKey)}});
}

std::string commandOf(const Json &name, const Json &input)
{
    return name.is("Bash") ? input["command"].string() : std::string();
}

std::string sessionOf(std::string_view subagentId)
{
    return subagentId.empty() ? "" : "agent-" + std::string(subagentId);
}

std::string subagentIn(const Json &line, std::string_view output)
{
    if (const Json &id = line["toolUseResult"]["agentId"]; id.isString())
        return sessionOf(id.string());
    constexpr std::string_view label = "agentId: ";
    const size_t start = output.rfind(label);
    if (start == std::string_view::npos)
        return {};
    output.remove_prefix(start + label.size());
    return sessionOf(output.substr(0, output.find_first_of(" \r\n")));
}

std::optional<Happening> assistantMessageOf(const Json &line, Happening said)
{
    const Json &message = line["message"];
    said.kind = Kind::AssistantMessage;
    said.id += "-assistant";
    said.text = joined(message["content"]);
    said.thinking = joined(message["content"], "thinking");
    said.endsTurn = endsTurn(message["stop_reason"]);
    said.usage = usageOf(message["usage"], "cache_read_input_tokens", "cache_creation_input_tokens");
    said.modelCall = message["id"].string();
    for (const Json &block : message["content"].items()) {
        if (block["type"].is("tool_use"))
            said.calls.push_back({block["id"].string(), block["name"].string(), block["input"].serialize(),
                                  commandOf(block["name"], block["input"])});
    }
    if (message["model"].is("<synthetic>")) {
        if (said.text == "No response requested.")
            return std::nullopt;
        said.fault = isAboutCredentials(said.text) ? Fault::Credentials : Fault::Model;
    }
    return said;
}

std::vector<Happening> happeningsOfUser(const Json &line, Happening said)
{
    std::vector<Happening> all;
    const Json &content = line["message"]["content"];
    for (const Json &block : content.items()) {
        if (!block["type"].is("tool_result"))
            continue;
        const std::string &callId = block["tool_use_id"].string();
        Happening &result =
            all.emplace_back(Happening{.kind = Kind::ToolResult,
                                       .id = said.id + "-tool_result-" + callId,
                                       .at = said.at,
                                       .text = joined(block["content"]),
                                       .fault = block["is_error"].isTrue() ? Fault::Tool : Fault::None,
                                       .callId = callId});
        result.subagent = subagentIn(line, result.text);
    }
    said.id += "-user";
    said.text = asTyped(joined(content));
    if (said.text.starts_with("[Request interrupted by user") && said.text.ends_with(']'))
        said.kind = Kind::Interruption;
    if (!said.text.empty() && !(line["isMeta"].isTrue() && said.text == "Continue from where you left off."))
        all.push_back(std::move(said));
    return all;
}

} // namespace

bool Happening::isBoundary() const
{
    return kind == Kind::UserMessage && trimmed(text) != "/welcome" && !isSkillExpansion()
        && !isStopHookFeedback();
}

bool Happening::isSkillExpansion() const
{
    return text.starts_with("Base directory for this skill:");
}

bool Happening::isStopHookFeedback() const
{
    return text.starts_with("Stop hook feedback:\n");
}

std::optional<Happening> happeningOfEvent(const Json &event)
{
    Happening said{.id = event["event_id"].string(), .at = timeOf(event["timestamp"].string())};
    if (said.id.empty())
        return std::nullopt;
    if (event["type"].is("user_message")) {
        said.text = event["content"].string();
    } else if (event["type"].is("tool_result")) {
        said.kind = Kind::ToolResult;
        said.text = event["output"].string();
        said.fault = event["is_error"].isTrue() ? Fault::Tool : Fault::None;
        said.callId = event["tool_call_id"].string();
        said.subagent = sessionOf(event["subagent_id"].string());
    } else if (event["type"].is("assistant_message")) {
        said.kind = Kind::AssistantMessage;
        said.text = event["text"].string();
        said.endsTurn = endsTurn(event["stop_reason"]);
        said.usage = usageOf(event["usage"], "cache_read_tokens", "cache_write_tokens");
        if (event["is_auth_error"].isTrue() || event["model"].is("<synthetic>"))
            said.fault = event["is_auth_error"].isTrue() ? Fault::Credentials : Fault::Model;
        for (const Json &call : event["tool_calls"].items()) {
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

std::vector<Happening> happeningsOfLine(const Json &line)
{
    Happening said{.id = line["uuid"].string(), .at = timeOf(line["timestamp"].string())};
    std::vector<Happening> all;
    if (said.id.empty() || !line["timestamp"].hasValue())
        return all;
    const Json &attachment = line["attachment"];
    if (line["type"].is("user"))
        return happeningsOfUser(line, std::move(said));
    if (line["type"].is("assistant")) {
        if (std::optional<Happening> message = assistantMessageOf(line, std::move(said)))
            all.push_back(std::move(*message));
    } else if (attachment["type"].is("queued_command") && attachment["commandMode"].is("prompt")) {
        said.id += "-queued";
        said.text = joined(attachment["prompt"]);
        all.push_back(std::move(said));
    }
    return all;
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
