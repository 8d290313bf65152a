#include "core/debugger/json_difference.h"

#include <algorithm>

namespace sightglass {
namespace {

const Json absent;

struct Comparison {
    size_t most = 0;
    JsonPath path;
    std::vector<JsonChange> changes;

    void compare(const Json &before, const Json &after)
    {
        if (before.isObject() && after.isObject())
            compareMembers(before, after);
        else if (before.isArray() && after.isArray())
            compareItems(before.items(), after.items());
        else
            changes.push_back({path, before, after});
    }

    void descend(std::string_view step, const Json &before, const Json &after)
    {
        if (changes.size() >= most || before == after)
            return;
        path.emplace_back(step);
        compare(before, after);
        path.pop_back();
    }

    void compareMembers(const Json &before, const Json &after)
    {
        for (const auto &[key, value] : after.members())
            descend(key, before[key], value);
        for (const auto &[key, value] : before.members()) {
            if (!after[key].exists())
                descend(key, value, absent);
        }
    }

    // Items behind an insertion or a removal have only moved.
    void compareItems(std::span<const Json> before, std::span<const Json> after)
    {
        const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
        while (std::min(before.size(), after.size()) > head && before.back() == after.back()) {
            before = before.first(before.size() - 1);
            after = after.first(after.size() - 1);
        }
        for (size_t index = head; index < std::max(before.size(), after.size()); ++index)
            descend(std::to_string(index), index < before.size() ? before[index] : absent,
                    index < after.size() ? after[index] : absent);
    }
};

} // namespace

std::vector<JsonChange> differenceOf(const Json &before, const Json &after, size_t most)
{
    Comparison comparison{most};
    if (before != after)
        comparison.compare(before, after);
    return std::move(comparison.changes);
}

} // namespace sightglass
