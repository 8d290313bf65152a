#pragma once

#include "core/json/string_map.h"
#include "core/protocols/adk/lanes.h"

namespace sightglass::adk {

/// A session's function calls: those to tools with their results, and those that wait for the user.
class Calls
{
public:
    /// What the user has yet to answer.
    struct Pending {
        std::vector<Json> questions;
        StringSet questionIds;
        std::vector<std::string> longRunning;
    };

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
    /// Shows the calls that were previewed, and never came whole.
    void endRun();
    void noteLongRunning(const Json &ids);
    /// The agent has got a `functionResponse` of the user's.
    void takeAnswer(const Json &response);
    /// How such a response to a tool's call stands in the history.
    Json messageFor(const Json &response) const;

    const Pending &pending() const { return m_pending; }
    void rewindTo(const Pending &pending) { m_pending = pending; }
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
        bool cameWhole = false; ///< Rather than as a preview, or inside a result or a question.
        Json arguments;
    };
    struct Preview {
        Json call;
        Json lane; ///< The author and the branch of its event.
    };

    void takeQuestion(Json call);
    void notePreview(const Json &call, const Json &event);
    void announce(const Json &call, const Json &signature = {});
    std::string idOfResult(const Json &response);
    bool isGated(std::string_view callId) const;

    Output &m_output;
    Lanes &m_lanes;
    StringMap<Call> m_calls;
    std::vector<std::string> m_nameless; ///< Calls that came without an id of their own, and have no result.
    std::vector<Preview> m_previews;
    Pending m_pending;
    size_t m_turn = 0;
};

} // namespace sightglass::adk
