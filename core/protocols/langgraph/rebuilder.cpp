#include "core/protocols/langgraph/rebuilder.h"

#include "core/events/observed_events.h"
#include "core/protocols/langgraph/langchain.h"
#include "core/protocols/langgraph/saved_pauses.h"
#include "core/protocols/langgraph/saved_steps.h"
#include "core/protocols/langgraph/wire.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

bool isFromUser(const Json &message)
{
    return roleOf(message) == "user";
}

Json asAgUi(std::span<const Json> messages, const std::string &key)
{
    Json converted = Json::array();
    for (const Json &message : messages) {
        for (Json &part : toAgUi(message, key + '-' + std::to_string(converted.size())))
            converted.append(std::move(part));
    }
    return converted;
}

/// The messages that the run was sent, or one that stands for its input.
Json newMessagesOf(const SavedRun &run, const std::string &key)
{
    Json input = run.record["kwargs"]["input"];
    if (!run.saved.empty() && run.saved.front()->awaitsInput()) {
        const Json &intake = run.saved.front()->state;
        if (run.saved.size() > 1) {
            if (const auto added = messagesAdded(intake["values"], run.saved[1]->state["values"]);
                !added.empty())
                return asAgUi(added, key);
        }
        for (const Json *saved :
             {&intake["tasks"].at(0)["result"], &intake["metadata"]["writes"]["__start__"]})
            input = saved->hasValue() ? *saved : input;
    }
    if (input["messages"].exists())
        return asAgUi(messagesWritten(input["messages"]), key);
    return input.isObject() ? Json::array({messageStandingFor(input, key + "-input")}) : Json();
}

} // namespace

void Rebuilder::rebuild(const std::string &threadId, const SavedHistory &history, const Json &state)
{
    m_threadId = threadId;
    const std::vector<SavedRun> all = history.runs();
    std::span<const SavedRun> runs = newRunsIn(all);
    if (runs.empty()) {
        // The server has rolled the run back, or has lost it.
        if (awaitsHistory())
            m_run.finish(RunModel::Ending::Interrupted);
        return m_run.correct(state);
    }
    for (; !runs.empty(); runs = runs.subspan(1)) {
        const SavedRun &run = runs.front();
        const std::span<const SavedRun> laterTries = laterTriesOf(runs);
        if (!awaitsHistory() || run.id != m_run.runId())
            begin(run);
        if (&run == &all.front() && !history.isOnlyState() && m_run.key() != m_openKey && run.lacksPast())
            m_run.output().say(extension::Notice{
                "The history that was read begins here. What came before has no steps or times."});
        play(run, laterTries, history);
        if (isUnderWay(run.record)) {
            m_openKey = history.isOnlyState() ? "" : m_run.key();
            break;
        }
        end(run, laterTries, runs.size() == 1 ? state : Json());
    }
    m_run.output().setTimestamp({});
}

std::span<const SavedRun> Rebuilder::newRunsIn(std::span<const SavedRun> runs) const
{
    if (awaitsHistory())
        return {std::ranges::find(runs, m_run.runId(), &SavedRun::id), runs.end()};
    if (m_run.phase() != RunModel::Phase::Idle)
        return {};
    const Lineage &lineage = m_run.lineage();
    const auto isKnown = [&](const SavedRun &run) {
        return m_run.knowsRun(run.id) || std::ranges::any_of(run.saved, [&](const SavedCheckpoint *each) {
                   return lineage.turnAt(each->id) != nullptr;
               });
    };
    auto first = std::find_if(runs.rbegin(), runs.rend(), isKnown).base();
    // Nothing says where these join the conversation that is shown.
    if (first == runs.begin() && lineage.hasCheckpoints())
        return {};
    // A run of ours whose id was never heard, and that saved nothing, could be any of these.
    if (first != runs.begin() && !m_run.hasServersId())
        first = std::find_if(first, runs.end(), [](const SavedRun &run) { return !run.saved.empty(); });
    return {first, runs.end()};
}

std::vector<Json> Rebuilder::addEarlierTurns(const SavedCheckpoint &oldest)
{
    const std::vector<Json> messages = messagesAdded({}, oldest.state["values"]);
    for (auto first = messages.begin(); first != messages.end();) {
        const auto next = std::find_if(std::next(first), messages.end(), isFromUser);
        if (next == messages.end() && !oldest.awaitsInput())
            return {first, next};
        beginTurn({first, next}, {}, 0);
        m_run.finish(RunModel::Ending::Completed);
        first = next;
    }
    return {};
}

