#include "core/protocols/common/asking_calls.h"

#include "core/events/extension_events.h"
#include "core/json/text.h"

namespace sightglass {
namespace {

/// ADK's own hint tells a programmer how to answer, and tells a person nothing.
constexpr std::string_view defaultHint = "Please approve or reject the tool call";

const Json &argumentOf(const Json &call, std::string_view name, std::string_view snakeCaseName)
{
    return call["args"][call["args"][name].exists() ? name : snakeCaseName];
}

/// A schema for values like this one, which is also its default.
Json schemaLike(const Json &value)
{
    Json properties;
    for (const auto &[key, member] : value.members())
        properties.set(key, schemaLike(member));
    const std::string_view type = value.isObject() ? "object"
                                : value.isString() ? "string"
                                : value.isNumber() ? "number"
                                : value.isBool()   ? "boolean"
                                                   : "";
    return Json::object({{"type", Json::unlessEmpty(type)}, {"properties", properties}, {"default", value}});
}

/// Gemini's schemas name their types in capitals.
Json asJsonSchema(Json schema)
{
    if (schema["type"].isString())
        schema.set("type", toLowerAscii(schema["type"].string()));
    if (schema["items"].isObject())
        schema.set("items", asJsonSchema(schema["items"]));
    const Json properties = schema["properties"];
    for (const auto &[name, property] : properties.members())
        schema.edit("properties")->set(name, asJsonSchema(property));
    return schema;
}

Json metadataOf(const Json &call, const Json &offered)
{
    return Json::object({{"adk", Json::object({{"name", call["name"]}, {"raw", offered}})}});
}

Json offerOf(const Json &payload)
{
    return payload.hasValue() ? Json::object({{"payload", payload}}) : Json();
}

Json confirmationFor(const Json &call)
{
    const Json &confirmation = argumentOf(call, "toolConfirmation", "tool_confirmation");
    const std::string &hint = confirmation["hint"].string();
    const Json &payload = confirmation["payload"];
    const Json properties =
        Json::object({{"confirmed", Json::object({{"type", "boolean"}, {"default", true}})},
                      {"payload", payload.hasValue() ? schemaLike(payload) : Json()}});
    return Json::object({{"id", call["id"].string()},
                         {"reason", "tool_call"},
                         {"message", hint.starts_with(defaultHint) ? Json() : Json::unlessEmpty(hint)},
                         {"toolCallId", Json::unlessEmpty(gatedCallOf(call)["id"].string())},
                         {"responseSchema", Json::object({{"type", "object"},
                                                          {"properties", properties},
                                                          {"required", Json::array({"confirmed"})}})},
                         {"metadata", metadataOf(call, offerOf(payload))}});
}

Json inputRequestFor(const Json &call)
{
    const Json &arguments = call["args"];
    const Json &schema = argumentOf(call, "responseSchema", "response_schema");
    return Json::object({{"id", call["id"].string()},
                         {"reason", "input_required"},
                         {"message", Json::unlessEmpty(arguments["message"].string())},
                         {"responseSchema", schema.isObject() ? asJsonSchema(schema) : Json()},
                         {"metadata", metadataOf(call, offerOf(arguments["payload"]))}});
}

} // namespace

bool isAskingCall(std::string_view name)
{
    return name.starts_with("adk_request_");
}

Json interruptForCall(const Json &call)
{
    if (call["name"].is(confirmationRequest))
        return confirmationFor(call);
    if (call["name"].is("adk_request_input"))
        return inputRequestFor(call);
    Json metadata = metadataOf(call, call["args"]);
    if (call["name"].is("adk_request_credential"))
        metadata = extension::marked(extension::Mark::WantsSecret, true, metadata);
    return Json::object({{"id", call["id"].string()},
                         {"reason", "input_required"},
                         {"message", "The agent asks with " + call["name"].string() + "."},
                         {"metadata", metadata}});
}

Json interruptForResult(const std::string &callId)
{
    return Json::object({{"id", callId},
                         {"reason", "tool_call"},
                         {"toolCallId", callId},
                         {"metadata", extension::marked(extension::Mark::WantsResult)}});
}

Json gatedCallOf(const Json &call)
{
    return argumentOf(call, "originalFunctionCall", "original_function_call");
}

Json toolMessageFor(const Json &response, const std::string &messageId)
{
    const Json &result = response["response"];
    return Json::object({{"id", messageId},
                         {"role", "tool"},
                         {"toolCallId", response["id"]},
                         {"content", result.toText()},
                         {"error", isFailedResult(result) ? result["error"] : Json()}});
}

bool isFailedResult(const Json &result)
{
    return result.size() == 1 && result["error"].isString();
}

bool awaitsConfirmation(const Json &result)
{
    return result["error"].string().starts_with("This tool call requires confirmation");
}

} // namespace sightglass
