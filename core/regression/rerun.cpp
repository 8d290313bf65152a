#include "core/regression/rerun.h"

#include "core/format_message.h"
#include "core/json/text.h"
#include "core/surfaces/data_model.h"
#include "core/threads/thread_session.h"

#include <algorithm>

namespace sightglass {
namespace {

RowId lastWaitingRow(const std::vector<Row> &rows)
{
    const auto found = std::find_if(rows.rbegin(), rows.rend(), [](const Row &row) {
        return row.as<ApprovalRow>() && row.progress == Progress::Active;
    });
    return found == rows.rend() ? 0 : found->id;
}

} // namespace

Rerun::Rerun(ThreadSession &thread, Script script, Veto veto)
    : QObject(&thread)
    , m_thread(thread)
    , m_script(std::move(script))
    , m_veto(std::move(veto))
    , m_ownSettings(thread.connection()->settings)
{
    connect(&thread, &ThreadSession::entryMade, this, [this](const Entry &entry) {
        m_result.hasIntents |= std::holds_alternative<Entry::Intent>(entry.content);
    });
    // Queued, so that the thread has finished announcing its state before it is given a command.
    connect(&thread, &ThreadSession::statusChanged, this, &Rerun::proceed, Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, &Rerun::proceed, Qt::QueuedConnection);
}

void Rerun::proceed()
{
    // Until a reply has left, the summary still lists its question.
    const bool isAsked =
        m_stage == Stage::Answering && m_thread.summary().awaitsReply() && m_thread.canBeAnswered()
        && !m_isStopping
        && (lastWaitingRow(m_thread.rows()) != m_answeredRow || m_thread.summary().lastReply.hasFailed);
    if (m_stage == Stage::Over || (m_thread.isBusy() && !isAsked))
        return;
    if (const Result<> done = step(); !done) {
        noteFailure(done.error().message);
        finish();
    } else {
        QMetaObject::invokeMethod(this, &Rerun::proceed, Qt::QueuedConnection);
    }
}

Result<> Rerun::step()
{
    switch (m_stage) {
    case Stage::Choosing:
        ++m_result.turnCount;
        m_stage = Stage::Sending;
        for (const auto &[setting, choice] : turn().choices) {
            if (const Result<> chosen = m_thread.choose(setting, choice); !chosen)
                return chosen;
        }
        break;
    case Stage::Sending:
        m_stage = Stage::Answering;
        return send();
    case Stage::Answering:
        return answer();
    case Stage::Ending:
        endTurn();
        break;
    case Stage::Over:
        break;
    }
    return {};
}

Result<> Rerun::send()
{
    m_answers = RecordedAnswers(turn().answers);
    useSettings(turn().settings);
    if (!turn().action)
        return m_thread.send(turn().message);
    const Row *row = rowOf(turn().surface);
    if (!row || contentAfterEdits(*row) != turn().surfaceContent)
        return Error{
            formatMessage(tr("The surface %1 did not come as recorded, so its button was not pressed."),
                          inQuotes(turn().surface.id))};
    a2ui::Action action = *turn().action;
    action.payload.edit(action.payload["userAction"].exists() ? "userAction" : "action")
        ->set("surfaceId", row->as<SurfaceRow>()->surfaceId);
    action.maskedPayload = action.payload;
    return m_thread.act(action);
}

Result<> Rerun::answer()
{
    const Summary &summary = m_thread.summary();
    const bool wasStopped = std::exchange(m_isStopping, false);
    if (summary.run.brokeOff() && !wasStopped) {
        return Error{summary.run.error.empty() ? formatMessage(tr("The run did not finish."))
                                               : formatMessage(tr("The run failed: %1"), summary.run.error)};
    }
    if (summary.awaitsReply() && summary.lastReply.hasFailed)
        return Error{formatMessage(tr("The answer did not reach the agent. %1"), summary.lastReply.failure)};
    if (!summary.questions.empty() && !wasStopped) {
        const Result<std::vector<Answer>> answers = m_answers.take(summary.questions, m_thread.rows());
        if (!answers)
            return answers.error();
        if (!answers->empty()) {
            m_answeredRow = lastWaitingRow(m_thread.rows());
            useSettings(turn().settings);
            const Result<> allowed = m_veto ? m_veto(*answers) : Result<>();
            return allowed ? m_thread.answerAll(*answers) : allowed;
        }
        m_isStopping = summary.awaitsReply();
        if (m_isStopping) {
            m_thread.stop();
            return {};
        }
    }
    for (const Subject &subject : m_answers.unasked())
        noteFailure(formatMessage(tr("The agent no longer pauses for %1"), subject.description()));
    m_stage = Stage::Ending;
    for (const Script::Edit &each : turn().edits) {
        if (const Row *row = rowOf(each.surface))
            m_thread.editSurface(row->id, each.path, each.value);
    }
    return {};
}

void Rerun::endTurn()
{
    m_stage = Stage::Choosing;
    m_result.isComplete = m_result.turnCount == m_script.turns.size();
    if (m_result.isComplete)
        finish();
}

const Row *Rerun::rowOf(const Script::Surface &surface) const
{
    std::vector<const Row *> all;
    const Row *namesake = nullptr;
    for (const Row &row : m_thread.rows()) {
        if (const auto *shown = row.as<SurfaceRow>()) {
            all.push_back(&row);
            namesake = shown->surfaceId == surface.id ? &row : namesake;
        }
    }
    const Row *inPlace = surface.place < all.size() ? all[surface.place] : nullptr;
    return namesake && (!inPlace || inPlace->as<SurfaceRow>()->surfaceId != surface.id) ? namesake : inPlace;
}

// An edit does not make the thread busy, so those of the last turn may not have reached the row yet.
Json Rerun::contentAfterEdits(const Row &row) const
{
    SurfaceRow surface = *row.as<SurfaceRow>();
    for (const Script::Edit &edit : m_script.turns[m_result.turnCount - 2].edits) {
        if (rowOf(edit.surface) == &row)
            std::ignore = a2ui::writeAt(surface.data, a2ui::absolutePath(edit.path), edit.value);
    }
    return contentOf(surface);
}

void Rerun::useSettings(const Json &settings)
{
    Connection connection = *m_thread.connection();
    if (std::exchange(connection.settings, settings) != settings)
        m_thread.setConnection(connection);
}

void Rerun::noteFailure(const std::string &sentence)
{
    m_result.failures.push_back(formatMessage(tr("Turn %1: %2"), m_result.turnCount, sentence));
}

void Rerun::finish()
{
    m_stage = Stage::Over;
    useSettings(m_ownSettings);
    emit finished(m_result);
}

} // namespace sightglass
