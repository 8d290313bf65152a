#pragma once

#include "core/json/string_map.h"
#include "core/protocols/langgraph/run_request.h"

namespace sightglass::langgraph {

/// Works out which run a fork continues, from the checkpoints that each run has made.
class Lineage
{
public:
    /// The beginning of a turn, of which a fork is another attempt.
    struct Turn {
        Json message;
        std::string parentRun;
    };

    /// Returns the key of the new run's parent if that is not the run before it; empty for none at all.
    std::optional<std::string> beginRun(const RunRequest &request);
    void noteRunId(const std::string &id) { m_ids.insert(m_idsByKey[m_run] = id); }
    bool knowsRun(std::string_view id) const { return m_ids.contains(id); }
    /// Returns false for one that the run has already reported.
    bool noteCheckpoint(const std::string &id, const std::string &parentId);

    const std::string &lastCheckpoint() const { return m_lastCheckpoint; }
    bool hasCheckpoints() const { return !m_runsBefore.empty(); }
    /// Null for a checkpoint that no run has reported.
    const Turn *turnAt(std::string_view checkpoint) const { return lookUp(m_turns, checkpoint); }

    /// The server's id for the parent of the current run; empty if there is none.
    std::string parentRunId() const;

private:
    StringMap<std::string> m_runsBefore; ///< For each checkpoint, the last run that lies wholly before it.
    StringMap<Turn> m_turns; ///< By checkpoint.
    Turn m_turn;
    StringMap<std::string> m_idsByKey;
    StringSet m_ids;
    std::string m_run;
    std::string m_parent;
    std::string m_lastCheckpoint; ///< Of the current run.
};

} // namespace sightglass::langgraph
