#pragma once

#include "core/json/json.h"

// Google's agent framework asks the user by calling functions of its own, whichever protocol carries them.
// A call is `{id, name, args}`, and a response `{id, name, response}`.
namespace sightglass {

inline constexpr std::string_view confirmationRequest = "adk_request_confirmation";

/// Whether a call of that name is the framework's question to the user, and no tool's.
bool isAskingCall(std::string_view name);
/// The AG-UI interrupt for such a call.
Json interruptForCall(const Json &call);
/// The interrupt that asks for the result of a long-running call.
Json interruptForResult(const std::string &callId);
/// The call that a confirmation is about; absent for any other question.
Json gatedCallOf(const Json &call);

/// The AG-UI message for the result in a response.
Json toolMessageFor(const Json &response, const std::string &messageId);
/// Whether a tool's result is how the framework reports that the tool threw, or was rejected.
bool isFailedResult(const Json &result);
/// Whether it is what Python puts in the place of a result that awaits confirmation.
bool awaitsConfirmation(const Json &result);

} // namespace sightglass
