#include "core/protocols/adk/run_model.h"

#include "core/events/extension_events.h"
#include "core/events/message.h"
#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/protocols/adk/wire.h"

#include <algorithm>
#include <utility>

namespace sightglass::adk {
namespace {

/// The server gives the user's events ids of its own, so they are known by what they say.
bool isSavedAs(const Turn &turn, const Json &event)
{
    const Turn saved = Turn::of(event["content"], {});
    return isUsersTurn(event) && textOf(saved.message["content"]) == textOf(turn.message["content"])
        && saved.responses.at(0)["id"] == turn.responses.at(0)["id"];
}

/// Nothing marks the end of a run, but none ends on the user's turn or with a tool's work unreported.
bool endsInMidRun(std::span<const Json> events)
{
    const auto isLastWord = [](const Json &event) {
        return event["errorCode"].hasValue() || event["actions"]["endOfAgent"].isTrue()
            || event["actions"]["skipSummarization"].isTrue() || event["outputTranscription"].hasValue()
            || !rewindTargetOf(event).empty();
    };
    const auto last = std::find_if(events.rbegin(), events.rend(),
                                   [&](const Json &event) { return speaks(event) || isLastWord(event); });
    if (last == events.rend() || isLastWord(*last))
        return false;
    return isUsersTurn(*last) || hasPart(*last, "functionCall") || hasPart(*last, "functionResponse");
}

/// Just behind the last event that `isKnown` holds for, or else `from`.
auto behindLast(auto from, auto end, const auto &isKnown)
{
    return std::find_if(std::make_reverse_iterator(end), std::make_reverse_iterator(from), isKnown).base();
}

} // namespace

void RunModel::request(const std::string &sessionId, Turn turn)
{
    abort({ending::truncated, "Another run began before this one had ended."});
    m_sessionId = sessionId;
    m_turn = std::move(turn);
    m_phase = Phase::Requested;
    ++m_runCount;
    m_stampsComeFirst.reset();
    // A session goes on from where it stands, even if a part of it that was rewound is on the screen.
    const bool isRewound = std::exchange(record().isRewound, false);
    if (isRewound || (m_turn.parentRunId.exists() && !sessionId.empty() && !record().lastRun.empty()))
        m_turn.parentRunId = record().lastRun;
    const bool onlyRewinds = isRewound && !m_turn.message.exists();
    nameSession(sessionId);

    Json messages = Json::array();
    Json resume;
    if (m_turn.message.exists())
        messages.append(m_turn.message);
    for (const Json &response : m_turn.responses.items()) {
        if (Json result = record().session.calls().messageFor(response); result.exists())
            messages.append(std::move(result));
        else
            resume.append(Json::object({{"interruptId", response["id"].string()},
                                        {"status", "resolved"},
                                        {"payload", response["response"]}}));
    }
    m_output.checker().beginResponse(Event::make(
        EventType::RunRequested, {{"threadId", sessionId},
                                  {"runId", idOfRun(m_runCount)},
                                  {"parentRunId", m_turn.parentRunId},
                                  {"newMessages", messages},
                                  {"resume", resume},
                                  {"responses", m_turn.responses},
                                  {"notice", onlyRewinds ? Json("The session was rewound to here.") : Json()},
                                  {"reloads", m_turn.reloads ? Json(true) : Json()},
                                  {"rebuilt", m_turn.isRebuilt ? Json(true) : Json()},
                                  {"timestamp", m_turn.at ? Json(*m_turn.at) : Json()},
                                  {"loads", m_turn.loads ? Json(true) : Json()}}));
}

void RunModel::nameSession(const std::string &sessionId)
{
    m_sessionId = sessionId;
    if (const std::string before = std::exchange(record().lastRun, idOfRun(m_runCount));
        !m_turn.reloads && before != record().lastRun)
        record().beforeTurn = {before, record().session.calls().pending()};
    if (!m_turn.loads && (m_turn.message.exists() || m_turn.responses.exists()))
        record().unconfirmed = m_turn;
}

void RunModel::start()
{
    if (m_phase == Phase::Idle)
        request(m_sessionId, {.isRebuilt = m_readsSaved});
    if (std::exchange(m_phase, Phase::Started) == Phase::Started)
        return;
    const std::string runId = idOfRun(m_runCount);
    const Json input = Json::object(
        {{"threadId", m_sessionId}, {"runId", runId}, {"messages", Json::array({m_turn.message})}});
    m_output.send(EventType::RunStarted, {{"threadId", m_sessionId},
                                          {"runId", runId},
                                          {"protocolVersion", "1.0"},
                                          {"input", m_turn.message.exists() ? input : Json()}});
    record().session.beginRun(runId, m_turn);
}

void RunModel::take(const Json &given)
{
    if (!isEvent(given))
        return takeUnknown(given);
    const Json event = normalised(given);
    m_isPython |= isInSeconds(event["timestamp"]);
    if (!rewindTargetOf(event).empty())
        return rewind(event);
    const bool isTurn = isUsersTurn(event);
    if (isTurn && m_phase == Phase::Started)
        finish();
    // No stream begins with the user's own event.
    m_readsSaved |= isTurn && m_runCount == 0 && event["author"].is("user");
    stamp(event);
    if (isTurn) {
        Turn turn = Turn::of(event["content"], nextMessageId());
        turn.isRebuilt = m_readsSaved;
        turn.at = m_readsSaved ? millisecondsOf(event["timestamp"]) : std::nullopt;
        turn.stateDelta = event["actions"]["stateDelta"];
        request(m_sessionId, std::move(turn));
    }
    start();
    noteInvocation(event);
    if (isTurn)
        record().session.takeUsersEvent(event);
    else
        record().session.take(event);
    if (!event["partial"].isTrue())
        record().unconfirmed.reset();
}

void RunModel::stamp(const Json &event)
{
    const std::optional<int64_t> time = millisecondsOf(event["timestamp"]);
    if (!time || !m_turn.isRebuilt || m_phase != Phase::Started)
        return m_output.setTimestamp(time ? Json(*time) : Json());
    // Unless it streams, Python stamps a model's event before the call. No model answers this soon.
    constexpr int64_t quickestAnswer = 100;
    if (!m_stampsComeFirst && event["usageMetadata"].isObject())
        m_stampsComeFirst = m_isPython && m_turn.at && *time - *m_turn.at < quickestAnswer;
    if (m_stampsComeFirst.value_or(false))
        m_output.setTimestamp(*time);
    record().session.lanes().holdEventTime(*time);
}

/// The branches of a parallel agent began together, whenever each first spoke.
void RunModel::beginBranches(std::span<const Json> events)
{
    const std::string &first = events.front()["branch"].string();
    const std::string parent = first.substr(0, first.rfind('.') + 1);
    StringSet begun;
    for (const Json &event : events) {
        const std::string &branch = event["branch"].string();
        if (parent.empty() || !branch.starts_with(parent))
            return;
        if (speaks(event) && branch.find('.', parent.size()) == std::string::npos
            && begun.insert(branch).second) {
            record().session.lanes().beginEvent(
                Json::object({{"author", event["author"]}, {"branch", branch}}));
            record().session.lanes().enter();
        }
    }
}

void RunModel::takeUnknown(const Json &frame)
{
    m_output.checker().report(rules::frameUnused,
                              "A frame is no event of ADK's: " + abbreviated(frame.serialize(), 120));
    if (!isOpen())
        return;
    start();
    m_output.send(EventType::Raw, {{"event", frame}, {"source", "adk"}});
}

void RunModel::finish()
{
    if (!isOpen() && !record().isRewound)
        return;
    start();
    Session &session = record().session;
    session.acceptAnswers();
    if (session.failure())
        return endWithError(*session.failure());
    session.endRun(session.wasAborted() ? Closing::BrokenOff : Closing::Finished);
    if (const Json open = session.calls().withInterimResults(); open.size() > 0)
        m_output.say(extension::OpenCalls{open});
    const Json interrupts = session.calls().waiting();
    const Json outcome = interrupts.size() > 0
                           ? Json::object({{"type", "interrupt"}, {"interrupts", interrupts}})
                       : session.wasAborted() ? Json::object({{"type", "cancelled"}})
                                              : Json();
    m_output.send(EventType::RunFinished, {{"threadId", m_sessionId},
                                           {"runId", idOfRun(m_runCount)},
                                           {"outcome", outcome},
                                           {"usage", session.takeUsage()}});
    close({});
}

void RunModel::fail(const std::string &message)
{
    start();
    // ADK will refuse every other answer to that confirmation too, so asking again would block the thread for
    // good.
    if (message.starts_with("Tool confirmation rejected"))
        record().session.acceptAnswers();
    // Python reports an exception in an event, and again in the last frame.
    const bool isRepeat = record().session.isRepeatedBy(message);
    if (!isRepeat)
        record().session.showFailure();
    endWithError({std::string(message), isRepeat ? record().session.failure()->code : ""});
}

void RunModel::abort(const ResponseEnd &end)
{
    if (!isOpen())
        return;
    if (m_phase == Phase::Requested)
        return close(end);
    Session &session = record().session;
    // Asking again for an answer that did arrive could have an action done twice.
    const bool isStopped = end.how == ending::stopped;
    if (isStopped)
        session.acceptAnswers();
    session.showFailure();
    session.endRun(Closing::BrokenOff);
    const Json waiting = session.calls().waiting();
    if (!isStopped)
        announceWaiting(waiting);
    close(end);
    // Stopping clears the questions.
    if (isStopped && waiting.size() > 0)
        m_output.checker().amend(extension::eventOf(extension::Waiting{waiting}));
}

void RunModel::abortAsLost(const ResponseEnd &end)
{
    if (record().session.calls().waiting().size() > 0)
        m_output.checker().amend(extension::eventOf(extension::Waiting{Json::array()}));
    abort(end);
    m_records.erase(m_sessionId);
}

std::string RunModel::afterHangUp() const
{
    return m_isPython ? "Python ADK ends a run when its connection closes."
                      : "The agent may still be running.";
}

void RunModel::holdState(const Json &session)
{
    m_isPython |= isInSeconds(session["lastUpdateTime"]);
    recordOf(session["id"].string()).session.holdState(session["state"]);
}

void RunModel::catchUp(const Json &session, bool isWanted)
{
    m_sessionId = session["id"].string();
    m_readsSaved = true;
    Record &known = record();
    const auto events = session["events"].items();
    auto next = behindLast(events.begin(), events.end(),
                           [&](const Json &each) { return known.session.hasSeen(each); });
    Turn turn;
    if (const std::optional<Turn> sent = known.unconfirmed) {
        const auto behind =
            behindLast(next, events.end(), [&](const Json &each) { return isSavedAs(*sent, each); });
        if (std::exchange(next, behind) != behind) {
            turn = {sent->message, sent->responses};
            known.session.markSeen(*std::prev(behind));
        }
    }
    const bool isSent = turn.message.exists() || turn.responses.exists();
    const bool goesOn =
        next != events.end() && !isUsersTurn(normalised(*next)) && rewindTargetOf(*next).empty();
    if (known.mayHaveMore || goesOn || (isWanted && known.lastRun.empty() && events.empty())) {
        turn.reloads = turn.isRebuilt = true;
        turn.parentRunId = Json::unlessEmpty(known.lastRun);
        request(m_sessionId, std::move(turn));
        start();
    }
    if (isSent)
        known.unconfirmed.reset();
    for (; next != events.end(); ++next) {
        if (m_phase == Phase::Started && !m_turn.reloads && next != events.begin()
            && (*std::prev(next))["branch"].string().empty())
            beginBranches({next, events.end()});
        take(*next);
    }
    if (known.isRewound)
        start();

    if (known.lastRun.empty()) {
        holdState(session);
    } else if (session["state"].isObject()) {
        m_output.setAmending(!isOpen());
        m_output.send(EventType::StateSnapshot, {{"snapshot", session["state"]}});
        m_output.setAmending(false);
    }
    endSavedRun(events);
    m_readsSaved = false;
}

void RunModel::refuseLoad(const std::string &sessionId, const ResponseEnd &end)
{
    const Record &known = recordOf(sessionId);
    request(sessionId,
            {.parentRunId = Json::unlessEmpty(known.lastRun), .reloads = known.mayHaveMore, .loads = true});
    close(end);
    record().mayHaveMore = true;
}

void RunModel::noteInvocation(const Json &event)
{
    Record &known = record();
    const std::optional<Point> beforeTurn = std::exchange(known.beforeTurn, {});
    if (const std::string &id = event["invocationId"].string(); !known.beforeInvocation.contains(id))
        known.beforeInvocation[id] =
            beforeTurn.value_or(Point{known.lastRun, known.session.calls().pending()});
}

/// The next run branches off where the invocation began, so what is annulled stays as an earlier attempt.
void RunModel::rewind(const Json &event)
{
    Record &known = record();
    known.session.markSeen(event);
    const Point *target = lookUp(known.beforeInvocation, rewindTargetOf(event));
    if (!target) {
        return m_output.checker().report(rules::frameUnused, "A rewind names the invocation "
                                                                 + inQuotes(rewindTargetOf(event))
                                                                 + ", which no earlier event has.");
    }
    if (isOpen())
        finish();
    // A rewind can be rewound too.
    known.beforeTurn.reset();
    noteInvocation(event);
    known.lastRun = target->lastRun;
    known.session.calls().rewindTo(target->pending);
    known.unconfirmed.reset();
    known.isRewound = true;
}

void RunModel::endWithError(extension::Failure failure)
{
    Session &session = record().session;
    session.endRun(Closing::BrokenOff);
    announceWaiting(session.calls().waiting());
    m_output.send(EventType::RunError, {{"message", std::move(failure.message)},
                                        {"code", Json::unlessEmpty(failure.code)},
                                        {"usage", session.takeUsage()}});
    close({});
}

/// For a run that does not finish, and so cannot say it in its outcome.
void RunModel::announceWaiting(const Json &interrupts)
{
    if (interrupts.size() > 0 || m_turn.responses.exists())
        m_output.checker().push(extension::eventOf(extension::Waiting{interrupts}).json);
}

void RunModel::close(const ResponseEnd &end)
{
    m_phase = Phase::Idle;
    record().mayHaveMore = end.canReload;
    m_output.setTimestamp({});
    m_output.checker().endResponse(end);
}

void RunModel::endSavedRun(std::span<const Json> events)
{
    if (!isOpen())
        return;
    Session &session = record().session;
    session.acceptAnswers();
    if (session.calls().waiting().size() > 0 || (!endsInMidRun(events) && !record().unconfirmed))
        return finish();
    // Only of a run that we were following is it known that its connection has closed.
    abort({.how = ending::unfinished,
           .message = "The server has saved no end of this run. "
                    + (record().mayHaveMore ? afterHangUp() : "The agent may still be running."),
           .canReload = true});
}

} // namespace sightglass::adk
