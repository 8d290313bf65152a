#pragma once

#include "core/transformers/output.h"

#include <map>

namespace sightglass::adk {

/// Who is speaking, and what each has said that is not yet settled. A lane is an author on a branch. It is
/// a step while it has the floor, and a subagent if it works beside others.
///
/// Text is intermediate if the model call that wrote it also calls a tool, which is known only later. So it
/// goes out at once, and extension::TextStanding follows.
class Lanes
{
public:
    enum class Voice { Text, Thought };

    explicit Lanes(Output &output)
        : m_output(output)
    {
    }

    /// Ids are made from `runId`. Unless it `resumes` the run before, that one's loose ends are forgotten.
    void beginRun(const std::string &runId, bool resumes);
    void endRun(Closing closing);

    /// The calls from here to endEvent() are about this event's lane.
    void beginEvent(const Json &event);
    void endEvent(const Json &event);

    /// For a stored event, whose work lies before its stamp. A step that it begins does so at the time of the
    /// events that went before.
    void holdEventTime(int64_t at) { m_eventTime = at; }
    void reachEventTime();
    /// The lane's step is then one that has failed, unless the lane speaks again.
    void fail(const Json &event, std::string error);

    void append(Voice voice, const std::string &delta);
    /// Takes the place of what was appended, and closes it. Returns the id of its message.
    std::string complete(Voice voice, const std::string &text);
    bool isOpen(Voice voice) const { return !m_lane->speech(voice).id.empty(); }

    /// Gives the lane a step or a subagent for a new row to lie in, and returns the `subagentRunId`, if any.
    Json enter();
    /// The same, without entering.
    const Json &owner() const { return m_lane->owner; }
    /// The message that the lane's calls belong to.
    const std::string &holderOfCalls();
    std::string newId();
    /// The event's own, or else the one that its author is working on: a thrown error names none.
    std::string branchOf(const Json &event) const;

private:
    struct Speech {
        std::string id; ///< Empty unless partial text awaits its whole.
        std::string text;
        Json owner;
        bool isStreaming = false; ///< Its start has been sent, and its end has not.
        bool isOverdue = false; ///< A result has come since, so no more of it will, except as a whole.
    };
    struct Lane {
        enum class Scope { None, Step, Subagent };

        std::string author;
        std::string branch;
        Scope scope = Scope::None;
        Json owner;
        Speech text;
        Speech thought;
        std::vector<std::string> undecided;
        std::string holder;
        std::string error;

        Speech &speech(Voice voice) { return voice == Voice::Text ? text : thought; }
    };

    void beginScope();
    void startStreaming(Voice voice);
    void stopStreaming(Lane &lane, Voice voice, Closing closing);
    void breakOff(Lane &lane);
    void leave(Lane &lane, Closing closing);
    void decide(Lane &lane, Standing standing);

    Output &m_output;
    std::map<std::pair<std::string, std::string>, Lane> m_lanes;
    Lane *m_lane = nullptr;
    std::string m_runId;
    size_t m_idCount = 0;
    std::optional<int64_t> m_eventTime;
};

} // namespace sightglass::adk
