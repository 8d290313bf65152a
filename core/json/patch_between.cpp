#include "core/json/patch_between.h"

#include "core/json/pointer.h"

namespace sightglass {
namespace {

class PatchWriter
{
public:
    void compare(const Json &before, const Json &after)
    {
        if (before == after)
            return;
        if (before.isObject() && after.isObject())
            return compareMembers(before, after);
        if (before.isArray() && after.isArray())
            return compareItems(before.items(), after.items());
        const char *operation = !before.exists() ? "add" : after.exists() ? "replace" : "remove";
        m_patch.append(Json::object({{"op", operation}, {"path", pointerOf(m_path)}, {"value", after}}));
    }

    const Json &patch() const { return m_patch; }

private:
    void compareAt(std::string step, const Json &before, const Json &after)
    {
        m_path.push_back(std::move(step));
        compare(before, after);
        m_path.pop_back();
    }

    void compareMembers(const Json &before, const Json &after)
    {
        for (const auto &[key, value] : before.members())
            compareAt(key, value, after[key]);
        for (const auto &[key, value] : after.members()) {
            if (!before[key].exists())
                compareAt(key, {}, value);
        }
    }

    void compareItems(std::span<const Json> before, std::span<const Json> after)
    {
        // An item that comes or goes in the middle then leaves those behind it alone.
        while (!before.empty() && !after.empty() && before.back() == after.back()) {
            before = before.first(before.size() - 1);
            after = after.first(after.size() - 1);
        }
        for (size_t index = 0; index < after.size(); ++index)
            compareAt(std::to_string(index), index < before.size() ? before[index] : Json(), after[index]);
        for (size_t index = after.size(); index < before.size(); ++index)
            compareAt(std::to_string(after.size()), before[index], {});
    }

    JsonPath m_path;
    Json m_patch = Json::array();
};

} // namespace

Json patchBetween(const Json &before, const Json &after)
{
    PatchWriter writer;
    writer.compare(before, after);
    return writer.patch();
}

} // namespace sightglass
