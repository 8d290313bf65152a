#include "core/protocols/adk/wire.h"

#include "core/json/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace sightglass::adk {
namespace {

constexpr auto opaqueMembers = std::to_array<std::string_view>(
    {"args", "response", "state", "stateDelta", "artifactDelta", "output", "payload", "agentState",
     "customMetadata", "requestedToolConfirmations", "requestedAuthConfigs", "toolInput"});
/// What any event may have, and still say nothing.
constexpr auto bookkeepingMembers = std::to_array<std::string_view>({"id",
                                                                     "invocationId",
                                                                     "author",
                                                                     "branch",
                                                                     "timestamp",
                                                                     "partial",
                                                                     "content",
                                                                     "actions",
                                                                     "nodeInfo",
                                                                     "longRunningToolIds",
                                                                     "isolationScope",
                                                                     "route",
                                                                     "intermediate",
                                                                     "turnComplete",
                                                                     "turnCompleteReason",
                                                                     "interrupted",
                                                                     "modelVersion",
                                                                     "customMetadata",
                                                                     "groundingMetadata",
                                                                     "citationMetadata",
                                                                     "cacheMetadata",
                                                                     "avgLogprobs",
                                                                     "logprobsResult",
                                                                     "interactionId",
                                                                     "inputTranscription",
                                                                     "outputTranscription",
                                                                     "liveSessionResumptionUpdate"});
constexpr double mostSeconds = 1e11;

std::string camelCaseOf(std::string_view name)
{
    std::string camel;
    for (size_t index = 0; index < name.size(); ++index) {
        const bool isJoint = name[index] == '_' && index > 0 && index + 1 < name.size();
        camel += isJoint ? char(std::toupper(static_cast<unsigned char>(name[++index]))) : name[index];
    }
    return camel;
}

/// The last parts of a URL's path, the very last first.
std::array<std::string_view, 4> lastSegmentsOf(std::string_view url)
{
    std::array<std::string_view, 4> segments;
    std::string_view path = url.substr(0, url.find_first_of("?#"));
    path = path.substr(0, path.find_last_not_of('/') + 1);
    for (std::string_view &segment : segments) {
        const size_t slash = path.rfind('/');
        segment = path.substr(slash + 1);
        path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
    return segments;
}

} // namespace

Route routeOf(const Entry::Request &request)
{
    using enum Route;
    const auto [last, second, third, fourth] = lastSegmentsOf(request.url);
    const bool namesSession = second == "sessions" && fourth == "users";
    const bool isPost = request.method == "POST";
    if (namesSession && request.method == "GET")
        return ReadSession;
    if (namesSession || (last == "sessions" && third == "users"))
        return isPost ? CreateSession : Other;
    return isPost && (last.empty() || last == "run_sse" || last == "run") ? Run : Other;
}

std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body)
{
    const Route route = routeOf(request);
    if (const Json run = inCamelCase(body);
        route == Route::Run && run["sessionId"].isString() && run["appName"].isString())
        return ThreadMatch{run["sessionId"].string()};
    // An app that only shows an old session has no conversation in it.
    if (route == Route::ReadSession)
        return ThreadMatch{std::string(lastSegmentsOf(request.url).front()), false};
    return std::nullopt;
}

Json withCamelCaseNames(const Json &value)
{
    if (!value.isObject() && !value.isArray())
        return value;
    Json result = value.isArray() ? Json::array() : Json::object();
    for (const Json &item : value.items())
        result.append(withCamelCaseNames(item));
    for (const auto &[key, member] : value.members()) {
        const std::string name = camelCaseOf(key);
        result.set(name, isAmong(name, opaqueMembers) ? member : withCamelCaseNames(member));
    }
    return result;
}

Json inCamelCase(const Json &value)
{
    const auto hasJoint = [](const Json::Member &member) {
        return member.key.find('_') != std::string::npos;
    };
    const bool isSnakeCase = std::ranges::any_of(value.members(), hasJoint)
                          || std::ranges::any_of(value["content"]["parts"].at(0).members(), hasJoint);
    return isSnakeCase ? withCamelCaseNames(value) : value;
}

