#include "core/surfaces/version_0_8.h"

#include "core/json/text.h"
#include "core/surfaces/limits.h"

#include <array>

namespace sightglass::a2ui {
namespace {

using Writes = std::vector<Operation::Write>;

constexpr auto laterNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"usageHint", "variant"},
    {"textFieldType", "variant"},
    {"altText", "description"},
    {"distribution", "justify"},
    {"alignment", "align"},
    {"tabItems", "tabs"},
    {"entryPointChild", "trigger"},
    {"contentChild", "content"},
    {"selections", "value"},
    {"minValue", "min"},
    {"maxValue", "max"},
});

Json literalIn(const Json &value)
{
    for (const char *key :
         {"literalString", "literalNumber", "literalBoolean", "literalArray", "explicitList"}) {
        if (value[key].hasValue())
            return value[key];
    }
    return {};
}

Json converted(const Json &value, Writes &writes)
{
    if (!value.isObject() && !value.isArray())
        return value;
    Json literal = literalIn(value);
    if (const std::string &path = value["path"].string(); !path.empty()) {
        if (literal.exists() && path.starts_with('/'))
            writes.push_back({path, literal, true});
        return Json::object({{"@path", path}});
    }
    if (literal.exists())
        return literal;
    if (const Json &repeated = value["template"]; repeated.isObject())
        return Json::object({{"componentId", repeated["componentId"]}, {"path", repeated["dataBinding"]}});

    Json result = value.isArray() ? Json::array() : Json::object();
    for (const Json &item : value.items())
        result.append(converted(item, writes));
    for (const auto &[key, member] : value.members())
        result.set(key, converted(member, writes));
    return result;
}

Json eventOf(const Json &action)
{
    Json context = Json::object();
    for (const Json &entry : action["context"].items())
        context.set(entry["key"].string(), entry["value"]);
    return Json::object({{"event", Json::object({{"name", action["name"]}, {"context", context}})}});
}

Json valueOf(const Json &entry)
{
    if (entry["valueMap"].isArray())
        return dataFromVersion08(entry["valueMap"]);
    // The version has no lists, so agents send them as text.
    if (const std::string_view text = trimmed(entry["valueString"].string());
        text.starts_with('[') || text.starts_with('{')) {
        if (Json parsed = Json::parseOrAbsent(text); parsed.exists())
            return parsed;
    }
    for (const char *key : {"valueString", "valueNumber", "valueBoolean"}) {
        if (entry[key].hasValue())
            return entry[key];
    }
    return {};
}

void setDotted(Json &map, std::string_view key, Json value, int depth = 0)
{
    const size_t dot = key.find('.');
    if (dot == std::string_view::npos || depth == limits::depth)
        return map.set(key, std::move(value));
    const std::string_view first = key.substr(0, dot);
    if (!map[first].isObject())
        map.set(first, Json::object());
    setDotted(*map.edit(first), key.substr(dot + 1), std::move(value), depth + 1);
}

} // namespace

Json componentFromVersion08(const Json &component, Writes &writes)
{
    if (component["component"].size() != 1)
        return {};
    const auto &[type, properties] = component["component"].members().front();
    Json flat = Json::object();
    for (const auto &[key, value] : properties.members()) {
        const auto *renamed = std::ranges::find(laterNames, key, &decltype(laterNames)::value_type::first);
        flat.set(renamed == laterNames.end() ? key : renamed->second, converted(value, writes));
    }
    flat.set("id", component["id"]);
    flat.set("component", type);
    flat.set("weight", component["weight"]);
    if (flat["fit"].is("scale-down"))
        flat.set("fit", "scaleDown");

    if (type == "Button") {
        flat.set("action", eventOf(flat["action"]));
        if (flat.take("primary").isTrue())
            flat.set("variant", "primary");
    } else if (type == "TextField") {
        flat.set("value", flat.take("text"));
    } else if (type == "MultipleChoice") {
        flat.set("component", "ChoicePicker");
        flat.set("displayStyle", flat.take("variant"));
        flat.set("variant",
                 flat["maxAllowedSelections"] == Json(1) ? "mutuallyExclusive" : "multipleSelection");
    }
    return flat;
}

Json dataFromVersion08(const Json &contents)
{
    if (contents.size() == 1 && contents.at(0)["key"].is("."))
        return valueOf(contents.at(0));
    Json map = Json::object();
    for (const Json &entry : contents.items()) {
        if (entry["key"].hasValue())
            setDotted(map, entry["key"].toText(), valueOf(entry));
    }
    return map;
}

} // namespace sightglass::a2ui
