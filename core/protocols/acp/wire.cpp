#include "core/protocols/acp/wire.h"

#include "core/json/text.h"

#include <algorithm>

namespace sightglass::acp {

using extension::OptionKind;
using extension::QuestionOption;

bool Message::needsSignIn() const
{
    constexpr int64_t authRequired = -32000;
    return error["code"].toInteger() == authRequired;
}

bool isAgentsMethod(std::string_view name)
{
    if (name.starts_with("session/"))
        return name == method::update || name == method::requestPermission;
    return !isAmong(name, std::to_array<std::string_view>(
                              {method::initialize, method::authenticate, "logout", "auth/status"}));
}

std::optional<Message> messageOf(const Json &json)
{
    const std::string &name = json["method"].string();
    if (!json["jsonrpc"].exists() || (name.empty() && !json["id"].exists()))
        return std::nullopt;
    return Message{json["id"], name, json["params"], json["result"], json["error"]};
}

Line readLine(std::string_view text)
{
    const auto parse = [](std::string_view json) {
        return messageOf(isValidUtf8(json) ? Json::parseOrAbsent(json)
                                           : Json::parseOrAbsent(toValidUtf8(json)));
    };
    if (std::optional<Message> message = parse(text))
        return {{}, std::move(message)};
    // What is printed without a line break, such as a terminal's title, runs into the next message.
    const size_t start = text.find('{');
    std::optional<Message> message =
        start == std::string_view::npos || start == 0 ? std::nullopt : parse(text.substr(start));
    return {trimmed(message ? text.substr(0, start) : text), std::move(message)};
}

std::string reasonOf(const Json &error)
{
    constexpr size_t longestReason = 1000;
    std::string reason = error.isObject() ? error["message"].string() : error.toText();
    // Gemini CLI passes on the body of the model's refusal.
    if (const Json body = Json::parseOrAbsent(reason); body["error"]["message"].isString())
        reason = body["error"]["message"].string();
    const Json &data = error["data"];
    for (const Json *more : {&data, &data["details"], &data["message"], &data["error"]}) {
        if (reason.find(more->string()) == std::string::npos)
            reason += (reason.empty() ? "" : ": ") + more->string();
    }
    return abbreviated(reason.empty() ? error.serialize() : reason, longestReason);
}

bool endsCall(const Json &update)
{
    return update["status"].is("completed") || update["status"].is("failed");
}

std::string questionIdOf(const Json &requestId)
{
    return "permission-" + requestId.toText();
}

std::vector<QuestionOption> permissionOptionsOf(const Json &params)
{
    std::vector<QuestionOption> once;
    std::vector<QuestionOption> lasting;
    for (const Json &option : params["options"].items()) {
        const std::string &kind = option["kind"].string();
        if (!option["optionId"].isString())
            continue;
        (kind.ends_with("_once") ? once : lasting)
            .push_back({option["optionId"].string(), option["name"].string(),
                        kind.starts_with("allow_")    ? OptionKind::Approve
                        : kind.starts_with("reject_") ? OptionKind::Reject
                                                      : OptionKind::Other});
    }
    // A plain yes or no takes the first of its kind, and must never be one that lasts.
    for (const OptionKind kind : {OptionKind::Approve, OptionKind::Reject}) {
        if (std::ranges::count(once, kind, &QuestionOption::kind) > 0)
            continue;
        for (QuestionOption &option : lasting)
            option.kind = option.kind == kind ? OptionKind::Other : option.kind;
    }
    once.insert(once.end(), lasting.begin(), lasting.end());
    return once;
}

std::vector<QuestionOption> signInOptionsOf(const Json &agent)
{
    std::vector<QuestionOption> options;
    for (const Json &way : agent["authMethods"].items()) {
        if (way["id"].isString() && !way["type"].is("terminal"))
            options.push_back({way["id"].string(), way["name"].string()});
    }
    return options;
}

std::string signInAdviceOf(const Json &agent)
{
    std::string advice;
    for (const Json &way : agent["authMethods"].items()) {
        const std::string &description = way["description"].string();
        advice += "\n- " + way["name"].string() + " (`" + way["id"].string() + "`)"
                + (description.empty() ? "" : ": " + description);
    }
    return advice.empty() ? advice : '\n' + advice;
}

} // namespace sightglass::acp
