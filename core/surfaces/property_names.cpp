#include "core/surfaces/property_names.h"

#include <array>

namespace sightglass::a2ui {
namespace {

constexpr auto renamings = std::to_array<Renaming>({
    {"usageHint", "variant"},
    {"distribution", "justify"},
    {"alignment", "align"},
    {"altText", "description", "Image"},
    {"tabItems", "tabs", "Tabs"},
    {"entryPointChild", "trigger", "Modal"},
    {"contentChild", "content", "Modal"},
    {"text", "value", "TextField"},
    {"textFieldType", "variant", "TextField"},
    {"selections", "value", "ChoicePicker"},
    {"minValue", "min", "Slider"},
    {"maxValue", "max", "Slider"},
    {"checked", "value", "CheckBox", false},
    {"text", "value", "DateTimeInput", false},
});

bool isBinding(const Json &value)
{
    return value["@path"].isString();
}

void describeChoice(Json &picker)
{
    if (picker["variant"].is("chips") || picker["variant"].is("checkbox"))
        picker.set("displayStyle", picker.take("variant"));
    if (!picker["variant"].hasValue())
        picker.set("variant",
                   picker["maxAllowedSelections"] == Json(1) ? "mutuallyExclusive" : "multipleSelection");
}

} // namespace

std::vector<Renaming> renameProperties(Json &component)
{
    const bool isOlderPicker = component["component"].is("MultipleChoice");
    if (isOlderPicker)
        component.set("component", "ChoicePicker");
    if (isOlderPicker || (component["component"].is("ChoicePicker") && component["selections"].hasValue()))
        describeChoice(component);

    std::vector<Renaming> made;
    for (const Renaming &renaming : renamings) {
        const Json &given = component[renaming.given];
        const Json &proper = component[renaming.proper];
        if (!given.hasValue() || (!renaming.type.empty() && !component["component"].is(renaming.type)))
            continue;
        // Where it has both, only the one that is bound can reach an action.
        if (!proper.hasValue() || (isBinding(given) && !isBinding(proper))) {
            component.set(renaming.proper, component.take(renaming.given));
            made.push_back(renaming);
        }
    }
    return made;
}

} // namespace sightglass::a2ui
