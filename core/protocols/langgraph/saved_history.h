#pragma once

#include "core/json/json.h"
#include "core/json/string_map.h"

#include <limits>
#include <map>
#include <tuple>

namespace sightglass::langgraph {

/// A state that a graph has saved. Its `tasks` are the step that follows it, with what became of them.
struct SavedCheckpoint {
    Json state;
    std::string id;
    std::string parentId;
    int64_t at = 0; ///< Unix milliseconds; 0 if unknown, as are the times below.

    std::span<const Json> tasks() const { return state["tasks"].items(); }
    const std::string &source() const { return state["metadata"]["source"].string(); }
    /// Its parent's tasks have made it, and not an input, an edit or a fork.
    bool endsStep() const { return source() == "loop" || source().empty(); }
    /// It has been given an input, which only the next one holds.
    bool awaitsInput() const { return state["next"].at(0).is("__start__"); }
    bool hasInterrupts() const;
    /// The error of its first task that has failed.
    std::string failure() const;
};

/// A run of the root graph, or an edit of its state.
struct SavedRun {
    std::string id;
    Json record; ///< As the server lists it; absent in a file.
    const SavedCheckpoint *from = nullptr; ///< The one that it went on from, if that is held.
    std::vector<const SavedCheckpoint *> saved; ///< None, if it ended in the step where it began.
    std::string error; ///< If the server has it apart from the checkpoints.
    bool isFork = false; ///< It did not go on from where the run before it had ended.
    int64_t startedAt = 0;
    int64_t endedAt = 0;
    int64_t nextStartsAt = std::numeric_limits<int64_t>::max();

    /// Where it stood when it ended.
    const SavedCheckpoint *last() const { return saved.empty() ? from : saved.back(); }
    /// It goes on from a checkpoint that is not held.
    bool lacksPast() const { return !from && !saved.empty() && !saved.front()->parentId.empty(); }
    bool isEdit() const { return !saved.empty() && saved.front()->source() == "update"; }
    /// It took up the tasks that the run before it had left.
    bool resumes() const { return from && !isFork && (saved.empty() || saved.front()->endsStep()); }
    /// The server's word, or else what its last checkpoint shows.
    std::string status() const;
};

/// What has been read of a thread's checkpoints and runs, in any order.
class SavedHistory
{
public:
    /// For a thread of which only the state is known, and perhaps the record of its newest run.
    static SavedHistory ofState(Json state, const Json &newestRun);

    void addCheckpoints(const Json &states);
    void setRuns(const Json &records) { m_records = records; }
    /// Of the newest run. The Python server keeps it even if no task has failed.
    void setLastError(std::string error) { m_lastError = std::move(error); }

    bool isOnlyState() const { return m_isOnlyState; }
    /// Of the root graph; null if there is none.
    const SavedCheckpoint *newest() const;
    /// Those of one namespace, oldest first.
    std::vector<const SavedCheckpoint *> checkpointsIn(std::string_view graph) const;
    /// Oldest first. They point into this history.
    std::vector<SavedRun> runs() const;

private:
    /// The time, and for the checkpoints of one millisecond the step and the id, which grows with time.
    using Order = std::tuple<int64_t, int64_t, std::string, std::string>;

    std::vector<SavedRun> runsThatSaved(const std::vector<Json> &records) const;

    StringMap<std::map<Order, SavedCheckpoint>> m_graphs;
    Json m_records;
    std::string m_lastError;
    bool m_isOnlyState = false;
};

} // namespace sightglass::langgraph
