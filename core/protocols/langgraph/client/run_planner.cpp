#include "core/protocols/langgraph/client/run_planner.h"

#include "core/approvals/breakpoint.h"
#include "core/clients/routes.h"
#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/pointer.h"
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

RunPlanner::RunPlanner(Server &server)
    : m_server(server)
{
    connect(&m_writer, &StateWriter::written, this,
            [this](const std::string &checkpoint, const Json &update) {
                m_plan.checkpoint = checkpoint;
                for (const auto &[key, value] : update.members())
                    m_plan.update.set(key, value);
                emit planned(m_plan);
            });
    // At a breakpoint, the thread may stand at a twin of its checkpoint now.
    connect(&m_writer, &StateWriter::failed, this,
            [this](const std::string &reason) { emit failed(refusal(reason), m_intent["resume"].exists()); });
}

void RunPlanner::plan(History history, Json intent, Breakpoints breakpoints)
{
    m_history = std::move(history);
    m_intent = std::move(intent);
    m_plan = {.breakpoints = std::move(breakpoints), .steps = m_intent["steps"].isTrue()};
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
    m_head = checkpointOf(state);
    m_threadIsEmpty = m_head.empty();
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
    if (m_threadIsEmpty)
        return emit failed(refusal(
            formatMessage(QObject::tr("The answer was not sent, because the server no longer has this "
                                      "thread. Regenerate the turn to be asked again."))));
    if (!newMessages().empty())
        m_plan.update = Json::object({{"messages", toLangChain(newMessages())}});
    if (const Question *breakpoint = breakpointAmong(m_history.questions))
        return planAtBreakpoint(state, *breakpoint, m_intent["resume"].at(0)["payload"]);
    const std::vector<Json> pending = pendingInterruptsIn(state);
    for (const Json &entry : m_intent["resume"].items()) {
        const std::string &id = entry["interruptId"].string();
        const bool hasId = !id.starts_with(mintedIdPrefix);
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
    conclude();
}

// With no edit the checkpoint goes unnamed, since naming it would start a paused subgraph afresh.
void RunPlanner::planAtBreakpoint(const Json &state, const Question &breakpoint, const Json &answer)
{
    const std::string checkpoint = checkpointAt(breakpoint);
    if (!isBetweenSteps(state) || (!checkpoint.empty() && checkpoint != m_head))
        return emit failed(refusal(formatMessage(QObject::tr(
                               "Nothing was run, because the agent is no longer at that breakpoint. "
                               "Someone else may have gone on."))),
                           true);
    m_plan.leavesBreakpoint = true;
    if (answer["edit"].exists())
        m_writer.write(state, answer["edit"], m_head);
    else
        emit planned(m_plan);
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
    readCheckpoint(checkpoint, [this, checkpoint](const Json &) {
        m_plan.checkpoint = checkpoint;
        conclude();
    });
}

void RunPlanner::readCheckpoint(const std::string &checkpoint,
                                const std::function<void(const Json &state)> &handle)
{
    m_server.ask(m_server.request({"state", checkpoint}), [this, checkpoint, handle](const Reply &reply) {
        if (const Result<Json> state = savedStateIn(reply, checkpoint))
            handle(*state);
        else
            emit failed(reply.isOk() || reply.isNotFound() ? refusal(state.error().message)
                                                           : reply.failure());
    });
}

void RunPlanner::conclude()
{
    Json edit = m_intent["edit"];
    for (const auto &[key, value] : m_intent["stateUpdate"].members()) {
        if (m_plan.input.isObject() || m_plan.checkpoint.empty())
            m_plan.input.set(key, value);
        else
            edit.append(Json::object({{"op", "add"}, {"path", pointerOf({key})}, {"value", value}}));
    }
    if (edit.size() == 0)
        return emit planned(m_plan);
    readCheckpoint(m_plan.checkpoint,
                   [this, edit](const Json &state) { m_writer.write(state, edit, m_head); });
}

} // namespace sightglass::langgraph
