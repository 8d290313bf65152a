#include "core/protocols/aisdk/vocabulary.h"

#include "core/protocols/aisdk/chunk.h"

#include <array>

namespace sightglass::aisdk {
namespace {

constexpr std::string_view words =
    "abort ai-sdk approval approval-requested approval-responded approvalDescriptor approvalId approved "
    "callProviderMetadata citations content-filter custom descriptor dynamic dynamic-tool finish finish-step "
    "finishReason input-available input-streaming inputEncoding inputSchemaInput inputTextDelta interrupted "
    "isAutomatic length mediaType message-metadata messageMetadata other output output-available "
    "output-denied output-error parts preliminary providerExecuted providerMetadata rawInput reasoning-delta "
    "reasoning-end reasoning-file reasoning-start regenerate-message requestReason reset-step "
    "resultProviderMetadata signature source-document source-url sourceId start start-step steering-message "
    "step-start stop streaming submit-message text-delta text-end text-start tool-approval-request "
    "tool-approval-response tool-calls tool-input-available tool-input-delta tool-input-error "
    "tool-input-start tool-output-available tool-output-denied tool-output-error toolMetadata toolName "
    "cacheReadTokens cacheWriteTokens completionTokens inputTokenDetails modelId outputTokenDetails "
    "promptTokens "
    "totalUsage transient trigger unknown v1 x-vercel-ai-data-stream x-vercel-ai-ui-message-stream";

constexpr auto phrases = std::to_array<std::string_view>({"[done]", dataPrefix, "tool-"});

bool isMeasure(const Json &, std::string_view path)
{
    return path.starts_with("messagemetadata/") && path.ends_with("tokens");
}

std::optional<Vocabulary::StreamPart> streamPartOf(std::string_view, const Json &chunk)
{
    const std::string &name = chunk["type"].string();
    const std::optional<Chunk::Type> type = chunkTypeNamed(name);
    if (type == Chunk::Type::BlockStart || type == Chunk::Type::BlockDelta)
        return Vocabulary::StreamPart{name.front() + chunk["id"].string(), type == Chunk::Type::BlockDelta};
    if (type == Chunk::Type::InputStart || type == Chunk::Type::InputDelta)
        return Vocabulary::StreamPart{'c' + chunk["toolCallId"].string(), type == Chunk::Type::InputDelta};
    return std::nullopt;
}

} // namespace

constexpr Vocabulary vocabulary{.words = words,
                                .phrases = phrases,
                                .isMeasure = isMeasure,
                                .streamPartOf = streamPartOf,
                                .pieceKey = "inputTextDelta"};

} // namespace sightglass::aisdk
