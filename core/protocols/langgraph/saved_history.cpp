#include "core/protocols/langgraph/saved_history.h"

#include "core/protocols/langgraph/wire.h"

#include <QDateTime>

#include <algorithm>
#include <utility>

namespace sightglass::langgraph {
namespace {

int64_t timeIn(const Json &text)
{
    const QDateTime time = QDateTime::fromString(QString::fromStdString(text.string()), Qt::ISODateWithMs);
    return time.isValid() ? std::max<qint64>(0, time.toMSecsSinceEpoch()) : 0;
}

int64_t creationOf(const Json &record)
{
    return timeIn(record["created_at"]);
}

/// `records` are oldest first.
std::string makerOf(const SavedCheckpoint &checkpoint, const std::vector<Json> &records)
{
    // Python copies an edit's metadata from its parent.
    if (checkpoint.source() == "update")
        return {};
    if (const Json &named = checkpoint.state["metadata"]["run_id"]; named.isString())
        return named.string();
    const auto later = std::ranges::upper_bound(records, checkpoint.at, {}, creationOf);
    return later == records.begin() ? "" : (*std::prev(later))["run_id"].string();
}

bool continuesRun(const SavedCheckpoint &checkpoint, const std::string &maker, const SavedRun &run)
{
    const SavedCheckpoint &before = *run.last();
    if (checkpoint.parentId != before.id || !checkpoint.endsStep() || run.isEdit() || before.hasInterrupts())
        return false;
    return maker.empty() || run.id.empty() ? before.failure().empty() : maker == run.id;
}

/// A run may wait in a queue, so its end tells its place better than its creation does.
int64_t placeOf(const SavedRun &run)
{
    if (!run.saved.empty())
        return run.saved.front()->at;
    return isUnderWay(run.record) ? std::numeric_limits<int64_t>::max()
                                  : std::max(creationOf(run.record), timeIn(run.record["updated_at"]));
}

const std::string &checkpointAskedIn(const Json &record)
{
    return record["kwargs"]["config"]["configurable"]["checkpoint_id"].string();
}

void setTimes(SavedRun &run, SavedRun *previous)
{
    const int64_t firstSaved = run.saved.empty() ? 0 : run.saved.front()->at;
    run.startedAt = creationOf(run.record) > 0 ? creationOf(run.record) : firstSaved;
    if (previous)
        run.startedAt = std::max(run.startedAt, previous->endedAt);
    if (firstSaved > 0)
        run.startedAt = std::min(run.startedAt, firstSaved);
    run.endedAt = std::max({run.startedAt, run.saved.empty() ? 0 : run.saved.back()->at,
                            isUnderWay(run.record) ? 0 : timeIn(run.record["updated_at"])});
    if (previous)
        previous->nextStartsAt = run.startedAt;
}

} // namespace

bool SavedCheckpoint::hasInterrupts() const
{
    return std::ranges::any_of(tasks(), [](const Json &task) { return task["interrupts"].size() > 0; });
}

std::string SavedCheckpoint::failure() const
{
    for (const Json &task : tasks()) {
        if (std::string words = failureOfTask(task); !words.empty())
            return words;
    }
    return {};
}

std::string SavedRun::status() const
{
    if (record["status"].isString())
        return record["status"].string();
    return last() && !isEdit() && !last()->failure().empty() ? "error" : "success";
}

SavedHistory SavedHistory::ofState(Json state, const Json &newestRun)
{
    // Whichever run made the checkpoint, it is the newest that tells how the thread stands.
    Json record = newestRun.isObject() ? newestRun : Json::object();
    if (!record["run_id"].isString())
        record.set("run_id", state["metadata"]["run_id"].string());
    state.set("metadata", Json::object({{"run_id", record["run_id"]}, {"step", state["metadata"]["step"]}}));
    SavedHistory history;
    for (const Json &task : state["tasks"].items())
        history.addCheckpoints(Json::array({task["state"]}));
    const Json place = checkpointEventOf(state);
    history.m_graphs[""][{}] = {state, place["id"].string(), place["parent_id"].string(),
                                timeIn(either(state, "created_at", "createdAt"))};
    history.m_isOnlyState = true;
    history.setRuns(Json::array({record}));
    return history;
}

void SavedHistory::addCheckpoints(const Json &states)
{
    for (const Json &state : states.items()) {
        if (!state["next"].isArray())
            continue;
        const Json place = checkpointEventOf(state);
        const Json &time = either(state, "created_at", "createdAt");
        const SavedCheckpoint checkpoint{state, place["id"].string(), place["parent_id"].string(),
                                         timeIn(time)};
        const int64_t step = place["step"].toInteger().value_or(0);
        m_graphs[namespaceOf(state)].try_emplace({checkpoint.at, step, checkpoint.id, time.string()},
                                                 checkpoint);
        for (const Json &task : checkpoint.tasks())
            addCheckpoints(Json::array({task["state"]}));
    }
}

const SavedCheckpoint *SavedHistory::newest() const
{
    const auto *root = lookUp(m_graphs, "");
    return root ? &root->rbegin()->second : nullptr;
}

std::vector<const SavedCheckpoint *> SavedHistory::checkpointsIn(std::string_view graph) const
{
    std::vector<const SavedCheckpoint *> checkpoints;
    if (const auto *held = lookUp(m_graphs, graph)) {
        for (const auto &[order, checkpoint] : *held)
            checkpoints.push_back(&checkpoint);
    }
    return checkpoints;
}

std::vector<SavedRun> SavedHistory::runsThatSaved(const std::vector<Json> &records) const
{
    std::vector<SavedRun> runs;
    for (const SavedCheckpoint *checkpoint : checkpointsIn("")) {
        const std::string maker = makerOf(*checkpoint, records);
        if (runs.empty() || !continuesRun(*checkpoint, maker, runs.back()))
            runs.push_back({.id = maker});
        runs.back().saved.push_back(checkpoint);
    }
    return runs;
}

std::vector<SavedRun> SavedHistory::runs() const
{
    std::vector<Json> records(m_records.items().begin(), m_records.items().end());
    std::ranges::stable_sort(records, {}, [](const Json &record) { return record["created_at"].string(); });
    std::vector<SavedRun> runs = runsThatSaved(records);
    // A run that the server has tried twice has its record for the last try.
    StringMap<size_t> placesById;
    for (size_t place = 0; place < runs.size(); ++place)
        placesById[runs[place].id] = place;
    const int64_t earliest = !runs.empty() && runs.front().lacksPast() ? placeOf(runs.front()) : 0;
    for (const Json &record : records) {
        const SavedRun unsaved{.id = record["run_id"].string(), .record = record};
        if (const size_t *place = lookUp(placesById, unsaved.id))
            runs[*place].record = record;
        else if (placeOf(unsaved) >= earliest)
            runs.push_back(unsaved);
    }
    std::ranges::stable_sort(runs, {}, placeOf);

    StringMap<const SavedCheckpoint *> byId;
    const SavedCheckpoint *head = nullptr;
    SavedRun *previous = nullptr;
    for (SavedRun &run : runs) {
        const std::string &parent =
            run.saved.empty() ? checkpointAskedIn(run.record) : run.saved.front()->parentId;
        if (run.saved.empty() && run.record["kwargs"]["input"].hasValue()) {
            run.from = nullptr;
        } else {
            const auto *found = lookUp(byId, parent);
            run.from = found ? *found : run.saved.empty() ? head : nullptr;
            run.isFork = run.from != head;
        }
        for (const SavedCheckpoint *checkpoint : run.saved) {
            byId[checkpoint->id] = checkpoint;
            head = checkpoint;
        }
        setTimes(run, std::exchange(previous, &run));
    }
    if (previous)
        previous->error = m_lastError;
    return runs;
}

} // namespace sightglass::langgraph
