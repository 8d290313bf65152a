#include "core/surfaces/version_0_8.h"

#include "core/json/text.h"
#include "core/surfaces/data_model.h"

#include <algorithm>

namespace sightglass::a2ui {
namespace {

using Writes = std::vector<Operation::Write>;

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
    if (const Json &given = value["path"]; given.isString() && !(given.is("") && literal.exists())) {
        const std::string path = pathFromVersion08(given.string());
        if (literal.exists() && path.starts_with('/'))
            writes.push_back({path, literal, true});
        // The row of a template cannot be written to yet, so the binding keeps the literal.
        return Json::object({{"@path", path}, {"@default", literal}});
    }
    if (literal.exists())
        return literal;
    if (const Json &repeated = value["template"]; repeated.isObject())
        return Json::object({{"componentId", repeated["componentId"]},
                             {"path", pathFromVersion08(repeated["dataBinding"].string())}});

    Json result = value.isArray() ? Json::array() : Json::object();
    for (const Json &item : value.items())
        result.append(converted(item, writes));
    for (const auto &[key, member] : value.members())
        result.set(key, converted(member, writes));
    return result;
}

Json eventOf(const Json &action)
{
    Json context = action["context"].isObject() ? action["context"] : Json::object();
    for (const Json &entry : action["context"].items())
        context.set(entry["key"].string(), entry["value"]);
    return Json::object({{"event", Json::object({{"name", action["name"]}, {"context", context}})}});
}

/// Models also write `valueList` and the like, and the reference renderer takes any such member.
Json valueOf(const Json &entry, std::string &flaw)
{
    const auto members = entry.members();
    const auto found = std::ranges::find_if(members, [](const Json::Member &each) {
        return each.key.starts_with("value") && each.value.hasValue();
    });
    if (found == members.end())
        return {};
    const Json &value = found->value;
    if (value.isArray() && (found->key == "valueMap" || value.at(0)["key"].exists()))
        return dataFromVersion08(value, flaw);
    // The version has no lists, so agents send them as text.
    if (const std::string_view text = trimmed(value.string());
        text.starts_with('[') || text.starts_with('{')) {
        if (Json parsed = Json::parseOrAbsent(text); parsed.exists())
            return parsed;
    }
    return value;
}

} // namespace

Json componentFromVersion08(const Json &component, Writes &writes)
{
    if (component["component"].size() != 1)
        return {};
    const auto &[type, properties] = component["component"].members().front();
    Json flat = Json::object();
    for (const auto &[key, value] : properties.members())
        flat.set(key, converted(value, writes));
    flat.set("id", component["id"]);
    flat.set("component", type);
    flat.set("weight", component["weight"]);
    if (flat["fit"].is("scale-down"))
        flat.set("fit", "scaleDown");
    if (type == "Button") {
        flat.set("action", eventOf(flat["action"]));
        if (flat.take("primary").isTrue())
            flat.set("variant", "primary");
    }
    return flat;
}

Json dataFromVersion08(const Json &contents, std::string &flaw)
{
    if (contents.size() == 1 && contents.at(0)["key"].is("."))
        return valueOf(contents.at(0), flaw);
    Json map = Json::object();
    for (const Json &entry : contents.items()) {
        const std::string path = absolutePath(pathFromVersion08(displayText(entry["key"])));
        Json value = valueOf(entry, flaw);
        if (path.empty() && !value.isObject())
            flaw = "has data without a key";
        else if (const Result<> written = writeAt(map, path, std::move(value), Parents::Maps); !written)
            flaw = "has data that cannot be written: " + written.error().message;
    }
    return map;
}

std::string pathFromVersion08(std::string_view path)
{
    if (path == ".")
        return ".";
    std::string steps(path.starts_with("./") ? "./" : path.starts_with('/') ? "/" : "");
    const auto step = [&] {
        if (!steps.empty() && !steps.ends_with('/'))
            steps += '/';
    };
    for (size_t at = steps.size(); at < path.size(); ++at) {
        const size_t end = path[at] == '[' ? path.find_first_not_of("0123456789", at + 1) : at;
        if (end > at + 1 && end < path.size() && path[end] == ']') {
            step();
            steps += path.substr(at + 1, end - at - 1);
            at = end;
        } else if (path[at] == '.' || path[at] == '/') {
            step();
        } else {
            steps += path[at];
        }
    }
    return steps;
}

} // namespace sightglass::a2ui
