#include "core/approvals/difference.h"

namespace sightglass {
namespace {

void collect(const std::string &path, const Json &before, const Json &after, std::vector<EditedValue> &edits)
{
    if (before.isObject() && after.isObject()) {
        const std::string prefix = path.empty() ? path : path + '.';
        for (const auto &[key, value] : before.members())
            collect(prefix + key, value, after[key], edits);
        for (const auto &[key, value] : after.members()) {
            if (!before[key].exists())
                edits.push_back({prefix + key, {}, value});
        }
    } else if (before.isArray() && after.isArray()) {
        // With their common end set aside, one item taken from the middle is one change.
        size_t old = before.size();
        size_t now = after.size();
        for (; old != now && old > 0 && now > 0 && before.at(old - 1) == after.at(now - 1); --old)
            --now;
        for (size_t index = 0; index < std::max(old, now); ++index) {
            collect(path + '[' + std::to_string(index) + ']', index < old ? before.at(index) : Json(),
                    index < now ? after.at(index) : Json(), edits);
        }
    } else if (before.serialize() != after.serialize()) {
        // By their text, since two long numbers can differ and yet be one double.
        edits.push_back({path, before, after});
    }
}

} // namespace

std::vector<EditedValue> editsBetween(const Json &before, const Json &after)
{
    std::vector<EditedValue> edits;
    collect({}, before, after, edits);
    return edits;
}

} // namespace sightglass
