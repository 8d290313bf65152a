#include "core/protocols/langgraph/client/run_planner.h"

#include "core/clients/routes.h"
#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/protocols/langgraph/client/graph_input.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

constexpr size_t checkpointsPerPage = 20;

bool holds(const Json &state, const Json &messageId)
{
    return std::ranges::any_of(state["values"]["messages"].items(),
                               [&](const Json &message) { return message["id"] == messageId; });
}

/// All of them if there is no such message.
std::vector<Json> messagesBefore(const History &history, const Json &messageId)
{
    const auto all = history.messages.items();
    return {all.begin(),
            std::ranges::find_if(all, [&](const Json &each) { return each["id"] == messageId; })};
}

const Json &valueAskedIn(const History &history, const std::string &interruptId)
{
    static const Json none;
    const auto found = std::ranges::find(history.questions, interruptId, &Question::id);
    return found == history.questions.end() ? none : found->interrupt["metadata"]["langgraph"]["raw"];
}

ResponseEnd refusal(std::string sentence)
{
    return {ending::refused, std::move(sentence)};
}

} // namespace

void RunPlanner::plan(History history, Json intent)
{
    m_history = std::move(history);
    m_intent = std::move(intent);
    m_plan = {};
    m_checkpoints.clear();
    if (m_history.threadId.empty())
        return createThread();
    m_server.ask(m_server.request({"state"}), [this](const Reply &reply) {
        if (reply.isNotFound())
            createThread();
        else if (const Json state = reply.json(); reply.isOk() && state.isObject())
            planBy(state);
        else
            emit failed(reply.failure());
    });
}

void RunPlanner::createThread()
{
    const Json &first =
        m_history.turns.empty() ? m_intent["newMessages"].at(0) : m_history.turns.front().message;
    const Json metadata = Json::object({{"title", abbreviated(textOf(first["content"]), longestTitle)}});
    const Json body = Json::object(
        {{"thread_id", m_server.threadId()}, {"if_exists", "do_nothing"}, {"metadata", metadata}});
    m_server.ask(requestFor(m_server.connection().url, {"threads"}, body), [this](const Reply &reply) {
        if (reply.isOk() && reply.json()["thread_id"].exists())
            planBy({});
        else
            emit failed(reply.failure());
    });
}

void RunPlanner::planBy(const Json &state)
{
    m_threadIsEmpty = checkpointOf(state).empty();
    m_plan.threadIsPaused = std::ranges::any_of(
        state["tasks"].items(), [](const Json &task) { return task["interrupts"].size() > 0; });
    if (m_intent["resume"].exists())
        return planAnswers(state);
    if (m_intent["checkpoint"].isString())
        return planFrom(m_intent["checkpoint"].string());
    if (m_intent["restart"].isString())
        return planRestart();

    // A run can fail before it has saved its input.
    if (m_intent["continues"].isTrue() && holds(state, m_intent["newMessages"].at(0)["id"]))
        m_intent.take("newMessages");
    const bool goesOn = newMessages().empty();
    if (m_threadIsEmpty || (m_history.agentIsElsewhere && !goesOn))
        return planAfter(m_history.checkpoint,
                         messagesBefore(m_history, m_intent["newMessages"].at(0)["id"]));
    if (m_history.agentIsElsewhere)
        return planFrom(m_history.checkpoint);
    if (!goesOn && !pendingInterruptsIn(state).empty())
        return emit failed(refusal(formatMessage(QObject::tr(
                               "The message was not sent, because the agent is waiting for an answer."))),
                           true);
    if (!goesOn)
        m_plan.input = graphInputFor(m_server.connection(), newMessages());
    conclude();
}

void RunPlanner::planAnswers(const Json &state)
{
    const std::vector<Json> pending = pendingInterruptsIn(state);
    for (const Json &entry : m_intent["resume"].items()) {
        const std::string &id = entry["interruptId"].string();
        const bool hasId = !id.starts_with(mintedIdPrefix);
        if (m_threadIsEmpty)
            return emit failed(refusal(
                formatMessage(QObject::tr("The answer was not sent, because the server no longer has this "
                                          "thread. Regenerate the turn to be asked again."))));
        // Python gives all the questions of one node the same id.
        const Json &asked = valueAskedIn(m_history, id);
        if (std::ranges::none_of(pending, [&](const Json &each) {
                return (!hasId || each["id"].is(id)) && (!asked.hasValue() || each["value"] == asked);
            }))
            return emit failed(refusal(formatMessage(QObject::tr(
                                   "The answer was not sent, because the agent is no longer waiting "
                                   "for it. Someone else may have answered."))),
                               true);
        // A graph has no word for a dismissal, and is given null.
        const Json payload = entry["payload"].exists() ? entry["payload"] : nullptr;
        if (hasId)
            m_plan.resume.set(id, payload);
        else
            m_plan.resume = payload;
    }
    if (!newMessages().empty())
        m_plan.update = Json::object({{"messages", toLangChain(newMessages())}});
    conclude();
}

