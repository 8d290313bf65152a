#include "core/surfaces/envelope.h"

#include "core/json/text.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/property_names.h"
#include "core/surfaces/version_0_8.h"

#include <algorithm>
#include <array>

namespace sightglass::a2ui {
namespace {

constexpr auto operationKeys =
    std::to_array<std::string_view>({"createSurface", "updateComponents", "updateDataModel", "deleteSurface",
                                     "beginRendering", "surfaceUpdate", "dataModelUpdate"});
constexpr auto listKeys = std::to_array<std::string_view>(
    {"envelopes", "envelope", "a2ui_operations", "operations", "validated_a2ui_json", "a2ui_json"});

/// Marks the bindings and calls of version 0.9 as 1.0 does.
Json withMarkedBindings(const Json &value)
{
    if (value.isArray()) {
        Json items = Json::array();
        for (const Json &item : value.items())
            items.append(withMarkedBindings(item));
        return items;
    }
    if (!value.isObject())
        return value;
    if (value["path"].isString() && value.size() == 1)
        return Json::object({{"@path", value["path"]}});
    Json marked = Json::object();
    for (const auto &[key, member] : value.members()) {
        if (!member.isObject() || (key != "context" && key != "args")) {
            marked.set(key == "call" && member.isString() ? "@call" : key, withMarkedBindings(member));
            continue;
        }
        // The members of these two have names of the agent's choosing, which may well be "path" or "call".
        Json named = Json::object();
        for (const auto &[name, each] : member.members())
            named.set(name, withMarkedBindings(each));
        marked.set(key, std::move(named));
    }
    return marked;
}

void readComponents(const Json &components, Operation &operation)
{
    const bool isMarked = operation.version.ends_with("1.0");
    for (const Json &given : components.items()) {
        const bool isOfVersion08 = given["component"].isObject();
        Json component = isOfVersion08 ? componentFromVersion08(given, operation.writes)
                       : isMarked      ? given
                                       : withMarkedBindings(given);
        for (const Renaming &renaming : renameProperties(component)) {
            if (!isOfVersion08 || !renaming.isOfVersion08)
                operation.misnamings.push_back(
                    "The A2UI component " + inQuotes(component["component"].string()) + " has "
                    + inQuotes(renaming.given) + " in place of " + inQuotes(renaming.proper) + '.');
        }
        if (component["id"].isString() && component["component"].isString())
            operation.components.push_back(std::move(component));
        else
            operation.flaw = "has a component without an id or a type";
    }
}

bool isDigits(const Json::Member &member)
{
    return !member.key.empty() && member.key.find_first_not_of("0123456789") == std::string::npos;
}

std::vector<Json> inNumericOrder(std::span<const Json::Member> given)
{
    std::vector<Json::Member> members(given.begin(), given.end());
    std::ranges::sort(members, {},
                      [](const Json::Member &each) { return std::pair(each.key.size(), each.key); });
    std::vector<Json> values;
    values.reserve(members.size());
    for (Json::Member &member : members)
        values.push_back(std::move(member.value));
    return values;
}

/// The arguments of the middleware's tool are not envelopes, but say the same.
std::vector<Json> envelopesForRendering(const Json &arguments)
{
    std::vector<Json> envelopes;
    const auto add = [&](const char *operation, const char *key, const Json &value) {
        envelopes.push_back(
            Json::object({{"version", "v0.9"},
                          {operation, Json::object({{"surfaceId", arguments["surfaceId"]}, {key, value}})}}));
    };
    add("createSurface", "catalogId", arguments["catalogId"]);
    add("updateComponents", "components", arguments["components"]);
    if (arguments["data"].isObject())
        add("updateDataModel", "value", arguments["data"]);
    return envelopes;
}

} // namespace

bool isOperationKey(std::string_view key)
{
    return isAmong(key, operationKeys);
}

bool isEnvelope(const Json &json)
{
    return std::ranges::any_of(json.members(), isOperationKey, &Json::Member::key);
}

Result<Operation> readEnvelope(const Json &envelope)
{
    if (!envelope.isObject())
        return Error{"is not a JSON object: " + inQuotes(envelope.toText())};
    if (envelope["callRendererFunction"].exists() || envelope["agentFunctionResponse"].exists())
        return Operation();
    const auto members = envelope.members();
    const auto isOperation = [](const Json::Member &each) {
        return isOperationKey(each.key) && each.value.hasValue();
    };
    if (const auto count = std::ranges::count_if(members, isOperation); count != 1)
        return Error{count == 0 ? "has no known operation" : "has more than one operation"};
    const auto &[key, body] = *std::ranges::find_if(members, isOperation);
    if (body["surfaceId"].string().empty())
        return Error{"has no surfaceId in its " + key};

    Operation operation{body["surfaceId"].string(), envelope["version"].string()};
    const std::string &path = body["path"].string();
    if (key == "deleteSurface") {
        operation.deletes = true;
    } else if (key == "beginRendering") {
        operation.root = body["root"].isString() ? body["root"].string() : "root";
    } else if (key == "createSurface") {
        operation.root = "root";
        operation.sendsDataModel = body["sendDataModel"].isTrue();
        if (body["dataModel"].isObject())
            operation.writes.push_back({"", body["dataModel"]});
    } else if (key == "updateDataModel") {
        operation.writes.push_back({absolutePath(path), body["value"].isNull() ? Json() : body["value"]});
    } else if (key == "dataModelUpdate") {
        if (!body["contents"].isArray())
            return Error{"has no list of contents in its " + key};
        operation.writes.push_back(
            {absolutePath(pathFromVersion08(path)), dataFromVersion08(body["contents"], operation.flaw)});
    } else if (!body["components"].isArray()) {
        return Error{"has no list of components in its " + key};
    }
    if (key == "beginRendering" || key == "surfaceUpdate" || key == "dataModelUpdate")
        operation.version.clear();
    else if (operation.version.empty())
        operation.version = "v0.9";
    readComponents(body["components"], operation);
    return operation;
}

std::optional<std::vector<Json>> envelopesIn(const Json &holder)
{
    // Models and tools alike encode JSON once too often.
    if (holder.isString())
        return envelopesIn(Json::parseOrAbsent(holder.string()));
    if (holder.isArray())
        return std::vector(holder.items().begin(), holder.items().end());
    for (const std::string_view key : listKeys) {
        if (holder[key].hasValue())
            return envelopesIn(holder[key]);
    }
    if (holder.size() > 0 && std::ranges::all_of(holder.members(), isDigits))
        return inNumericOrder(holder.members());
    if (isEnvelope(holder))
        return std::vector{holder};
    if (holder["surfaceId"].exists() && holder["components"].exists())
        return envelopesForRendering(holder);
    return std::nullopt;
}

// It is spelled in more than one way.
bool isEnvelopeType(std::string_view mediaType)
{
    return mediaType.find("a2ui") != std::string_view::npos;
}

Json envelopesInData(const Json &data, std::string_view mediaType)
{
    const std::vector<Json> envelopes = envelopesIn(data).value_or(std::vector{data});
    return isEnvelopeType(mediaType) || std::ranges::any_of(envelopes, isEnvelope) ? Json::array(envelopes)
                                                                                   : Json();
}

} // namespace sightglass::a2ui
