#include "core/surfaces/inputs.h"

#include "core/json/string_map.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/functions.h"

namespace sightglass::a2ui {
namespace {

Json completeOption(const Json &option)
{
    const Json &label = option.isObject() ? option["label"] : option;
    const Json &value = option.isObject() ? option["value"] : option;
    return Json::object(
        {{"label", label.hasValue() ? label : value}, {"value", value.hasValue() ? value : label}});
}

/// The values of the options that are ticked. Agents write 1 for "1", and the one value of an exclusive
/// choice without a list around it.
Json chosenAmong(const Json &options, const Json &value)
{
    StringMap<Json> byText;
    for (const Json &option : options.items())
        byText.try_emplace(displayText(option["value"]), option["value"]);
    if (!value.isArray()) {
        const Json *option = lookUp(byText, displayText(value));
        return !value.hasValue() ? value : option ? *option : Json::array();
    }
    Json chosen = Json::array();
    for (const Json &each : value.items()) {
        if (const Json *option = lookUp(byText, displayText(each)))
            chosen.append(*option);
    }
    return chosen;
}

} // namespace

void settleInput(Node &input)
{
    Json &properties = input.properties;
    const Json value = properties["value"];
    if (input.kind == Kind::CheckBox) {
        properties.set("value", isTruthy(value) && !value.is("false"));
    } else if (input.kind == Kind::Slider && !value.isNumber()) {
        properties.set("value", numberIn(value).value_or(numberIn(properties["min"]).value_or(0)));
    } else if (input.kind == Kind::ChoicePicker) {
        Json options = Json::array();
        for (const Json &option : properties["options"].items())
            options.append(completeOption(option));
        properties.set("value", chosenAmong(options, value));
        properties.set("options", std::move(options));
    }
}

Json dataAsShown(Json data, const Node &root)
{
    StringMap<size_t> countsByPath;
    std::vector<const Node *> inputs;
    root.forEach([&](const Node &node) {
        if (node.boundPath && !node.boundPath->empty()) {
            ++countsByPath[*node.boundPath];
            inputs.push_back(&node);
        }
    });
    for (const Node *input : inputs) {
        const std::string &path = *input->boundPath;
        const Json &shown = input->properties["value"];
        // Inputs that share a value may each show a part of it.
        const bool isShared = countsByPath[path] > 1 && valueAt(data, path).exists();
        const Json &parent = valueAt(data, path.substr(0, path.rfind('/')));
        const bool hasRoom = parent.isObject() || parent.isArray() || !parent.hasValue();
        if (shown.exists() && !isShared && hasRoom)
            std::ignore = writeAt(data, path, shown);
    }
    return data;
}

} // namespace sightglass::a2ui
