#include "core/protocols/a2a/wire.h"

#include "core/json/text.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <array>

namespace sightglass::a2a {
namespace {

Operation operationNamed(const std::string &method)
{
    for (const Methods &methods : {currentMethods, olderMethods}) {
        if (method == methods.stream || method == methods.send)
            return Operation::Send;
        if (method == methods.subscribe)
            return Operation::Subscribe;
        if (method == methods.get)
            return Operation::Get;
        if (method == methods.cancel)
            return Operation::Cancel;
    }
    return Operation::Other;
}

Request requestAtRoute(std::string_view url, const Json &body)
{
    const std::string_view path = url.substr(0, url.find_first_of("?#"));
    const std::string_view last = path.substr(path.rfind('/') + 1);
    if (last == "message:send" || last == "message:stream")
        return {Operation::Send, {}, body[body["request"].exists() ? "request" : "message"]};
    if (!path.substr(0, path.size() - last.size()).ends_with("/tasks/"))
        return {};
    return {last.ends_with(":subscribe") ? Operation::Subscribe
            : last.ends_with(":cancel")  ? Operation::Cancel
                                         : Operation::Get,
            std::string(last.substr(0, last.rfind(':')))};
}

/// Its shape tells, since only one spelling has a member that does.
Update::Kind kindOf(const Json &value)
{
    using enum Update::Kind;
    if (value["artifact"].isObject())
        return Artifact;
    if (value["status"].isObject())
        return value["id"].exists() ? Task : Status;
    const bool hasParts = value["parts"].isArray() || value["content"].isArray();
    return value["role"].isString() && (hasParts || !idOfMessage(value).empty()) ? Message : Unknown;
}

} // namespace

Request requestIn(const Entry::Request &request, const Json &body)
{
    const Json &params = body["params"];
    Request read = body["jsonrpc"].exists() ? Request{operationNamed(body["method"].string()),
                                                      params["id"].string(), params["message"]}
                                            : requestAtRoute(request.url, body);
    if (read.operation == Operation::Send)
        read.taskId = memberOf(read.message, "taskId").string();
    return read;
}

const std::string &Update::taskId() const
{
    return memberOf(value, kind == Kind::Task ? "id" : "taskId").string();
}

const std::string &Update::contextId() const
{
    return memberOf(value, "contextId").string();
}

Update updateIn(const Json &frame)
{
    if (frame["error"].hasValue())
        return {Update::Kind::Error, frame["error"]};
    if (frame["code"].isNumber() && frame["message"].isString())
        return {Update::Kind::Error, frame};
    const Json &result = frame["result"].isObject() ? frame["result"] : frame;
    for (const std::string_view key : {"artifactUpdate", "statusUpdate", "task", "message", "msg"}) {
        if (const Json &wrapped = memberOf(result, key); wrapped.isObject())
            return {kindOf(wrapped), wrapped};
    }
    return {kindOf(result), result};
}

State stateOf(const Json &status)
{
    using enum State;
    constexpr std::string_view prefix = "task-state-";
    constexpr auto states =
        std::to_array<std::pair<std::string_view, State>>({{"submitted", Working},
                                                           {"working", Working},
                                                           {"input-required", InputRequired},
                                                           {"auth-required", AuthRequired},
                                                           {"completed", Completed},
                                                           {"failed", Failed},
                                                           {"rejected", Rejected},
                                                           {"canceled", Canceled},
                                                           {"cancelled", Canceled}});
    std::string name = toLowerAscii(status["state"].string());
    std::ranges::replace(name, '_', '-');
    if (name.starts_with(prefix))
        name.erase(0, prefix.size());
    const auto found = std::ranges::find(states, name, &std::pair<std::string_view, State>::first);
    return found == states.end() ? Unknown : found->second;
}

const Json &memberOf(const Json &object, std::string_view name)
{
    if (const Json &member = object[name]; member.exists())
        return member;
    std::string snakeCase;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z')
            snakeCase += '_';
        snakeCase += letter;
    }
    return object[toLowerAscii(snakeCase)];
}

const std::string &idOfMessage(const Json &message)
{
    return memberOf(message, "messageId").string();
}

bool isFromUser(const Json &message)
{
    return message["role"].is("user") || message["role"].is("ROLE_USER");
}

bool meansTaskIsGone(const Json &error)
{
    constexpr int taskNotFound = -32001;
    constexpr int notFound = 404;
    // Each library has another code for a task that has ended, and all have these words.
    return error["code"].toInteger() == taskNotFound || error["code"].toInteger() == notFound
        || errorMessageIn(error).find("terminal state") != std::string::npos;
}

std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body)
{
    const Request read = requestIn(request, body);
    if (read.operation == Operation::Other)
        return std::nullopt;
    const std::string &contextId = memberOf(read.message, "contextId").string();
    return ThreadMatch{contextId.empty() ? read.taskId : contextId,
                       read.operation == Operation::Send || read.operation == Operation::Subscribe};
}

std::vector<std::string> threadNamesIn(const Json &frame)
{
    const Update update = updateIn(frame);
    return {update.contextId(), update.taskId()};
}

Evidence weighFrame(std::string_view, const Json &frame)
{
    const Update update = updateIn(frame);
    if (update.kind == Update::Kind::Unknown || frame["type"].exists())
        return Evidence::None;
    const bool isEnveloped = frame["jsonrpc"].exists();
    if (update.kind == Update::Kind::Error)
        return isEnveloped ? Evidence::Some : Evidence::None;
    if (update.contextId().empty() && idOfMessage(update.value).empty())
        return isEnveloped ? Evidence::Some : Evidence::None;
    return Evidence::Strong;
}

} // namespace sightglass::a2a
