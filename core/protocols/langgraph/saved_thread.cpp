#include "core/protocols/langgraph/saved_thread.h"

#include "core/events/rules.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>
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

Json asState(const Json &value)
{
    if (isState(value))
        return value;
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

void replaySavedThread(RunModel &run, const std::string &threadId, const Json &state, const Json &newestRun)
{
    run.snapshots().setValues(state["values"]);
    const std::span<const Json> messages = run.snapshots().saved();
    auto first = messages.begin();
    for (size_t number = 1;; ++number) {
        const auto next = std::find_if(first == messages.end() ? first : std::next(first), messages.end(),
                                       [](const Json &message) { return message["role"].is("user"); });
        run.request({.key = "saved-" + std::to_string(number),
                     .threadId = threadId,
                     .input = Json::object({{"newMessages", Json::array({first, next})}})});
        first = next;
        if (first == messages.end())
            break;
        run.start({});
        run.finish(RunModel::Ending::Completed);
    }
    run.start(newestRun["run_id"].string());
    run.snapshots().forgetUnsaved();
    run.finishWithState(state, newestRun["status"]);
}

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

// A history lists the newest first, but people sort it.
bool SavedFile::add(const Json &value)
{
    if (m_newest.exists() && (!isState(value) || threadIdIn(value) != threadIdIn(m_newest)))
        return false;
    if (!m_newest.exists() || value["created_at"].string() > m_newest["created_at"].string())
        m_newest = asState(value);
    return true;
}

void SavedFile::replayIn(RunModel &run)
{
    const Json state = std::exchange(m_newest, {});
    if (!state.exists())
        return;
    replaySavedThread(
        run, threadIdIn(state), state,
        Json::object({{"run_id", state["metadata"]["run_id"]}, {"status", runStatusOf(state)}}));
    if (run.phase() != RunModel::Phase::Running)
        return;
    run.takeValues({}, state["values"]);
    run.abort({ending::truncated, "The thread was saved while its run was still going.",
               std::string(rules::streamTruncated.id)});
}

} // namespace sightglass::langgraph
