#include "core/journal/entry_json.h"

#include "core/journal/base64.h"
#include "core/json/text.h"
#include "core/overloaded.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr std::array<std::string_view, 3> endNames = {"complete", "lost", "closed"};
constexpr std::array<std::string_view, 8> causeNames = {"",         "neverConnected", "broken", "timedOut",
                                                        "tooLarge", "redirected",     "exited", "killed"};

Json toJson(const Headers &headers)
{
    Json json = Json::object();
    for (const auto &[name, value] : headers) {
        const std::string key = toValidUtf8(name);
        const std::string earlier = json[key].exists() ? json[key].string() + ", " : "";
        json.set(key, earlier + toValidUtf8(value));
    }
    return json;
}

Json toJson(const std::optional<std::string> &text)
{
    return text ? Json(*text) : Json();
}

Headers headersFrom(const Json &json)
{
    Headers headers;
    for (const auto &[name, value] : json.members())
        headers.emplace_back(name, value.toText());
    return headers;
}

std::optional<std::string> textFrom(const Json &json)
{
    return json.hasValue() ? std::optional(json.toText()) : std::nullopt;
}

Entry::End endFrom(const Json &json, Entry::End::How how)
{
    Entry::End end{how, json["reason"].string()};
    if (const auto cause = std::ranges::find(causeNames, json["cause"].string()); cause != causeNames.end())
        end.cause = static_cast<Entry::End::Cause>(cause - causeNames.begin());
    if (const std::optional<int64_t> code = json["exitCode"].toInteger())
        end.exitCode = static_cast<int>(*code);
    return end;
}

} // namespace

Json toJson(const Entry &entry)
{
    if (const auto *other = std::get_if<Entry::Other>(&entry.content))
        return other->json;

    Json json = Json::object({{"at", entry.at}, {"link", entry.link}});
    const Overloaded write{
        [&](const Entry::Request &request) {
            json.set("request", Json::object({{"method", request.method},
                                              {"url", request.url},
                                              {"headers", toJson(request.headers)},
                                              {"body", toJson(request.body)},
                                              {"parentRun", toJson(request.parentRun)}}));
        },
        [&](const Entry::Response &response) {
            json.set("response",
                     Json::object({{"status", response.status}, {"headers", toJson(response.headers)}}));
        },
        [&](const Entry::Data &data) {
            if (isValidUtf8(data.bytes))
                json.set("data", data.bytes);
            else
                json.set("base64", toBase64(data.bytes));
        },
        [&](const Entry::Sent &sent) { json.set("sent", sent.text); },
        [&](const Entry::Reset &) { json.set("reset", true); },
        [&](const Entry::End &end) {
            json.set("end", endNames.at(static_cast<size_t>(end.how)));
            json.set("reason", Json::unlessEmpty(end.reason));
            json.set("cause", Json::unlessEmpty(std::string(causeNames.at(static_cast<size_t>(end.cause)))));
            json.set("exitCode", end.exitCode ? Json(*end.exitCode) : Json());
        },
        [&](const Entry::Intent &intent) { json.set("intent", intent.input); },
        [&](const Entry::GaveUp &end) {
            json.set("gaveUp", Json::object({{"reason", end.reason},
                                             {"code", Json::unlessEmpty(end.code)},
                                             {"details", Json::unlessEmpty(end.details)},
                                             {"byUser", end.byUser ? Json(true) : Json()}}));
        },
        [&](const Entry::Edit &edit) {
            json.take("link");
            json.set("edit", Json::object({{"surfaceId", edit.surfaceId},
                                           {"path", edit.path},
                                           {"value", edit.value},
                                           {"run", edit.run > 0 ? Json(edit.run) : Json()}}));
        },
        [&](const Entry::Handover &handover) { json.set("handover", handover.protocol); },
        [](const Entry::Other &) {},
    };
    std::visit(write, entry.content);
    return json;
}

Result<Entry> entryFromJson(const Json &json)
{
    if (!json.isObject())
        return Error{"it is not a JSON object"};
    Entry entry{json["at"].toDouble().value_or(0), json["link"].toInteger().value_or(0)};

    if (json["data"].isString()) {
        entry.content = Entry::Data{json["data"].string()};
    } else if (json["base64"].isString()) {
        auto bytes = fromBase64(json["base64"].string());
        if (!bytes)
            return Error{"its base64 does not decode"};
        entry.content = Entry::Data{std::move(*bytes)};
    } else if (const Json &request = json["request"]; request.isObject()) {
        entry.content = Entry::Request{request["method"].string(), request["url"].string(),
                                       headersFrom(request["headers"]), textFrom(request["body"]),
                                       textFrom(request["parentRun"])};
    } else if (const Json &response = json["response"]; response.isObject()) {
        const auto status = response["status"].toInteger();
        if (!status)
            return Error{"its response has no status"};
        entry.content = Entry::Response{static_cast<int>(*status), headersFrom(response["headers"])};
    } else if (json["sent"].isString()) {
        entry.content = Entry::Sent{json["sent"].string()};
    } else if (const auto how = std::ranges::find(endNames, json["end"].string()); how != endNames.end()) {
        entry.content = endFrom(json, static_cast<Entry::End::How>(how - endNames.begin()));
    } else if (json["reset"].isTrue()) {
        entry.content = Entry::Reset{};
    } else if (json["intent"].isObject()) {
        entry.content = Entry::Intent{json["intent"]};
    } else if (const Json &end = json["gaveUp"]; end.isObject()) {
        entry.content = Entry::GaveUp{end["reason"].string(), end["code"].string(), end["details"].string(),
                                      end["byUser"].isTrue()};
    } else if (const Json &edit = json["edit"]; edit["surfaceId"].isString()) {
        entry.content = Entry::Edit{edit["surfaceId"].string(), edit["path"].string(), edit["value"],
                                    size_t(edit["run"].toInteger().value_or(0))};
    } else if (json["handover"].isString()) {
        entry.content = Entry::Handover{json["handover"].string()};
    } else {
        entry.content = Entry::Other{json};
    }
    return entry;
}

} // namespace sightglass
