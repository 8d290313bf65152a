#pragma once

#include "core/transformers/transformer.h"

// Telling the AI SDK's requests and responses from others.
namespace sightglass::aisdk {

inline constexpr std::string_view streamHeader = "x-vercel-ai-ui-message-stream";
inline constexpr std::string_view version4Header = "x-vercel-ai-data-stream";

std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body);
Evidence weighHeaders(const Headers &headers);
Evidence weighFrame(std::string_view name, const Json &frame);

} // namespace sightglass::aisdk
