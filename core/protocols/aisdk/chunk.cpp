#include "core/protocols/aisdk/chunk.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/protocols/aisdk/rules.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <array>

namespace sightglass::aisdk {
namespace {

struct ChunkShape {
    std::string_view name;
    Chunk::Type type = Chunk::Type::Done;
    std::array<std::string_view, 2> essential; ///< Required, and the chunk means nothing without them.
    std::array<std::string_view, 3> required;
};

// The most frequent come first.
constexpr auto chunkShapes = [] {
    using enum Chunk::Type;
    return std::to_array<ChunkShape>({
        {"text-delta", BlockDelta, {"delta"}, {"id"}},
        {"reasoning-delta", BlockDelta, {"delta"}, {"id"}},
        {"tool-input-delta", InputDelta, {"toolCallId", "inputTextDelta"}},
        {"text-start", BlockStart, {}, {"id"}},
        {"text-end", BlockEnd, {}, {"id"}},
        {"reasoning-start", BlockStart, {}, {"id"}},
        {"reasoning-end", BlockEnd, {}, {"id"}},
        {"tool-input-start", InputStart, {"toolCallId"}, {"toolName"}},
        {"tool-input-available", Input, {"toolCallId"}, {"toolName"}},
        {"tool-input-error", InputError, {"toolCallId"}, {"toolName", "errorText"}},
        {"tool-approval-request", ApprovalRequest, {"toolCallId", "approvalId"}},
        {"tool-approval-response", ApprovalResponse, {"approvalId", "approved"}},
        {"tool-output-available", Output, {"toolCallId"}},
        {"tool-output-error", OutputError, {"toolCallId"}, {"errorText"}},
        {"tool-output-denied", OutputDenied, {"toolCallId"}},
        {"start", Start},
        {"start-step", StartStep},
        {"finish-step", FinishStep},
        {"reset-step", ResetStep},
        {"source-url", Source, {"url"}, {"sourceId"}},
        {"source-document", Source, {}, {"sourceId", "mediaType", "title"}},
        {"file", File, {"url"}, {"mediaType"}},
        {"reasoning-file", File, {"url"}, {"mediaType"}},
        {"custom", Custom, {"kind"}},
        {"steering-message", Steering, {"parts"}, {"id"}},
        {"message-metadata", Metadata},
        {"error", Error, {}, {"errorText"}},
        {"abort", Abort},
        {"finish", Finish},
        {dataPrefix, Data},
    });
}();

const ChunkShape *shapeNamed(std::string_view name)
{
    const auto shape =
        std::ranges::find(chunkShapes, name.starts_with(dataPrefix) ? dataPrefix : name, &ChunkShape::name);
    return shape == chunkShapes.end() ? nullptr : &*shape;
}

/// A member has the same type in whichever chunk it comes. One that is not listed may be anything.
bool fitsItsKey(std::string_view key, const Json &value)
{
    static constexpr auto strings = std::to_array<std::string_view>(
        {"type", "id", "delta", "toolCallId", "inputTextDelta", "toolName", "errorText", "approvalId",
         "reason", "signature", "sourceId", "url", "mediaType", "title", "filename", "kind", "messageId"});
    static constexpr auto flags = std::to_array<std::string_view>(
        {"providerExecuted", "dynamic", "preliminary", "isAutomatic", "approved", "transient"});
    static constexpr auto finishReasons = std::to_array<std::string_view>(
        {"stop", "length", "content-filter", "tool-calls", "error", "interrupted", "other", "unknown"});
    if (isAmong(key, strings))
        return value.isString();
    if (isAmong(key, flags))
        return value.isBool();
    if (key == "providerMetadata" || key == "toolMetadata")
        return value.isObject();
    if (key == "parts" || key == "citations")
        return value.isArray();
    return key != "finishReason" || isAmong(value.string(), finishReasons);
}

std::vector<std::string> removeMalformed(Chunk &chunk, Checker &checker)
{
    std::vector<std::string> keys;
    for (const auto &[key, value] : chunk.json.members()) {
        if (!fitsItsKey(key, value))
            keys.push_back(key);
    }
    for (const std::string &key : keys) {
        checker.report(rules::fieldMalformed, "The chunk " + inQuotes(chunk.name()) + " has " + inQuotes(key)
                                                  + " as " + abbreviated(chunk[key].serialize(), 60) + ".");
        chunk.json.take(key);
    }
    return keys;
}

} // namespace

std::optional<Chunk> Chunk::read(Json frame, Checker &checker)
{
    // A hosting layer reports a failure in a frame of its own.
    const bool isFailure = frame["type"].exists() ? frame["type"].is("error") : frame["error"].hasValue();
    if (isFailure && !frame["errorText"].isString()) {
        checker.report(rules::fieldMissing, "A failure is reported without \"errorText\".");
        frame = Json::object({{"type", "error"}, {"errorText", errorMessageIn(frame)}});
    }
    const ChunkShape *shape = shapeNamed(frame["type"].string());
    if (!shape) {
        if (frame["type"].isString())
            checker.report(rules::chunkUnknown,
                           "The AI SDK has no chunk of type " + inQuotes(frame["type"].string()) + ".");
        else
            checker.report(sightglass::rules::frameInvalid, "A frame is not an object with a \"type\": "
                                                                + abbreviated(frame.serialize(), 120));
        return std::nullopt;
    }

    Chunk chunk{shape->type, std::move(frame)};
    const std::vector<std::string> removed = removeMalformed(chunk, checker);
    const auto lacks = [&](std::string_view key) {
        if (key.empty() || chunk[key].exists())
            return false;
        if (std::ranges::count(removed, key) == 0)
            checker.report(rules::fieldMissing,
                           "The chunk " + inQuotes(chunk.name()) + " has no " + inQuotes(key) + ".");
        return true;
    };
    if (std::ranges::any_of(shape->essential, lacks))
        return std::nullopt;
    for (const std::string_view key : shape->required) {
        if (lacks(key))
            chunk.json.set(key, "");
    }
    return chunk;
}

std::optional<Chunk::Type> chunkTypeNamed(std::string_view name)
{
    const ChunkShape *shape = shapeNamed(name);
    return shape ? std::optional(shape->type) : std::nullopt;
}

} // namespace sightglass::aisdk
