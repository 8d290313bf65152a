#include "core/protocols/langgraph/saved_thread.h"

#include "core/events/rules.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sightglass::langgraph {
namespace {

bool isState(const Json &value)
{
    return value["values"].exists() && value["next"].isArray();
}

bool isThread(const Json &value)
{
    return value["values"].exists() && value["thread_id"].isString() && value["status"].isString();
}

const std::string &threadIdIn(const Json &saved)
{
    for (const Json *holder : {&saved, &saved["checkpoint"], &saved["config"]["configurable"]}) {
        if ((*holder)["thread_id"].isString())
            return (*holder)["thread_id"].string();
    }
    return saved["metadata"]["thread_id"].string();
}

/// Python's library has tasks as named tuples, which JSON writes as lists.
Json withNamedTasks(Json state)
{
    constexpr auto fields = std::to_array({"id", "name", "path", "error", "interrupts", "state", "result"});
    Json tasks = Json::array();
    for (const Json &task : state["tasks"].items()) {
        Json named = task.isArray() ? Json::object() : task;
        for (size_t place = 0; task.isArray() && place < fields.size(); ++place)
            named.set(fields.at(place), task.at(place));
        tasks.append(std::move(named));
    }
    if (tasks != state["tasks"] && tasks.size() > 0)
        state.set("tasks", tasks);
    return state;
}

Json asState(const Json &value)
{
    if (isState(value))
        return withNamedTasks(value);
    Json tasks = Json::array();
    if (value["values"].exists()) {
        for (const auto &[task, interrupts] : value["interrupts"].members())
            tasks.append(Json::object({{"interrupts", interrupts}}));
        tasks.append(Json::object({{"error", value["error"]}}));
        Json state = value;
        state.set("tasks", tasks);
        state.set("values", value["values"].isNull() ? Json::object() : value["values"]);
        return state;
    }
    tasks.append(Json::object({{"interrupts", value["__interrupt__"]}}));
    return Json::object({{"values", value}, {"tasks", tasks}});
}

/// How the last run ended, as far as a thread's own status tells.
Json runStatusOf(const Json &saved)
{
    if (saved["status"].is("busy"))
        return "running";
    return saved["status"].is("error") ? "error" : Json();
}

} // namespace

bool SavedFile::canHold(const Json &value)
{
    const Json &messages = (value["values"].exists() ? value["values"] : value)["messages"];
    return isState(value) || isThread(value)
        || (!value["type"].exists() && std::ranges::any_of(messages.items(), isLangChainMessage));
}

std::optional<std::vector<SavedConversation>> SavedFile::threadsIn(const Json &value)
{
    if (!isThread(value))
        return std::nullopt;
    return std::vector<SavedConversation>{{threadIdIn(value), value}};
}

bool SavedFile::add(const Json &value)
{
    const Json state = asState(value);
    if (m_first.exists() && (!isState(value) || threadIdIn(state) != threadIdIn(m_first)))
        return false;
    if (!m_first.exists())
        m_first = state;
    m_history.addCheckpoints(Json::array({state}));
    return true;
}

void SavedFile::replayIn(RunModel &run, Rebuilder &rebuilder)
{
    const Json first = std::exchange(m_first, {});
    if (!first.exists())
        return;
    SavedHistory history = std::exchange(m_history, {});
    const Json state = history.newest() ? history.newest()->state : first;
    if (history.checkpointsIn("").size() < 2 || checkpointOf(state).empty())
        history = SavedHistory::ofState(state, Json::object({{"status", runStatusOf(state)}}));
    rebuilder.rebuild(threadIdIn(state), history, state);
    run.abort({ending::truncated, "The thread was saved while its run was still going.",
               std::string(rules::streamTruncated.id)});
}

} // namespace sightglass::langgraph
