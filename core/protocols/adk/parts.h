#pragma once

#include "core/events/extension_events.h"

// The parts of ADK's content, in AG-UI's terms.
namespace sightglass::adk {

/// Nothing unless the part is an image or a file.
std::optional<extension::Media> mediaIn(const Json &part);
/// The A2A data part that a part carries, as `{data, metadata}`; absent if it carries none.
Json dataIn(const Json &part);
/// Whether the part has nothing but what goes with content, such as the signature that ends a model's stream.
bool isEmptyPart(const Json &part);
/// Whether userMessageOf() or responsesIn() has a use for it.
bool isUsableFromUser(const Json &part);
/// As in: A part with "hologram".
std::string describePart(const Json &part);
/// The words and attachments among `parts`; absent if there are none.
Json userMessageOf(std::span<const Json> parts, const std::string &id);
/// The `functionResponse` of each part that has one.
Json responsesIn(std::span<const Json> parts);

} // namespace sightglass::adk
