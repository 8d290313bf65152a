#pragma once

#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/transcript/summary.h"

// The RunAgentInput for each command, or why the protocol forbids sending it. Each has a new run id.
// `now` is in Unix milliseconds.
namespace sightglass::agui {

Result<Json> inputForMessage(const History &history, const Connection &connection,
                             const UserMessage &message);
/// For a surface that came as an activity: a run with no new message.
Result<Json> inputForAction(const History &history, const Connection &connection, const Json &payload);
Result<Json> inputForRestart(const History &history, const Connection &connection, const TurnStart &turn,
                             const Json &message);
Result<Json> inputForAnswers(const History &history, const Connection &connection,
                             const std::vector<Answer> &answers, double now);
Result<Json> inputForRetry(const History &history, const Connection &connection, double now);

} // namespace sightglass::agui
