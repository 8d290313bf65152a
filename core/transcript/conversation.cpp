#include "core/transcript/conversation.h"

#include "core/events/extension_events.h"
#include "core/events/state_events.h"
#include "core/reducers/state.h"
#include "core/transcript/attached_text.h"
#include "core/transcript/changed_files.h"
#include "core/transcript/output_rows.h"

#include <algorithm>
#include <utility>

namespace sightglass {

void Conversation::apply(const Event &event, const Run &run, ProblemLog &problems)
{
    if (isDelta(event.type) && run.number == m_runNumber && run.outcome == Outcome::Running)
        return applyDelta(event, run, problems);

    m_messageRows.prepareFor(event);
    const Reconciliation reconciliation = m_messages.apply(event, problems);
    reduceState(m_state, event, problems);
    m_interrupts.apply(event, run, m_messages, problems);

    m_writer.enter(event, run);
    m_surfaceRows.reportTo(problems);
    if (std::exchange(m_runNumber, run.number) != run.number)
        beginRun(event);
    showScopes(event);
    m_checkpointRows.apply(event);
    m_messageRows.stream(event);
    if (!reconciliation.listed.empty() || !reconciliation.dropped.empty()) {
        m_messageRows.follow(reconciliation);
        noteFirstMessage();
    }
    if (event.type == EventType::RunRequested) {
        showRequest(event);
    } else if (event.type == EventType::RunStarted) {
        showAction(event["input"]);
        noteTurnStart(event["input"]["messages"]);
    } else if (const auto left = extension::read<extension::WorkLeft>(event)) {
        m_endingRows.noteWorkLeft(left->next);
    } else if (const auto failure = extension::read<extension::Failure>(event)) {
        m_endingRows.showFailure(*failure, event.owner());
    } else if (const auto settled = extension::read<extension::QuestionSettled>(event)) {
        m_endingRows.settle(*settled);
        restartClockOfCall(*settled, event.at);
    } else if (const auto output = extension::read<extension::RunOutput>(event)) {
        showOutput(m_writer, run.number, output->value);
    }
    if (m_runQuestions.apply(event, run, m_messages) && run.outcome == Outcome::Running)
        m_endingRows.ask(m_runQuestions.waiting(), run);

    // A watched agent's user makes no request: their messages come as events.
    if (run.isObserved && run.parentNumber == 0 && event.type == EventType::TextMessageEnd)
        noteFirstMessage();
    m_remarkRows.apply(event);
    if (run.outcome != Outcome::Running)
        settle(event, run);
    m_tailRows.keepLast();
    m_planRows.apply(event);
    if (!run.isObserved)
        m_planRows.setAtWork(run.outcome == Outcome::Running);
    if (m_messages.isDueForPacking())
        m_messages.packOldest([this](const Json &message) { return m_messageRows.textsOf(message); });
}

/// The steps of apply() that a delta can matter to, in the midst of its run.
void Conversation::applyDelta(const Event &event, const Run &run, ProblemLog &problems)
{
    m_messages.apply(event, problems);
    m_writer.enter(event, run);
    m_surfaceRows.reportTo(problems);
    m_scopeRows.noticeOwner(event);
    m_messageRows.stream(event);
    m_tailRows.keepLast();
    m_planRows.apply(event);
}

void Conversation::showPreview(std::string_view text, bool agentIsAtWork)
{
    m_planRows.setAtWork(agentIsAtWork);
    if (text.empty()) {
        if (m_previewRow)
            m_tailRows.remove(std::exchange(m_previewRow, 0));
        return;
    }
    if (!m_previewRow)
        m_previewRow =
            m_tailRows.add({.kind = PreviewRow{}, .progress = Progress::Active}, TailRows::Rank::Preview);
    if (const Row &shown = *rows().find(m_previewRow);
        shown.text != text || shown.step != m_planRows.frontier()) {
        Row &row = rows().edit(m_previewRow);
        // Sealed, each version would take room on a page for good.
        row.text = {};
        row.text.append(text);
        row.step = m_planRows.frontier();
    }
}

/// This is also reached by each event that comes after its run has ended.
void Conversation::settle(const Event &event, const Run &run)
{
    m_messageRows.settle(run);
    m_surfaceRows.settle(run);
    m_scopeRows.settle(run);
    if (event.type == EventType::RunFinished || event.type == EventType::RunError
        || event.type == EventType::RunAborted) {
        showChangedFiles(run);
        m_endingRows.endRun(event, run, m_interrupts.waiting());
    } else if (extension::is<extension::Waiting>(event)) {
        m_endingRows.ask(m_interrupts.waiting(), run);
    }
    m_endingRows.showWorkLeft(run);
}

/// The time that a person took to decide is no part of a call's duration.
void Conversation::restartClockOfCall(const extension::QuestionSettled &settled, double now)
{
    for (const Question &question : m_runQuestions.waiting()) {
        const Row *call = rows().find(m_messageRows.rowOfCall(question.interrupt["toolCallId"].string()));
        if (question.id == settled.id && call && call->progress == Progress::Active)
            rows().edit(call->id).startedAt = now;
    }
}

void Conversation::showChangedFiles(const Run &run)
{
    // A run that has finished can still be reported as failed.
    if (std::exchange(m_lastRunWithFiles, run.number) == run.number)
        return;
    for (Row &file : changedFilesOf(m_writer, run.number))
        m_writer.insert(std::move(file));
}

void Conversation::markAttempt(const Attempt &attempt)
{
    const Row *row = rows().previous(0);
    while (row && row->speaker != Speaker::User)
        row = rows().previous(row->id);
    if (!row || runOf(row->id) != attempt.run || *row->attempt == attempt)
        return;
    if (runOf(m_attemptRow) == attempt.run && rows().find(m_attemptRow))
        rows().edit(m_attemptRow).attempt = {};
    m_attemptRow = row->id;
    rows().edit(m_attemptRow).attempt = attempt;
}

void Conversation::withdrawQuestions()
{
    m_interrupts.withdraw();
    m_endingRows.withdrawQuestions();
}

void Conversation::beginRun(const Event &event)
{
    m_scopeRows.beginRun();
    m_surfaceRows.surfaces().beginRun();
    m_endingRows.beginRun(event.type == EventType::RunRequested ? event.json : event["input"]);
}

void Conversation::showRequest(const Event &request)
{
    m_lastRequest = request.json;
    const auto newMessages = request["newMessages"].items();
    for (const Json &message : newMessages)
        m_messageRows.showUnsent(message);
    if (request["notice"].isString())
        m_writer.begin({.kind = NoticeRow{}, .speaker = Speaker::User, .text = request["notice"].string()});
    showAction(request.json);
    noteFirstMessage();
    noteTurnStart(request[newMessages.empty() ? "messages" : "newMessages"]);

    m_endingRows.retryUnsent([&](const Row &row) {
        const TurnStart *turn = lookUp(m_turnStarts, row.messageId);
        if (turn && turn->action.exists())
            return turn->action == request["forwardedProps"]["a2uiAction"];
        return m_messages.list().find(row.messageId)
            || std::ranges::any_of(newMessages,
                                   [&](const Json &message) { return message["id"].is(row.messageId); });
    });
    for (const Row *row = rows().previous(0);
         row && row->speaker == Speaker::User && m_writer.isOfThisRun(row->id);
         row = rows().previous(row->id))
        m_endingRows.noteSent(row->id);
    if (request["given"].size() > 0)
        m_writer.begin({.kind = ActivityRow{"Given", request["given"]}});
}

/// An action that travels beside the messages still begins a turn. A retry carries the same one again.
void Conversation::showAction(const Json &input)
{
    const Json &action = input["forwardedProps"]["a2uiAction"];
    if (!action.exists() || std::exchange(m_lastAction, action) == action)
        return;
    if (const std::optional<std::string> words = m_surfaceRows.noteAction(action)) {
        const std::string id = "sightglass.action." + std::to_string(m_runNumber);
        const Json message = Json::object({{"id", id}, {"role", "user"}, {"content", *words}});
        m_messageRows.showUnsent(message);
        m_turnStarts[id] = {
            .run = m_runNumber, .message = message, .action = action, .messagesBefore = input["messages"]};
    }
}

void Conversation::noteFirstMessage()
{
    for (const Row *row = rows().first(); row && m_firstMessage.empty(); row = rows().next(row->id)) {
        if (row->speaker != Speaker::User)
            continue;
        const std::string text = row->text.read();
        const auto [words, files] = splitAttachedTexts(text);
        m_firstMessage = words.empty() && !files.empty() ? files.front().name : words;
    }
}

void Conversation::noteTurnStart(const Json &messages)
{
    const auto items = messages.items();
    const auto message =
        std::find_if(items.rbegin(), items.rend(), [](const Json &each) { return each["role"].is("user"); });
    // A resume or a retry carries the same message again, and stays in its turn.
    if (message != items.rend())
        m_turnStarts.try_emplace(
            (*message)["id"].string(),
            TurnStart{.run = m_runNumber, .message = *message, .checkpoint = checkpoint()});
    m_statesBefore.try_emplace(m_runNumber, m_state);
}

std::vector<TurnStart> Conversation::turns() const
{
    std::vector<TurnStart> turns;
    for (const Row *row = rows().first(); row; row = rows().next(row->id)) {
        if (row->speaker == Speaker::User
            && (turns.empty() || !turns.back().message["id"].is(row->messageId))) {
            // Otherwise it came in a snapshot: another client sent it, or the agent gave it a new id.
            if (const TurnStart *sent = lookUp(m_turnStarts, row->messageId))
                turns.push_back(*sent);
            else if (const MessageList::Held *held = m_messages.list().find(row->messageId))
                turns.push_back({.run = runOf(row->id), .message = held->json()});
        }
        if (!turns.empty())
            turns.back().rows.push_back(row->id);
    }
    for (TurnStart &turn : turns) {
        const auto before = m_statesBefore.find(turn.run);
        turn.state = before == m_statesBefore.end() ? m_state : before->second;
    }
    return turns;
}

void Conversation::showScopes(const Event &event)
{
    m_scopeRows.noticeOwner(event);
    switch (event.type) {
    case EventType::StepStarted:
        return m_scopeRows.startStep(event);
    case EventType::StepFinished:
        return m_messageRows.endModelStep(m_scopeRows.finishStep(event));
    case EventType::SubagentStarted:
        return m_scopeRows.startSubagent(event);
    case EventType::SubagentFinished:
    case EventType::SubagentError:
        return m_scopeRows.endSubagent(event);
    default:
        return;
    }
}

} // namespace sightglass
