#pragma once

#include "core/json/string_map.h"
#include "core/transformers/adk/lanes.h"

namespace sightglass::adk {

/// A session's function calls: those to tools with their results, and those that wait for the user.
class Calls
{
public:
    Calls(Output &output, Lanes &lanes)
        : m_output(output)
        , m_lanes(lanes)
    {
    }

    /// The user has said something new, and so given up on results that were still to come.
    void beginTurn();
    /// `event` is the one that has the part.
    void takeCall(const Json &part, const Json &event);
    void takeResult(const Json &response, const Json &event);
    void noteLongRunning(const Json &ids);
    /// The agent has got a `functionResponse` of the user's.
    void takeAnswer(const Json &response);
    /// How such a response to a tool's call stands in the history.
    Json messageFor(const Json &response) const;

    /// The interrupts that a run which ends now leaves.
    Json waiting() const;
    /// The ids of the long-running calls that have a result for now.
    Json withInterimResults() const;

private:
    struct Call {
        std::string name;
        std::string resultId;
        size_t turn = 0;
        bool hasResult = false;
    };

    void announce(const Json &call, const Json &signature);
    std::string idOfResult(const Json &response);
    bool isGated(std::string_view callId) const;

    Output &m_output;
    Lanes &m_lanes;
    StringMap<Call> m_calls;
    std::vector<std::string> m_nameless; ///< Calls that came without an id, and still have no result.
    std::vector<std::string> m_longRunning; ///< Those that the user has not answered.
    std::vector<Json> m_questions;
    StringSet m_asked;
    size_t m_turn = 0;
};

} // namespace sightglass::adk
