#pragma once

#include "core/json/json.h"

// The parts of ADK's content, in AG-UI's terms.
namespace sightglass::adk {

/// The value of own::media for an image or a file; absent for any other part.
Json mediaIn(const Json &part);
/// The words and attachments among `parts`; absent if there are none.
Json userMessageOf(std::span<const Json> parts, const std::string &id);
/// The `functionResponse` of each part that has one.
Json responsesIn(std::span<const Json> parts);
/// Whether a tool's response is how ADK reports that the tool threw, or was rejected.
bool isFailure(const Json &response);

} // namespace sightglass::adk
