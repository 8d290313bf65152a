#pragma once

#include "core/transformers/transformer.h"

// The files that ADK's tools write: sessions, and evaluations in each of their formats.
namespace sightglass::adk {

/// See Protocol::conversationsIn: a session, an eval set with its cases, or an evaluation's results.
std::optional<std::vector<SavedConversation>> conversationsIn(const Json &value);

/// Also holds for one turn of a test file in the first format, which is a list of them.
bool isSavedFile(const Json &value);
/// The sessions that such a value comes to, in camelCase.
std::vector<Json> sessionsIn(const Json &value);

} // namespace sightglass::adk
