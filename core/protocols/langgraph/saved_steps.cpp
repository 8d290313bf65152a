#include "core/protocols/langgraph/saved_steps.h"

#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/saved_pauses.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace sightglass::langgraph {
namespace {

/// With the id that Snapshots knows it by.
Json namedMessage(const Json &message, size_t place)
{
    Json plain = plainMessage(message);
    if (plain["id"].string().empty())
        plain.set("id", "message-" + std::to_string(place));
    return plain;
}

/// A message gets its id only when it is saved, so a task's result may have it without.
std::array<std::string, 3> marksOf(const Json &message)
{
    return {message["id"].string(), message["tool_call_id"].string(), plainTextOf(message["content"])};
}

/// The messages of a step, for each of its tasks.
std::vector<std::vector<Json>> shareOut(std::vector<Json> messages, const std::vector<Json> &results)
{
    StringMap<size_t> writers;
    for (size_t task = 0; results.size() > 1 && task < results.size(); ++task) {
        for (const Json &message : messagesWritten(results[task]["messages"])) {
            for (const std::string &mark : marksOf(message))
                writers.try_emplace(mark, task);
        }
    }
    writers.erase("");
    std::vector<std::vector<Json>> shares(results.size());
    for (Json &message : messages) {
        const auto marks = marksOf(message);
        const auto known =
            std::ranges::find_if(marks, [&](const auto &mark) { return writers.contains(mark); });
        shares.at(known == marks.end() ? 0 : writers[*known]).push_back(std::move(message));
    }
    return shares;
}

/// Follows one run through the checkpoints of the root graph, and of each subgraph in turn.
class RunWalk
{
public:
    RunWalk(const SavedRun &run, std::span<const SavedRun> laterTries, const SavedHistory &history)
        : m_run(run)
        , m_laterTries(laterTries)
        , m_history(history)
        , m_status(run.status())
    {
    }

    std::vector<Moment> moments()
    {
        walk(m_run.from, m_run.saved, {.since = m_run.startedAt, .until = m_run.endedAt});
        std::ranges::stable_sort(m_moments, {}, &Moment::at);
        return std::move(m_moments);
    }

private:
    /// A stretch of one graph's work.
    struct Scope {
        std::string prefix; ///< Of the names of its steps.
        int64_t since = 0;
        int64_t until = 0;
        bool isDone = false; ///< Otherwise the run ends in it.
    };
    /// The tasks of one checkpoint.
    struct Step {
        const SavedCheckpoint &before;
        const SavedCheckpoint *after; ///< Null if none was saved.
        bool isTakenUp; ///< An earlier run has been in it.
        Scope scope;
    };

    void walk(const SavedCheckpoint *from, std::span<const SavedCheckpoint *const> saved, Scope scope)
    {
        const SavedCheckpoint *before = from;
        for (const SavedCheckpoint *checkpoint : saved) {
            if (before && checkpoint->endsStep() && checkpoint->parentId == before->id)
                addStep(
                    {*before, checkpoint, before == from, {scope.prefix, scope.since, checkpoint->at, true}});
            if (scope.prefix.empty() && !checkpoint->awaitsInput())
                m_moments.push_back({checkpoint->at, checkpoint});
            before = checkpoint;
            scope.since = checkpoint->at;
        }
        const bool hasWorked = m_status != "success" || hasPaused(m_run, m_laterTries);
        if (before && (scope.isDone || hasWorked) && m_status != "pending")
            addStep({*before, nullptr, before == from, scope});
    }

    void walkSubgraph(const Json &task, Scope scope)
    {
        if (subgraphOf(task).empty() || !m_entered.insert(subgraphOf(task)).second)
            return;
        const std::vector<const SavedCheckpoint *> all = m_history.checkpointsIn(subgraphOf(task));
        const auto first = std::ranges::lower_bound(all, scope.since, {}, &SavedCheckpoint::at);
        const auto end = std::ranges::upper_bound(
            first, all.end(), scope.isDone ? scope.until : m_run.nextStartsAt - 1, {}, &SavedCheckpoint::at);
        scope.prefix += task["name"].string() + '/';
        walk(first == all.begin() ? nullptr : *std::prev(first), {first, end}, scope);
    }

