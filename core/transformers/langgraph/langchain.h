#pragma once

#include "core/json/json.h"

// LangChain's messages, as AG-UI has them.
namespace sightglass::langgraph {

/// AG-UI's name for who wrote it; empty for something that is no message, such as a removal.
std::string_view roleOf(const Json &message);

/// One reasoning message for each such block, and then the message itself. `fallbackId` is for one
/// that has no id.
std::vector<Json> toAgUi(const Json &message, const std::string &fallbackId);

/// A provider's own block comes wrapped in a `non_standard` one.
Json unwrapped(const Json &block);
bool isReasoning(const Json &block);
std::string reasoningTextOf(const Json &block);
const Json &signatureOf(const Json &block);
/// Streams and snapshots must agree on this, or the streamed copy would be dropped.
std::string reasoningIdOf(const Json &block, const std::string &messageId, int64_t index);

/// A string, or blocks joined: text as it is, and others as JSON.
std::string resultTextOf(const Json &content);
Json toolCallOf(const std::string &id, const std::string &name, std::string arguments);

} // namespace sightglass::langgraph
