#pragma once

#include "core/clients/user_message.h"
#include "core/transcript/summary.h"

// The body for each command, or why it must not be sent. `now` is in Unix milliseconds.
namespace sightglass::aisdk {

Result<Json> bodyForMessage(const History &history, const UserMessage &message);
Result<Json> bodyForAnswers(const History &history, const std::vector<Answer> &answers, double now);
Result<Json> bodyForRetry(const History &history);
Result<Json> bodyForRestart(const History &history, const TurnStart &turn, const Json &message);

} // namespace sightglass::aisdk
