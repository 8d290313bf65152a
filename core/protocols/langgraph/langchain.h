#pragma once

#include "core/transformers/output.h"

// LangChain's messages, as AG-UI has them.
namespace sightglass::langgraph {

/// The id of the removal that takes all messages away.
inline constexpr std::string_view removeAll = "__remove_all__";

/// A message as an object of its own members, from any of the forms that a graph takes or a serialiser
/// writes. The functions below want that form, but for toAgUi().
Json plainMessage(const Json &message);
/// What a node has written to `messages`, each in plain form.
std::vector<Json> messagesWritten(const Json &write);
/// Whether it is in one of LangChain's own forms, which no other framework uses.
bool isLangChainMessage(const Json &message);
bool isRemoval(const Json &message);

/// AG-UI's name for who wrote it; empty for something that is no message, such as a removal.
std::string_view roleOf(const Json &message);

/// One reasoning message for each such block, and then the message itself. `fallbackId` is for one
/// that has no id.
std::vector<Json> toAgUi(const Json &message, const std::string &fallbackId);

/// A message's content as blocks, each with its index. Calls are left out.
std::vector<std::pair<int64_t, Json>> blocksOf(const Json &message);
/// Names the problem if an assistant's block holds something that is not shown.
void reportUnusedBlock(Output &output, const Json &block);
/// Calls are among the blocks too, but `tool_calls` has them in one form for all providers.
bool repeatsACall(const Json &block);
bool isText(const Json &block);
const std::string &textOfBlock(const Json &block);
std::string plainTextOf(const Json &content);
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
