#pragma once

#include "core/protocols/adk/session.h"

namespace sightglass::adk {

/// Gives a journal's runs their beginnings and endings, for which ADK has no events. A run is a response
/// to `/run_sse`, or a stretch of a saved session from one turn of the user's to the next.
class RunModel
{
public:
    explicit RunModel(Checker &checker)
        : m_output(checker)
    {
    }

    bool isOpen() const { return m_phase != Phase::Idle; }
    /// For a Turn that has no message of AG-UI's yet.
    std::string nextMessageId() const { return idOfRun(m_runCount + 1) + "-user"; }

    /// `sessionId` is empty if the server has yet to name it.
    void request(const std::string &sessionId, Turn turn);
    void nameSession(const std::string &sessionId);
    void start();
    /// Starts a run if none is open.
    void take(const Json &given);
    void takeUnknown(const Json &frame);
    /// The response has ended cleanly.
    void finish();
    void fail(const std::string &message);
    void abort(const ResponseEnd &end);
    /// The server no longer has the session, so nothing in it can be answered.
    void abortAsLost(const ResponseEnd &end);

    /// A sentence on what becomes of a run whose client has gone.
    std::string afterHangUp() const;

    void holdState(const Json &session);
    /// Sends events for all in a saved session that follows what the journal has of it. One that `isWanted`
    /// makes a run even if it is empty.
    void catchUp(const Json &session, bool isWanted);
    void refuseLoad(const std::string &sessionId, const ResponseEnd &end);

private:
    enum class Phase { Idle, Requested, Started };
    /// What a rewind can go back to.
    struct Point {
        std::string lastRun;
        Calls::Pending pending;
    };
    struct Record {
        explicit Record(Output &output)
            : session(output)
        {
        }

        Session session;
        std::string lastRun;
        std::optional<Turn> unconfirmed; ///< The last turn, until an event that is stored has followed it.
        bool mayHaveMore = false;
        StringMap<Point> beforeInvocation;
        std::optional<Point> beforeTurn; ///< Until an event has named the turn's invocation.
        bool isRewound = false; ///< No run has gone on from there yet.
    };

    static std::string idOfRun(size_t number) { return "run-" + std::to_string(number); }
    Record &record() { return recordOf(m_sessionId); }
    Record &recordOf(const std::string &sessionId)
    {
        return m_records.try_emplace(sessionId, m_output).first->second;
    }
    void stamp(const Json &event);
    void beginBranches(std::span<const Json> events);
    void noteInvocation(const Json &event);
    void rewind(const Json &event);
    void endWithError(extension::Failure failure);
    void announceWaiting(const Json &interrupts);
    void close(const ResponseEnd &end);
    void endSavedRun(std::span<const Json> events);

    Output m_output;
    StringMap<Record> m_records;
    std::string m_sessionId;
    Turn m_turn;
    Phase m_phase = Phase::Idle;
    size_t m_runCount = 0;
    bool m_readsSaved = false; ///< The events that come are those of a stored session.
    std::optional<bool> m_stampsComeFirst; ///< Of this run: a model's event has the time when it was called.
    bool m_isPython = false; ///< As far as the server has shown.
};

} // namespace sightglass::adk
