#include "core/protocols/langgraph/client/graph_input.h"

#include "core/clients/messages.h"
#include "core/events/message.h"
#include "core/protocols/langgraph/run_request.h"

namespace sightglass::langgraph {
namespace {

Json blockOf(const Json &part)
{
    if (part["type"].is("text"))
        return part;
    const Json &source = part["source"];
    const bool isInline = source["type"].is("data");
    return Json::object({{"type", part["type"].is("document") ? "file" : part["type"]},
                         {"source_type", isInline ? "base64" : "url"},
                         {isInline ? "data" : "url", source["value"]},
                         {"mime_type", source["mimeType"]},
                         {"metadata", part["metadata"]}});
}

Json contentOf(const Json &message)
{
    if (!message["content"].isArray())
        return message["content"].string();
    Json blocks = Json::array();
    for (const Json &part : message["content"].items())
        blocks.append(blockOf(part));
    return blocks;
}

// Calls go in `tool_calls` alone, and the mark of the content's version goes. With either, some model
// adapters send earlier answers to their provider in a form that it refuses.
Json sanitised(const Json &message)
{
    Json calls = Json::array();
    for (const Json &call : message["toolCalls"].items()) {
        const Json arguments = Json::parseOrAbsent(call["function"]["arguments"].string());
        calls.append(Json::object({{"type", "tool_call"},
                                   {"id", call["id"]},
                                   {"name", call["function"]["name"]},
                                   {"args", arguments.isObject() ? arguments : Json::object()}}));
    }
    Json metadata = message["metadata"]["response_metadata"];
    if (metadata.isObject())
        metadata.take("output_version");
    return Json::object({{"type", "ai"},
                         {"id", message["id"]},
                         {"name", message["name"]},
                         {"content", textOf(message["content"])},
                         {"tool_calls", calls},
                         {"usage_metadata", message["metadata"]["usage_metadata"]},
                         {"response_metadata", metadata}});
}

} // namespace

Json toLangChain(std::span<const Json> messages)
{
    Json converted = Json::array();
    for (const Json &message : messages) {
        const Json &role = message["role"];
        if (role.is("assistant"))
            converted.append(sanitised(message));
        else if (!role.is("reasoning") && !role.is("activity") && !inputStoodForBy(message).exists())
            converted.append(Json::object({{"type", role.is("user") ? "human" : role},
                                           {"id", message["id"]},
                                           {"content", contentOf(message)},
                                           {"tool_call_id", message["toolCallId"]},
                                           {"status", message["error"].exists() ? "error" : Json()}}));
    }
    return converted;
}

Json graphInputFor(const Connection &connection, std::span<const Json> messages)
{
    Json input = extraInputOf(connection);
    const Json own = messages.empty() ? Json() : inputStoodForBy(messages.back());
    if (!own.exists())
        input.set("messages", toLangChain(messages));
    for (const auto &[key, value] : own.members())
        input.set(key, value);
    Json tools;
    const Json declarations = declarationsOf(connection);
    for (const Json &tool : declarations.items())
        tools.append(Json::object({{"type", "function"}, {"name", tool["name"]}, {"function", tool}}));
    if (tools.exists())
        input.set("tools", tools);
    return input;
}

} // namespace sightglass::langgraph
