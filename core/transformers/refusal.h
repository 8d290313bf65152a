#pragma once

#include "core/events/checker.h"

namespace sightglass {

/// As much of a response's body as is kept for explaining it.
inline constexpr size_t longestRefusalBody = size_t{64} << 10;

/// As in "HTTP 429".
std::string codeOfStatus(int status);
/// Says in one sentence why a response was no event stream, in the server's own words if it had any.
ResponseEnd describeRefusal(int status, std::string_view body);

void reportFrameTooLarge(Checker &checker);

/// The message in an error as frameworks shape it; empty if there is none.
std::string errorMessageIn(const Json &error);

} // namespace sightglass
