#include "core/protocols/a2a/run_model.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/protocols/a2a/rules.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <utility>

namespace sightglass::a2a {
namespace {

constexpr char runSeparator = '#';

Json questionInWords(const std::string &id, State state, std::string words)
{
    const bool wantsAuth = state == State::AuthRequired;
    if (trimmed(words).empty())
        words = wantsAuth ? "The agent needs you to sign in before it can go on."
                          : "The agent needs more input before it can go on.";
    using extension::Mark;
    const Json marks =
        Json::object({{std::string(nameOf(Mark::WantsWords)), true},
                      {std::string(nameOf(Mark::WantsSecret)), wantsAuth ? Json(true) : Json()}});
    return Json::object({{"id", id},
                         {"reason", wantsAuth ? "auth_required" : "input_required"},
                         {"message", std::move(words)},
                         {"metadata", Json::object({{"sightglass", marks}})}});
}

std::string sentenceFor(const Json &error)
{
    const std::string message = errorMessageIn(error);
    // Validation errors say only there what was wrong.
    const std::string detail = errorMessageIn(error["data"]);
    return detail.empty() || detail == message || detail.ends_with(": ")
             ? message
             : message + " (" + abbreviated(detail, 300) + ')';
}

} // namespace

Turn Turn::of(const Json &intent)
{
    return {intent["threadId"].string(), intent["taskId"].string(), intent["message"], intent["answer"],
            intent["parentRunId"],       intent["reloads"].isTrue()};
}

Json Turn::toJson() const
{
    return Json::object({{"threadId", contextId},
                         {"taskId", Json::unlessEmpty(taskId)},
                         {"message", message},
                         {"answer", answer},
                         {"parentRunId", parentRunId},
                         {"reloads", rejoins ? Json(true) : Json()}});
}

std::string taskOfRun(const std::string &runId)
{
    return runId.substr(0, runId.rfind(runSeparator));
}

State RunModel::lastStateOf(const std::string &taskId) const
{
    const Task *task = lookUp(m_tasks, taskId);
    return task ? stateOf(task->reader.status()) : State::Unknown;
}

Turn RunModel::turnBefore(const Update &update) const
{
    Turn turn{.contextId = update.contextId(), .taskId = update.taskId(), .isInferred = true};
    const auto history = update.kind == Update::Kind::Task ? update.value["history"].items()
                                                           : std::span(&update.value["status"]["message"], 1);
    const auto first = std::ranges::find_if(history, [this](const Json &message) {
        return isFromUser(message) && !m_messageIds.contains(idOfMessage(message));
    });
    if (first != history.end())
        turn.message = *first;
    return turn;
}

void RunModel::request(Turn turn)
{
    abort({ending::truncated, "Another run began before this one had ended."});
    m_isOpen = true;
    ++m_runCount;
    m_turn = std::move(turn);
    const std::string &messageId = idOfMessage(m_turn.message);
    m_messageIds.insert(messageId);
    m_usersMessage = userMessageOf(partsOf(m_turn.message),
                                   messageId.empty() ? "message-" + std::to_string(m_runCount) : messageId);

    Task *task = lookUp(m_tasks, m_turn.taskId);
    const bool answers = task && task->waiting.size() > 0 && !m_turn.rejoins;
    m_progress = {m_turn.taskId, answers ? task->waiting.at(0)["metadata"]["a2a"]["status"] : Json()};
    Json messages = Json::array();
    const Json resume = answers ? resumeEntriesFor(*task, messages) : Json();
    if (m_usersMessage.exists())
        messages.append(m_usersMessage);
    m_output.checker().beginResponse(
        Event::make(EventType::RunRequested, {{"threadId", m_turn.contextId},
                                              {"parentRunId", m_turn.parentRunId},
                                              {"newMessages", messages},
                                              {"resume", resume},
                                              {"taskId", Json::unlessEmpty(m_turn.taskId)},
                                              {"reloads", m_turn.rejoins ? Json(true) : Json()}}));
}

void RunModel::take(const Update &update)
{
    const bool hadEnded = m_task && isEnd(stateOf(m_task->reader.status()));
    const State before = m_progress.state();
    if (!m_progress.take(update))
        return;
    if (update.kind == Update::Kind::Error) {
        if (m_progress.state() != before)
            m_error = update.value;
        else if (m_task && !m_progress.isChecking())
            m_output.say(extension::Failure{sentenceFor(update.value)});
        return;
    }
    start(update.contextId());
    Checker &checker = m_output.checker();
    if (!update.taskId().empty() && update.taskId() != m_progress.taskId())
        checker.report(rules::a2aTaskIdChanged, "An event of the task " + inQuotes(m_progress.taskId())
                                                    + " names " + inQuotes(update.taskId()) + ".");
    if (hadEnded && update.kind != Update::Kind::Task && update.value["status"] != m_task->reader.status())
        checker.report(rules::a2aEventAfterEnd, "An event came after the status that ended its task.");
    if (update.value["context_id"].exists())
        checker.report(rules::fieldSnakeCase, "An event has \"context_id\" for \"contextId\".");
    m_task->reader.take(update, m_turn.isInferred ? "" : idOfMessage(m_turn.message), m_progress.isStale());
}

void RunModel::finish()
{
    const State state = m_progress.state();
    if (state == State::Failed && m_error.exists())
        return fail(sentenceFor(m_error), m_error["code"].hasValue() ? m_error["code"].toText() : "",
                    meansTaskIsGone(m_error));
    TaskReader &reader = m_task->reader;
    if (state == State::Failed || state == State::Rejected) {
        const std::string reason = reader.takeClosingWords();
        if (state == State::Rejected)
            return fail(reason.empty() ? "The agent declined the task." : reason, "rejected", true);
        return fail(reason, {}, true);
    }
    if (!isPause(state))
        reader.showClosingWords();
    if (state == State::Completed)
        reader.content().calls().reportIgnored();
    m_task->waiting = isPause(state) ? interruptsOfPause() : Json::array();
    m_speeches.closeAll(state == State::Canceled ? Closing::BrokenOff : Closing::Finished);
    const Json outcome = isPause(state)
                           ? Json::object({{"type", "interrupt"}, {"interrupts", m_task->waiting}})
                       : state == State::Canceled ? Json::object({{"type", "cancelled"}})
                                                  : Json();
    m_output.send(EventType::RunFinished, {{"threadId", m_turn.contextId},
                                           {"runId", m_runId},
                                           {"outcome", outcome},
                                           {"usage", reader.takeUsage()}});
    close({});
}

void RunModel::fail(const std::string &message, const std::string &code, bool isTaskGone)
{
    if (m_task)
        m_task->reader.showClosingWords();
    m_speeches.closeAll(Closing::BrokenOff);
    if (m_task || isTaskGone)
        withdrawQuestions();
    m_output.send(EventType::RunError, {{"message", message},
                                        {"code", Json::unlessEmpty(code)},
                                        {"usage", m_task ? m_task->reader.takeUsage() : Json()}});
    close({});
}

void RunModel::abort(const ResponseEnd &end)
{
    if (!m_isOpen)
        return;
    if (m_task) {
        m_task->reader.showClosingWords();
        m_speeches.closeAll(Closing::BrokenOff);
        withdrawQuestions();
    }
    close(end);
}

void RunModel::start(const std::string &contextId)
{
    if (m_task)
        return;
    if (!contextId.empty() && m_turn.contextId.empty())
        m_turn.contextId = contextId;
    const std::string own = "run-" + std::to_string(m_runCount);
    const std::string taskId = m_progress.taskId().empty() ? own : m_progress.taskId();
    m_task = &m_tasks.try_emplace(taskId, Task{{m_output, m_speeches, m_messageIds, own}}).first->second;
    m_runId = taskId + runSeparator + std::to_string(++m_task->runCount);
    const Json input = Json::object(
        {{"threadId", m_turn.contextId}, {"runId", m_runId}, {"messages", Json::array({m_usersMessage})}});
    m_output.send(EventType::RunStarted, {{"threadId", m_turn.contextId},
                                          {"runId", m_runId},
                                          {"protocolVersion", "1.0"},
                                          {"input", m_usersMessage.exists() ? input : Json()}});
    TaskContent &content = m_task->reader.content();
    if (!m_turn.rejoins)
        content.beginTurn();
    for (const Part &part : partsOf(m_turn.message)) {
        if (part.kind == Part::Kind::Result)
            content.calls().takeAnswer(part.value);
    }
}

/// Adds the results of long-running calls to `messages`. An answer in words is shown on its card alone.
Json RunModel::resumeEntriesFor(Task &task, Json &messages)
{
    Json entries;
    const auto add = [&](const Json &id, const Json &payload) {
        entries.append(Json::object({{"interruptId", id},
                                     {"status", payload.exists() ? "resolved" : "cancelled"},
                                     {"payload", payload}}));
    };
    const std::vector<Part> parts = partsOf(m_turn.message);
    for (const Part &part : parts) {
        if (part.kind != Part::Kind::Result)
            continue;
        if (Json result = task.reader.content().calls().messageFor(part.value); result.exists())
            messages.append(std::move(result));
        else
            add(part.value["id"], part.value["response"]);
    }
    const Json &question = task.waiting.at(0);
    if (!extension::hasMark(question["metadata"], extension::Mark::WantsWords))
        return entries;
    const auto first =
        std::ranges::find_if(parts, [](const Part &part) { return part.kind != Part::Kind::File; });
    add(question["id"], m_turn.answer.exists() ? m_turn.answer
                        : first != parts.end() ? first->value
                                               : Json());
    if (m_turn.answer.exists() || (parts.size() == 1 && parts.front().kind == Part::Kind::Text))
        m_usersMessage = {};
    return entries;
}

Json RunModel::interruptsOfPause()
{
    TaskReader &reader = m_task->reader;
    Json interrupts = reader.content().calls().waiting();
    if (interrupts.size() == 0) {
        // An agent that has ignored an answer has not said its question again.
        const std::string words = reader.takeClosingWords();
        interrupts.append(
            questionInWords(m_runId, m_progress.state(),
                            words.empty() ? wordsIn(partsOf(reader.status()["message"])) : words));
    }
    reader.showClosingWords();
    const Json place =
        Json::object({{"taskId", m_progress.taskId()}, {"status", TaskProgress::markOf(reader.status())}});
    for (Json &interrupt : interrupts.editItems()) {
        Json metadata = interrupt["metadata"];
        metadata.set("a2a", place);
        interrupt.set("metadata", std::move(metadata));
    }
    return interrupts;
}

/// The answer has arrived, or never can. Asking again could have an action done twice.
void RunModel::withdrawQuestions()
{
    Task *answered = lookUp(m_tasks, m_turn.taskId);
    if (answered && std::exchange(answered->waiting, Json::array()).size() > 0)
        m_output.checker().amend(extension::eventOf(extension::Waiting{Json::array()}));
}

void RunModel::close(const ResponseEnd &end)
{
    m_isOpen = false;
    m_task = nullptr;
    m_error = {};
    m_output.checker().endResponse(end);
}

} // namespace sightglass::a2a