Json normalised(Json event)
{
    // The finish reason of an empty last chunk is copied into errorCode, even if it is the ordinary one.
    if (const std::string code = toLowerAscii(event["errorCode"].string());
        code == "stop" || code == "finishreason.stop") {
        event.take("errorCode");
        event.take("errorMessage");
        event.set("finishReason", "STOP");
    }
    const Json spoken =
        event[event["author"].is("user") ? "inputTranscription" : "outputTranscription"]["text"];
    if (spoken.isString() && partsOf(event).empty())
        event.set("content", Json::object({{"parts", Json::array({Json::object({{"text", spoken}})})}}));
    return event;
}

bool isEvent(const Json &frame)
{
    return frame["author"].isString() || frame["invocationId"].isString()
        || frame["content"]["parts"].isArray();
}

bool isRecognisableEvent(const Json &frame)
{
    const bool hasBody = frame["invocationId"].isString() || frame["content"]["parts"].isArray()
                      || frame["actions"].isObject() || frame["nodeInfo"].isObject();
    return !frame["type"].exists() && frame["author"].isString() && hasBody;
}

bool isSession(const Json &frame)
{
    return frame["appName"].isString() && frame["id"].isString() && frame["userId"].exists();
}

std::optional<std::string> errorInBrokenFrame(std::string_view text)
{
    constexpr std::string_view opening = R"({"error":)";
    constexpr std::string_view closing = R"("})";
    if (!text.starts_with(opening))
        return std::nullopt;
    text = trimmed(text.substr(opening.size()));
    if (text.ends_with(closing))
        text.remove_suffix(closing.size());
    return toValidUtf8(text.substr(text.starts_with('"') ? 1 : 0));
}

bool meansSessionIsLost(int status, std::string_view body)
{
    return status == 404 && toLowerAscii(body).find("session not found") != std::string::npos;
}

std::optional<int64_t> millisecondsOf(const Json &time)
{
    constexpr double mostMilliseconds = 1e15;
    const double value = time.toDouble().value_or(0);
    if (value <= 0 || value > mostMilliseconds)
        return std::nullopt;
    return std::llround(value < mostSeconds ? value * 1000 : value);
}

bool isInSeconds(const Json &time)
{
    const double value = time.toDouble().value_or(0);
    return value > 0 && value < mostSeconds;
}

bool hasPart(const Json &event, std::string_view kind)
{
    return std::ranges::any_of(partsOf(event), [&](const Json &part) { return part[kind].hasValue(); });
}

bool isUsersTurn(const Json &event)
{
    return event["author"].is("user") && !partsOf(event).empty();
}

bool speaks(const Json &event)
{
    return !partsOf(event).empty() || event["output"].hasValue();
}

bool isAbort(const Json &event)
{
    return event["errorCode"].is("INVOCATION_ABORTED");
}

const std::string &rewindTargetOf(const Json &event)
{
    return event["actions"]["rewindBeforeInvocationId"].string();
}

std::string unusedMemberOf(const Json &event)
{
    const Json &content = event["content"];
    if (content.hasValue()
        && (!content.isObject() || (content["parts"].hasValue() && !content["parts"].isArray())))
        return "content";
    if (event["actions"]["renderUiWidgets"].size() > 0)
        return "renderUiWidgets";
    // New versions add members, which matter only if the event has no other purpose.
    const auto has = [&](std::string_view key) { return event[key].hasValue(); };
    if (speaks(event) || has("errorCode") || has("errorMessage") || has("finishReason")
        || has("usageMetadata") || event["actions"]["stateDelta"].size() > 0)
        return {};
    const auto members = event.members();
    const auto unknown = std::ranges::find_if(members, [](const Json::Member &member) {
        return member.value.hasValue() && !isAmong(member.key, bookkeepingMembers);
    });
    return unknown == members.end() ? "" : unknown->key;
}

} // namespace sightglass::adk
