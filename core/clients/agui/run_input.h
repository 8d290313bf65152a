#pragma once

#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/replay/summary.h"

// The RunAgentInput for each command, or why the protocol forbids sending it. Each has a new run id.
// `now` is in Unix milliseconds.
namespace sightglass::agui {

Result<Json> inputForMessage(const History &history, const QList<ClientTool> &tools,
                             const UserMessage &message);
Result<Json> inputForAnswers(const History &history, const QList<ClientTool> &tools,
                             const std::vector<Answer> &answers, double now);
Result<Json> inputForRetry(const History &history, const QList<ClientTool> &tools, double now);

} // namespace sightglass::agui
