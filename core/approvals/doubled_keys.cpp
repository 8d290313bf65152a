#include "core/approvals/doubled_keys.h"

#include <algorithm>

namespace sightglass {
namespace {

void appendEveryValue(std::string &text, const Json &value)
{
    if (value.size() == 0) {
        text += value.serialize();
        return;
    }
    text += value.isArray() ? '[' : '{';
    for (const Json &item : value.items()) {
        appendEveryValue(text, item);
        text += ',';
    }
    for (const auto members : {value.overriddenMembers(), value.members()}) {
        for (const Json::Member &member : members) {
            text += Json(member.key).serialize() + ':';
            appendEveryValue(text, member.value);
            text += ',';
        }
    }
    text.back() = value.isArray() ? ']' : '}';
}

} // namespace

bool hasDoubledKey(const Json &value)
{
    return !value.overriddenMembers().empty() || std::ranges::any_of(value.items(), hasDoubledKey)
        || std::ranges::any_of(value.members(), hasDoubledKey, &Json::Member::value);
}

Json withEveryValue(const Json &arguments)
{
    if (!hasDoubledKey(arguments))
        return arguments;
    Json text;
    appendEveryValue(text.editString(), arguments);
    return text;
}

} // namespace sightglass
