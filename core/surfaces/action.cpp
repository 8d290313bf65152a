#include "core/surfaces/action.h"

#include "core/json/text.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/inputs.h"

#include <cctype>
#include <set>

namespace sightglass::a2ui {
namespace {

Json evaluated(const Json &value, const Json &data, const Scope &scope)
{
    Faults ignored;
    return Evaluator(data, ignored).evaluate(value, scope);
}

std::string labelOf(const Node &button)
{
    std::string label;
    for (const std::string &each : stringsOf(button))
        label.append(label.empty() ? "" : " ").append(each);
    return label.empty() ? displayText(button.properties["accessibility"]["label"]) : label;
}

Json payloadOf(const Surface &surface, const Json &data, const Node &button, const std::string &timestamp)
{
    const Json given = evaluated(surface.component(button.id)["action"]["event"], data, button.scope);
    Json event = Json::object({{"name", given["name"]},
                               {"surfaceId", surface.id},
                               {"sourceComponentId", button.id},
                               {"timestamp", timestamp},
                               {"context", given["context"].isObject() ? given["context"] : Json::object()},
                               {"userMessage", Json::unlessEmpty(displayText(given["userMessage"]))}});
    const std::string version = surface.version().empty() ? "v0.9" : surface.version();
    const Json model = Json::object({{"version", version}, {"surfaces", Json::object({{surface.id, data}})}});
    const Json metadata = surface.sendsDataModel() ? Json::object({{"a2uiClientDataModel", model}}) : Json();
    if (surface.route() == Route::ForwardedProps)
        return Json::object({{"userAction", event}, {"metadata", metadata}});
    if (!event["userMessage"].exists())
        event.set("label", Json::unlessEmpty(labelOf(button)));
    return Json::object({{"version", version}, {"action", event}, {"metadata", metadata}});
}

Json withoutSecrets(Json data, const Node &root)
{
    root.forEach([&](const Node &node) {
        if (node.isObscured() && node.boundPath && !node.text("value").empty())
            std::ignore = writeAt(data, *node.boundPath, "***");
    });
    return data;
}

/// "bookingSubmit" and "booking_submit" are both "Booking submit".
std::string inWords(std::string_view name)
{
    std::string words;
    unsigned char previous = ' ';
    for (const unsigned char letter : name) {
        const bool separates = letter == '_' || letter == '-' || letter == '.' || letter == ' ';
        if (previous != ' ' && (separates || (std::isupper(letter) && !std::isupper(previous))))
            words += ' ';
        if (!separates)
            words += char(words.empty() ? std::toupper(letter) : std::tolower(letter));
        previous = separates ? ' ' : letter;
    }
    return std::string(trimmed(words));
}

} // namespace

std::optional<Action> actionOf(const Surface &surface, const Node &button, const std::string &timestamp)
{
    if (!surface.component(button.id)["action"]["event"]["name"].isString())
        return std::nullopt;
    const Node root = treeOf(surface).root;
    const Json data = dataAsShown(surface.data, root);
    return Action{surface.route(), payloadOf(surface, data, button, timestamp),
                  payloadOf(surface, withoutSecrets(data, root), button, timestamp), surface.version()};
}

std::string urlOpenedBy(const Surface &surface, const Node &button)
{
    const Json &call = surface.component(button.id)["action"]["functionCall"];
    return call["@call"].is("openUrl") ? evaluated(call["args"]["url"], surface.data, button.scope).string()
                                       : "";
}

const Json &eventIn(const Json &payload)
{
    static const Json none;
    const Json &event = payload[payload["userAction"].exists() ? "userAction" : "action"];
    return event["name"].isString() && event["surfaceId"].isString() ? event : none;
}

std::string wordsFor(const Json &event, const Surface &surface)
{
    for (const char *key : {"userMessage", "label"}) {
        if (!trimmed(event[key].string()).empty())
            return event[key].string();
    }
    // An event does not say which row of a template it came from.
    std::set<std::string> labels;
    treeOf(surface).root.forEach([&](const Node &node) {
        if (event["sourceComponentId"].is(node.id))
            labels.insert(labelOf(node));
    });
    if (labels.size() == 1 && !labels.begin()->empty())
        return *labels.begin();
    const std::string words = inWords(event["name"].string());
    return words.empty() ? "Action" : words;
}

} // namespace sightglass::a2ui
