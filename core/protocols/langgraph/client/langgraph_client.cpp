#include "core/protocols/langgraph/client/langgraph_client.h"

#include "core/approvals/breakpoint.h"
#include "core/clients/messages.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/json/patch_between.h"
#include "core/links/http_link.h"
#include "core/protocols/langgraph/client/settings.h"
#include "core/protocols/langgraph/run_request.h"
#include "core/protocols/langgraph/wire.h"

#include <utility>

namespace sightglass {

using namespace langgraph;

namespace {

/// Only the members that were edited, since a graph may add what it is given to what it has. A channel
/// cannot be removed, so it is given null.
Json stateUpdateOf(const TurnStart &turn)
{
    Json update;
    if (!turn.uneditedState.exists())
        return update;
    for (const auto &[key, value] : turn.state.members()) {
        if (value != turn.uneditedState[key])
            update.set(key, value);
    }
    for (const Json::Member &member : turn.uneditedState.members()) {
        if (!turn.state[member.key].exists())
            update.set(member.key, nullptr);
    }
    return update;
}

Result<Json> messageOrInputFor(const History &history, const UserMessage &message, Json input)
{
    if (!message.input.exists())
        return userMessageFor(history, message);
    if (holdUpMessages(history.questions))
        return Error{formatMessage(
            QObject::tr("The agent is waiting for an answer, which must come before another input."))};
    for (const auto &[key, value] : message.input.members())
        input.set(key, value);
    return messageStandingFor(input, newId());
}

/// What a run gets from the thread's settings, and its message does not show.
Json givenBeside(const Json &message, const Connection &connection)
{
    Json given = configurableSetting.valueIn(connection.settings);
    if (const Json input = extraInputOf(connection);
        input.size() > 0 && message["role"].is("user") && !inputStoodForBy(message).exists())
        given = Json::object({{"configurable", given}, {"input", input}});
    return given.size() > 0 ? given : Json();
}

} // namespace

LangGraphClient::LangGraphClient()
    : m_server(connection(), [this](HttpRequest request) { return open(std::move(request)); })
{
    connect(&m_planner, &RunPlanner::planned, &m_starter, &RunStarter::start);
    connect(&m_planner, &RunPlanner::failed, this, &LangGraphClient::refuse);
    connect(&m_starter, &RunStarter::failed, this, [this](const ResponseEnd &why) { refuse(why, false); });
    connect(&m_starter, &RunStarter::commandAccepted, this, &LangGraphClient::followSubscription);
    connect(&m_starter, &RunStarter::runStreamOpened, this,
            [this] { follow(&m_runStream, m_runStream.runId()); });
    connect(&m_runStream, &RunStream::ended, this, &LangGraphClient::close);
    connect(&m_subscription, &Subscription::endingSeen, this, &LangGraphClient::checkForEnding);
    // Another client has started a run on this thread.
    connect(&m_subscription, &Subscription::runOpened, this, [this](const std::string &runId, int64_t seq) {
        if (m_stage == Stage::Idle || m_stage == Stage::Closing)
            followSubscription(runId, seq);
    });
    connect(&m_follower, &RunFollower::named, this, &LangGraphClient::checkForEnding);
    connect(&m_follower, &RunFollower::reconnecting, this, &LangGraphClient::setReconnecting);
    connect(&m_follower, &RunFollower::ended, this, &LangGraphClient::close);
    connect(&m_follower, &RunFollower::gaveUp, this, &LangGraphClient::giveUp);
}

Result<> LangGraphClient::send(const History &history, const UserMessage &message)
{
    const Result<Json> said = messageOrInputFor(history, message, extraInputOf(connection()));
    if (!said)
        return said.error();
    return pursue(history, Json::object({{"newMessages", Json::array({*said})}}), parentRunOf(history));
}

Result<> LangGraphClient::answer(const History &history, const std::vector<Answer> &answers)
{
    auto checked = checkAnswers(history.questions, answers, currentTime());
    if (!checked)
        return checked.error();
    Json results;
    std::erase_if(*checked, [&](const CheckedAnswer &each) {
        if (each.question.kind == Question::Kind::ToolResult)
            results.append(toolMessageOf(each.answer));
        return each.question.kind == Question::Kind::ToolResult;
    });
    const Json resume = checked->empty() ? Json() : resumeEntriesOf(*checked);
    // A step whose node has asked something is not over until that node is.
    const bool steps = breakpointAmong(history.questions) ? resume.at(0)["payload"]["action"].is("step")
                                                          : history.lastInput["steps"].isTrue();
    return pursue(
        history,
        Json::object({{"newMessages", results}, {"resume", resume}, {"steps", steps ? Json(true) : Json()}}),
        parentRunOf(history));
}

Result<> LangGraphClient::retry(const History &history)
{
    const Json &last = history.lastInput;
    if (last["loads"].isTrue())
        return load(history, history.threadId);
    if (!history.lastRun.hasStarted)
        return pursue(history, last, parentRunOf(history));
    const Json &typed = last["newMessages"].at(0);
    const Json intent =
        Json::object({{"continues", true}, {"newMessages", typed.exists() ? Json::array({typed}) : Json()}});
    return pursue(history, intent, parentRunOf(history));
}

Result<> LangGraphClient::restart(const History &history, const TurnStart &turn, const Json &message)
{
    Json said = message;
    if (inputStoodForBy(turn.message).exists() && message != turn.message) {
        const Result<Json> input = extraInputSetting.parse(
            QString::fromStdString(message["content"].string()), formatMessage(QObject::tr("The input")));
        if (!input)
            return input.error();
        said = messageStandingFor(*input, message["id"].string());
    }
    return pursue(history,
                  Json::object({{"newMessages", Json::array({said})},
                                {"restart", turn.message["id"]},
                                {"stateUpdate", stateUpdateOf(turn)},
                                {"checkpointBefore", Json::unlessEmpty(turn.checkpoint)}}),
                  turn.parentRun);
}

Result<> LangGraphClient::fork(const History &history, const TurnStart &turn, const std::string &checkpoint)
{
    const Json edit = turn.uneditedState.exists() ? patchBetween(turn.uneditedState, turn.state) : Json();
    return pursue(
        history,
        Json::object(
            {{"newMessages", Json::array({turn.message})}, {"checkpoint", checkpoint}, {"edit", edit}}),
        turn.parentRun);
}

Result<> LangGraphClient::load(const History &history, const std::string &threadId)
{
    m_server.setThreadId(threadId);
    readHistory(history.checkpoint);
    return {};
}

// The runs come first, since checkpoints alone do not tell whether the last one is over, or how it ended.
void LangGraphClient::readHistory(const std::string &knownCheckpoint)
{
    m_stage = Stage::Loading;
    m_isStopping = false;
    m_follower.stopFollowing();
    note(Entry::Intent{Json::object({{"readsHistory", true}, {"threadId", m_server.threadId()}})});
    m_server.askForRuns([this, knownCheckpoint](const Reply &runs) {
        const Json run = newestRunIn(runs.json());
        m_history.read(knownCheckpoint, run, [this, run] {
            m_server.ask(m_server.request({"state"}), [this, run](const Reply &state) {
                if (!state.isOk() || !state.json()["values"].exists())
                    refuse(state.failure(), false);
                else if (isUnderWay(run))
                    follow(nullptr, run["run_id"].string());
                else
                    finish();
            });
        });
    });
}

void LangGraphClient::stop()
{
    if (m_stage == Stage::Idle)
        return;
    const bool insists = std::exchange(m_isStopping, true);
    if (m_stage == Stage::Closing) {
        if (insists)
            finish();
    } else if (m_stage != Stage::Following && !m_starter.hasSent()) {
        giveUp({.reason = formatMessage(QObject::tr("Stopped before anything was sent to the agent.")),
                .byUser = true});
    } else if (insists) {
        m_subscription.close();
        giveUp({.reason = formatMessage(
                    QObject::tr("Stopped listening. The server has not said that the run is cancelled.")),
                .byUser = true});
    } else if (m_stage == Stage::Following) {
        m_follower.cancel();
    }
}

Result<> LangGraphClient::pursue(const History &history, Json intent,
                                 const std::optional<std::string> &parentRun)
{
    Q_ASSERT(!isBusy());
    if (connection().agent.isEmpty())
        return Error{formatMessage(QObject::tr("Choose one of the server's assistants first."))};
    const Result<Breakpoints> breakpoints =
        Breakpoints::fromJson(breakpointsSetting.valueIn(connection().settings));
    if (!breakpoints)
        return breakpoints.error();
    if (std::exchange(m_subscribedAs, connection()) != connection())
        m_subscription.close();
    m_stage = Stage::Starting;
    m_server.setThreadId(history.threadId.empty() ? newId() : history.threadId);
    intent.set("threadId", m_server.threadId());
    const Json tools = declarationsOf(connection());
    intent.set("tools", tools.size() > 0 ? tools : Json());
    intent.set("breakpoints", breakpoints->isEmpty() ? Json() : breakpoints->toJson());
    intent.set("given", givenBeside(intent["newMessages"].at(0), connection()));
    intent.set("parentRunId", parentRun ? Json(*parentRun) : Json());
    note(Entry::Intent{intent});
    m_planner.plan(history, std::move(intent), *breakpoints);
    return {};
}

void LangGraphClient::follow(EventLink *link, const std::string &runId)
{
    m_stage = Stage::Following;
    m_followsSubscription = link == &m_subscription;
    m_followsStatus = link == nullptr;
    m_follower.stopFollowing();
    m_follower.follow(link, runId);
    if (m_isStopping)
        m_follower.cancel();
}

void LangGraphClient::followSubscription(const std::string &runId, std::optional<int64_t> openingSeq)
{
    m_openingSeq = openingSeq;
    follow(&m_subscription, runId);
    if (runId.empty() && !openingSeq)
        m_follower.askName();
    checkForEnding();
}

void LangGraphClient::checkForEnding()
{
    if (m_stage != Stage::Following || !m_followsSubscription)
        return;
    if (m_subscription.hasSeenEnd(m_follower.runId(), m_openingSeq))
        close();
    else if (!m_openingSeq && m_subscription.hasUnnamedEnding())
        m_follower.askStatus();
}

void LangGraphClient::refuse(const ResponseEnd &why, bool isOutOfDate)
{
    const Entry::GaveUp end{why.message, why.code, why.details};
    if (!isOutOfDate)
        return giveUp(end);
    note(end);
    close();
}

void LangGraphClient::giveUp(const Entry::GaveUp &why)
{
    m_starter.abandon();
    m_follower.stopFollowing();
    if (m_stage == Stage::Loading)
        note(Entry::Intent{Json::object({{"loads", true}, {"threadId", m_server.threadId()}})});
    note(why);
    finish();
}

// The streams leave some of the state out, and v3 garbles some.
void LangGraphClient::close()
{
    if (m_stage == Stage::Idle || m_stage == Stage::Closing)
        return;
    if (m_stage == Stage::Following && m_followsStatus)
        return readHistory(m_history.newestCheckpoint());
    // Its replay has not got as far as this run, and what is still to come would be taken for new runs.
    if (m_stage == Stage::Following && m_followsSubscription && !m_openingSeq
        && !m_subscription.openingOf(m_follower.runId()))
        m_subscription.close();
    m_stage = Stage::Closing;
    m_isStopping = false;
    m_follower.stopFollowing();
    m_server.ask(m_server.request({"state"}), [this](const Reply &) { finish(); });
}

void LangGraphClient::finish()
{
    m_server.dropQuestions();
    m_runStream.close();
    m_stage = Stage::Idle;
    m_isStopping = false;
    emit finished();
}

} // namespace sightglass
