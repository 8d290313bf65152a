#pragma once

#include "core/json/json.h"

namespace sightglass::langgraph {

/// What a run was asked for, on either protocol.
struct RunRequest {
    std::string key; ///< See Run::key.
    std::string threadId;
    /// As a RunRequested has it: `newMessages`, `tools`, `resume` or `answer`, and `parentRunId`.
    Json input = Json::object();
    std::string checkpoint; ///< The one to start from, if that is not the thread's last.
    bool readsState = false; ///< Whoever asked for it is sure to do so once it is over.

    bool hasNewMessages() const { return input["newMessages"].size() > 0; }
};

/// A run that is given an input and no message still begins a turn, for which a message stands. This is that
/// input, and is absent for any other message.
inline const Json &inputStoodForBy(const Json &message)
{
    return message["metadata"]["sightglass"]["input"];
}
Json messageStandingFor(const Json &input, const std::string &id);

/// Absent for a v3 command that starts no run. `waiting` are the thread's interrupts.
std::optional<RunRequest> requestInCommand(const Json &command, const std::vector<Json> &waiting,
                                           const std::string &key);
RunRequest requestInRunBody(const Json &body, const std::string &key);
RunRequest requestInIntent(const Json &intent, const std::string &key);

} // namespace sightglass::langgraph