void Rebuilder::begin(const SavedRun &run)
{
    const SavedCheckpoint *first = run.saved.empty() ? nullptr : run.saved.front();
    const bool beginsMidway = first && !run.from && !run.isFork && !m_run.lineage().hasCheckpoints();
    if (beginsMidway && (!first->parentId.empty() || first->source() != "input")) {
        const std::vector<Json> turn = addEarlierTurns(*first);
        if (!first->awaitsInput())
            return beginTurn(turn, run.id, run.record["created_at"].exists() ? run.startedAt : 0);
    }

    Json intent = Json::object({{"newMessages", newMessagesOf(run, nextKey())},
                                {"notice", run.isEdit() ? Json("The state was edited.") : Json()}});
    const std::string parent = first ? first->parentId : run.from ? run.from->id : "";
    const Lineage::Turn *turn = m_run.lineage().turnAt(parent);
    if (run.isFork && !turn) {
        intent.set("parentRunId", "");
    } else if (run.isFork && (intent["newMessages"].size() == 0 || (first && first->source() == "fork"))) {
        intent.set("newMessages", turn->message.exists() ? Json::array({turn->message}) : Json());
        intent.set("parentRunId", turn->parentRun);
    } else if (run.resumes() && !m_run.waiting().empty()) {
        intent.set("resume", answersGivenIn(run, m_run.waiting()));
        intent.set("wasAnswered", run.record["kwargs"].exists() ? Json() : Json(true));
    }
    RunRequest request = requestInIntent(intent, nextKey());
    request.checkpoint = run.isFork ? parent : "";
    open(std::move(request), run.id, run.startedAt);
    if (run.from && !run.from->awaitsInput() && (!first || first->endsStep()))
        m_run.takeValues({}, run.from->state["values"]);
}

void Rebuilder::beginTurn(std::span<const Json> messages, const std::string &runId, int64_t at)
{
    const auto answer = std::ranges::find(messages, std::string_view("assistant"), roleOf);
    open({.key = nextKey(),
          .input = Json::object({{"newMessages", asAgUi({messages.begin(), answer}, nextKey())}})},
         runId, at);
    say({answer, messages.end()});
}

void Rebuilder::open(RunRequest request, const std::string &runId, int64_t at)
{
    ++m_count;
    m_now = 0;
    m_run.output().setTimestamp({});
    request.threadId = m_threadId;
    request.input.set("rebuilt", true);
    request.input.set("timestamp", at > 0 ? Json(at) : Json());
    m_run.request(std::move(request));
    advanceTo(at);
    m_run.start(runId);
}

void Rebuilder::play(const SavedRun &run, std::span<const SavedRun> laterTries, const SavedHistory &history)
{
    ProblemLog &problems = m_run.output().checker().problems();
    const int64_t playedUntil = m_now;
    const SavedCheckpoint *source = nullptr;
    std::string frame;
    for (const Moment &moment : momentsOf(run, laterTries, history)) {
        if (moment.at < playedUntil && m_run.key() == m_openKey)
            continue;
        if (moment.source != source) {
            if (source)
                problems.leaveFrame();
            source = moment.source;
            problems.enterFrame(frame = source->state.serialize());
        }
        advanceTo(moment.at);
        if (moment.task.exists()) {
            say(moment.messages);
            m_run.takeTask({}, moment.task);
        } else {
            m_run.takeCheckpoint(checkpointEventOf(source->state));
            m_run.takeValues({}, source->state["values"]);
        }
    }
    if (source)
        problems.leaveFrame();
}

// Messages of the other roles come with the next snapshot.
void Rebuilder::say(std::span<const Json> messages)
{
    for (const Json &message : messages) {
        const std::string &id = message["id"].string();
        const auto unsaved = m_run.snapshots().unsaved();
        // A subgraph has said it before a pause.
        if (m_run.snapshots().isSaved(id)
            || std::ranges::any_of(unsaved, [&](const Json &each) { return each["id"].is(id); }))
            continue;
        if (roleOf(message) == "assistant") {
            m_run.messages().addWhole(message);
            for (const Json &call : message["tool_calls"].items())
                m_calls.insert(call["id"].string());
        } else if (const std::string &call = message["tool_call_id"].string(); m_calls.contains(call)) {
            m_run.messages().addResult(call, message);
        }
    }
}

/// `state` is absent unless this is the thread's last run.
void Rebuilder::end(const SavedRun &run, std::span<const SavedRun> laterTries, const Json &state)
{
    advanceTo(run.endedAt);
    const std::string status = run.status();
    const std::string failure = run.last() && status == "error" ? run.last()->failure() : "";
    if (!failure.empty())
        m_run.finish(RunModel::Ending::Failed, errorOfThisTry(failure, laterTries));
    else if (status == "error" && !run.error.empty())
        m_run.finish(RunModel::Ending::Failed, run.error);
    if (state.exists())
        return m_run.finishWithState(state, status);
    // What is left of a run that has succeeded, and asks nothing, lies behind a breakpoint.
    const Json next = run.last() ? run.last()->state["next"] : Json();
    if (status == "success" && next.size() > 0 && !run.isEdit() && !run.last()->hasInterrupts())
        m_run.finishWithState(run.last()->state, status);
    else
        m_run.finishWithStatus(status);
}

void Rebuilder::advanceTo(int64_t at)
{
    m_now = std::max(m_now, at);
    if (m_now > 0)
        m_run.output().setTimestamp(m_now);
}

} // namespace sightglass::langgraph
