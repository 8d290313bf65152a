#pragma once

#include "core/events/extension_events.h"

// The SDK's UIMessage, which stays JSON because it goes back to the route as it was built.
namespace sightglass::aisdk {

/// Those of a tool's part.
namespace state {
inline constexpr std::string_view streaming = "input-streaming";
inline constexpr std::string_view called = "input-available";
inline constexpr std::string_view asked = "approval-requested";
inline constexpr std::string_view answered = "approval-responded";
inline constexpr std::string_view returned = "output-available";
inline constexpr std::string_view failed = "output-error";
inline constexpr std::string_view denied = "output-denied";
} // namespace state

bool isToolPart(const Json &part);
std::string toolNameOf(const Json &part);
bool hasOutcome(const Json &toolPart);
/// The position of the last of `parts` that is of that call.
std::optional<size_t> positionOfCall(const Json &parts, std::string_view callId);

/// The messages of a request, each with an id and parts. An AG-UI request's are translated.
Json uiMessagesIn(const Json &request);
/// For an AG-UI message of the user's.
Json uiMessageOf(const Json &message);
/// The AG-UI messages that show it.
std::vector<Json> agUiMessagesOf(const Json &uiMessage);

// For a part, or the chunk that made it.
extension::Media mediaOf(const Json &file);
/// An activity's content is always an object.
Json activityContentOf(const Json &data);
/// The id of the activity for a data part that has an id, which means something only within its message.
std::string activityIdOf(const std::string &messageKey, const Json &dataPart);
/// The AG-UI message with the outcome of a call that has one.
Json resultMessageOf(const Json &toolPart, const std::string &id);

} // namespace sightglass::aisdk
