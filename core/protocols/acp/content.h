#pragma once

#include "core/events/extension_events.h"

// ACP's content blocks, in AG-UI's terms.
namespace sightglass::acp {

/// The words of a text, or of an embedded file that is text. Nothing for any other block.
std::optional<std::string> textIn(const Json &block);
/// Nothing for a text, and for a type that is not known.
std::optional<extension::Media> mediaIn(const Json &block);
/// A message's content: a string if it is all text, and otherwise parts.
Json contentOf(std::span<const Json> blocks);

/// Cuts from the start of a replayed message what the agent had put there itself.
std::string_view takeAgentsNote(std::string_view &text);

} // namespace sightglass::acp
