#pragma once

#include "core/json/string_map.h"
#include "core/protocols/a2a/parts.h"
#include "core/transformers/output.h"

namespace sightglass::a2a {

/// The function calls of one task, which are an ADK agent's tools and its questions.
class Calls
{
public:
    /// `prefix` makes the ids of messages differ from those of other tasks.
    Calls(Output &output, std::string prefix);

    void takeCall(const Part &part);
    void takeResult(const Json &response);

    /// The tool message for a response of the user's; absent if it answers a question.
    Json messageFor(const Json &response) const;
    /// The agent has got that response.
    void takeAnswer(const Json &response);
    /// The AG-UI interrupts for all that a pause of the task can be about.
    Json waiting() const;
    /// Reports the calls that were approved and have no result.
    void reportIgnored();

private:
    struct Call {
        Json function; ///< As the agent sent it.
        std::string resultId;
        bool hasResult = false;
    };

    void announce(Json function);
    bool isGated(std::string_view callId) const;
    std::string newId();

    Output &m_output;
    std::string m_prefix;
    size_t m_idCount = 0;
    StringMap<Call> m_calls;
    std::vector<std::string> m_nameless; ///< Calls that came without an id, and have no result.
    StringSet m_asked; ///< ADK sends a question as an artifact, and again in the status.
    std::vector<Json> m_questions;
    std::vector<std::string> m_longRunning;
    std::vector<std::string> m_approved;
};

} // namespace sightglass::a2a
