#pragma once

#include "core/clients/checked_answer.h"
#include "core/protocols/a2a/client/agent_card.h"
#include "core/protocols/a2a/run_model.h"

// What an agent is sent. A Turn holds its message as 1.0 spells it, and only a request is in the endpoint's
// terms.
namespace sightglass::a2a {

/// For the user's AG-UI message.
Json messageFor(const Json &usersMessage);
/// The turn that gives those answers. One that only dismisses a question in words has no message.
Turn turnFor(const std::vector<CheckedAnswer> &answers);

/// `metadata` goes beside the message, unless it is empty.
HttpRequest sendRequest(const Endpoint &endpoint, const Turn &turn, const Json &metadata);
HttpRequest taskRequest(const Endpoint &endpoint, Operation operation, const std::string &taskId);

} // namespace sightglass::a2a