    void addStep(const Step &step)
    {
        std::vector<Json> tasks;
        std::ranges::copy_if(step.before.tasks(), std::back_inserter(tasks),
                             [&](const Json &task) { return hasRun(task, step); });
        if (tasks.empty())
            return;
        // What follows belongs to the step that began last, so the first task, whose messages come first,
        // begins last.
        for (const Json &task : tasks | std::views::reverse)
            m_moments.push_back({step.scope.since, &step.before, startOf(task, step)});
        int64_t until = std::max(step.scope.since, step.scope.until);
        std::vector<Json> results;
        for (const Json &task : tasks) {
            walkSubgraph(task, step.scope);
            until = std::max(until, m_moments.back().at);
            results.push_back(resultOf(task, step));
        }

        const Json &values = step.before.state["values"];
        auto shares = shareOut(
            step.after ? messagesAdded(values, step.after->state["values"]) : std::vector<Json>(), results);
        for (size_t place = 0; place < tasks.size(); ++place) {
            Json end = endOf(tasks[place], results[place], step);
            if (!end.exists())
                continue;
            // No checkpoint holds what a task wrote beside one that has paused or failed.
            if (!step.after && end["result"].hasValue()) {
                shares[place] = messagesWritten(results[place]["messages"]);
                std::erase_if(shares[place], [](const Json &message) { return !message["id"].isString(); });
            }
            m_moments.push_back({until, &step.before, std::move(end), std::move(shares[place])});
        }
    }

    bool hasRun(const Json &task, const Step &step) const
    {
        if (task["name"].string().starts_with("__"))
            return false;
        // A graph can fail between its steps, as at its recursion limit.
        if (!step.scope.isDone && m_status == "error" && step.before.failure().empty())
            return false;
        // The others finished while those were waiting.
        const bool resumesPause = step.isTakenUp && !m_run.isFork && step.before.hasInterrupts();
        return !resumesPause || task["interrupts"].size() > 0 || task["error"].hasValue();
    }

    static Json startOf(const Json &task, const Step &step)
    {
        const std::string &name = task["name"].string();
        // A subgraph that is entered twice may give its tasks the same ids.
        return Json::object({{"name", name.empty() ? name : step.scope.prefix + name},
                             {"id", step.before.id + task["id"].string()}});
    }

    Json resultOf(const Json &task, const Step &step) const
    {
        // Releases before mid-2025 say it in the next checkpoint.
        if (step.after && step.after->state["metadata"]["writes"].isObject())
            return step.after->state["metadata"]["writes"][task["name"].string()];
        // A task keeps the result of the first branch that ran it.
        return step.isTakenUp && m_run.isFork ? Json() : task["result"];
    }

    /// Absent for a task that was still at work when the run ended.
    Json endOf(const Json &task, Json result, const Step &step) const
    {
        Json end = startOf(task, step);
        const bool hasError = !failureOfTask(task).empty();
        if (result.isObject())
            result.take("messages");
        if (step.scope.isDone) {
            // The graph has gone on after it, by a handler of errors.
            if (hasError && !step.isTakenUp && !result.hasValue())
                end.set("error", task["error"]);
        } else if (m_status == "error" && hasError) {
            end.set("error", errorOfThisTry(failureOfTask(task), m_laterTries));
            result = {};
        } else if (m_status == "success" && (task["interrupts"].size() > 0 || hasError)) {
            const Json interrupts = interruptsLeftBy(task, m_run, m_laterTries);
            end.set("interrupts", step.scope.prefix.empty() ? interrupts : Json());
            result = interrupts.size() > 0 ? Json() : result;
        } else if (m_status != "success" && (!result.hasValue() || !m_laterTries.empty())) {
            return {};
        }
        end.set("result", result.exists() ? result : nullptr);
        return end;
    }

    const SavedRun &m_run;
    std::span<const SavedRun> m_laterTries;
    const SavedHistory &m_history;
    std::string m_status;
    StringSet m_entered;
    std::vector<Moment> m_moments;
};

} // namespace

std::vector<Moment> momentsOf(const SavedRun &run, std::span<const SavedRun> laterTries,
                              const SavedHistory &history)
{
    return RunWalk(run, laterTries, history).moments();
}

std::vector<Json> messagesAdded(const Json &before, const Json &after)
{
    const auto earlier = before["messages"].items();
    const auto later = after["messages"].items();
    const size_t common = std::ranges::mismatch(earlier, later).in1 - earlier.begin();
    StringSet known;
    for (size_t place = common; place < earlier.size(); ++place)
        known.insert(namedMessage(earlier[place], place)["id"].string());
    std::vector<Json> added;
    for (size_t place = common; place < later.size(); ++place) {
        if (Json message = namedMessage(later[place], place); !known.contains(message["id"].string()))
            added.push_back(std::move(message));
    }
    return added;
}

} // namespace sightglass::langgraph