void RunPlanner::planRestart()
{
    const Json &messageId = m_intent["restart"];
    std::vector<Json> earlier = messagesBefore(m_history, messageId);
    if (m_threadIsEmpty)
        return planAfter({}, std::move(earlier));
    search(messageId.string(), {}, [this, messageId, earlier] {
        const std::string *holder = firstHolder();
        // The server never got the message, or keeps none.
        if (!holder)
            return planAfter(m_intent["checkpointBefore"].string(), earlier);
        m_plan.checkpoint = *holder;
        if (m_intent["newMessages"].at(0)["id"] != messageId) {
            // A checkpoint for input still has the old message to deliver, so the one before it is better.
            m_plan.checkpoint = m_checkpoints.at(*holder).parent;
            if (const Checkpoint &before = m_checkpoints.at(m_plan.checkpoint);
                before.isInput && !before.parent.empty())
                m_plan.checkpoint = before.parent;
            m_plan.input = graphInputFor(m_server.connection(), newMessages());
        }
        conclude();
    });
}

void RunPlanner::search(const std::string &messageId, const std::string &before,
                        const std::function<void()> &done)
{
    m_server.askForHistory(checkpointsPerPage, before, [this, messageId, done](const Reply &reply) {
        const Json page = reply.json();
        if (!reply.isOk() || !page.isArray())
            return emit failed(reply.failure());
        const size_t known = m_checkpoints.size();
        for (const Json &state : page.items()) {
            m_oldestCheckpoint = checkpointOf(state);
            m_checkpoints[m_oldestCheckpoint] = {state["parent_checkpoint"]["checkpoint_id"].string(),
                                                 holds(state, messageId),
                                                 state["metadata"]["source"].is("input")};
        }
        if (firstHolder() || m_checkpoints.size() - known < checkpointsPerPage)
            done();
        else
            search(messageId, m_oldestCheckpoint, done);
    });
}

const std::string *RunPlanner::firstHolder() const
{
    for (const auto &[id, checkpoint] : m_checkpoints) {
        const Checkpoint *parent = lookUp(m_checkpoints, checkpoint.parent);
        if (checkpoint.holdsMessage && parent && !parent->holdsMessage)
            return &id;
    }
    return nullptr;
}

void RunPlanner::planAfter(const std::string &checkpoint, std::vector<Json> earlier)
{
    if (!checkpoint.empty() && !m_threadIsEmpty) {
        m_plan.input = graphInputFor(m_server.connection(), newMessages());
        return planFrom(checkpoint);
    }
    earlier.insert(earlier.end(), newMessages().begin(), newMessages().end());
    m_plan.input = graphInputFor(m_server.connection(), earlier);
    if (m_threadIsEmpty)
        return conclude();
    m_checkpoints.clear();
    search({}, {}, [this] {
        m_plan.checkpoint = m_oldestCheckpoint;
        conclude();
    });
}

void RunPlanner::planFrom(const std::string &checkpoint)
{
    m_server.ask(m_server.request({"state", checkpoint}), [this, checkpoint](const Reply &reply) {
        if (!reply.isOk() && !reply.isNotFound())
            return emit failed(reply.failure());
        // For an unknown id the server makes up an empty state, which has no time.
        if (!reply.json()["created_at"].isString())
            return emit failed(
                refusal(formatMessage(QObject::tr("The server has no checkpoint %1 in this thread, "
                                                  "so nothing was run. It may have restarted."),
                                      inQuotes(checkpoint))));
        m_plan.checkpoint = checkpoint;
        conclude();
    });
}

// Writing to a checkpoint makes a new one beside those that follow it, and the run starts from that.
void RunPlanner::conclude()
{
    const Json &update = m_intent["stateUpdate"];
    if (!update.exists())
        return emit planned(m_plan);
    if (m_plan.input.isObject() || m_plan.checkpoint.empty()) {
        for (const auto &[key, value] : update.members())
            m_plan.input.set(key, value);
        return emit planned(m_plan);
    }
    const Json body = Json::object({{"values", update}, {"checkpoint_id", m_plan.checkpoint}});
    m_server.ask(m_server.request({"state"}, body), [this](const Reply &reply) {
        m_plan.checkpoint = checkpointOf(reply.json());
        if (reply.isOk() && !m_plan.checkpoint.empty())
            emit planned(m_plan);
        else
            emit failed(reply.failure());
    });
}

} // namespace sightglass::langgraph
