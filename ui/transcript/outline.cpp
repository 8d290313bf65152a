#include "ui/transcript/outline.h"

#include "ui/models/transcript_model.h"

#include <QDateTime>

namespace sightglass {
namespace {

constexpr int maxNesting = 16;

/// A card that waits within a run shows all that is known of its call, whose row would only seem to be at
/// work.
bool standsFor(const Row &card, const Row &call)
{
    const auto *asking = card.as<ApprovalRow>();
    return asking && card.progress == Progress::Active && asking->question.isWithinRun && call.as<ToolRow>()
        && asking->question.interrupt["toolCallId"].is(call.as<ToolRow>()->callId);
}

/// An agent has to close its step before its run can pause. So the step that waits is the last one, unless
/// the agent has said or done something outside it since.
bool isPausedStep(const TranscriptModel &model, int index)
{
    const Row &step = model.rowAt(index);
    const Row &last = model.rowAt(model.rowCount() - 1);
    if (!step.as<StepRow>() || step.progress == Progress::Active || step.progress == Progress::Failed
        || !last.as<ApprovalRow>() || last.progress != Progress::Active)
        return false;
    while (++index < model.rowCount()) {
        const Row &row = model.rowAt(index);
        const bool isWork = row.as<StepRow>() || row.as<TextRow>() || row.as<ToolRow>();
        if (isWork && row.step != step.id)
            return false;
    }
    const Question &question = last.as<ApprovalRow>()->question;
    return !question.isWithinRun && question.kind != Question::Kind::Breakpoint;
}

} // namespace

Outline::Outline(const TranscriptModel &model)
    : m_model(model)
{
}

void Outline::note(const Row &row)
{
    for (const RowId group : {row.step, row.subagent}) {
        if (group != 0 && (!hasWork(group) || row.id < m_firstMembers[group]))
            m_firstMembers[group] = row.id;
    }
}

bool Outline::hasWork(RowId id) const
{
    const auto member = m_firstMembers.find(id);
    const int index = member == m_firstMembers.end() ? -1 : m_model.indexOf(member->second);
    return index >= 0 && (m_model.rowAt(index).step == id || m_model.rowAt(index).subagent == id);
}

bool Outline::isHidden(int index) const
{
    const Row *row = &m_model.rowAt(index);
    const bool needsAttention =
        row->as<ErrorRow>() || (row->as<ApprovalRow>() && row->progress == Progress::Active);
    if (index + 1 < m_model.rowCount() && standsFor(m_model.rowAt(index + 1), *row))
        return true;
    if (needsAttention || m_states.empty())
        return false;
    for (int level = 0; row && level < maxNesting; ++level) {
        if (isClosed(row->step) || isClosed(row->subagent))
            return true;
        row = groupOf(*row);
    }
    return false;
}

int Outline::neighbour(int index, int direction) const
{
    for (index += direction; index >= 0 && index < m_model.rowCount(); index += direction) {
        if (!isHidden(index))
            return index;
    }
    return -1;
}

int Outline::depth(int index) const
{
    int depth = 0;
    const Row *row = &m_model.rowAt(index);
    while (depth < maxNesting && (row = groupOf(*row)))
        ++depth;
    return depth;
}

bool Outline::beginsTurn(int index) const
{
    const int previous = neighbour(index, -1);
    if (previous < 0)
        return false;
    const Row &above = m_model.rowAt(previous);
    const Row &row = m_model.rowAt(index);
    return above.speaker != row.speaker || (row.speaker == Speaker::User && above.messageId != row.messageId);
}

int Outline::gapAbove(int index) const
{
    const int previous = neighbour(index, -1);
    if (previous < 0)
        return px(16);
    if (beginsTurn(index))
        return px(28);
    const Row &above = m_model.rowAt(previous);
    if (above.as<StepRow>() || (above.as<FileRow>() && m_model.rowAt(index).as<FileRow>()))
        return px(6);
    return px(above.speaker == Speaker::User || above.as<CheckpointRow>() ? 8 : 12);
}

Presentation Outline::presentationOf(int index) const
{
    const Row &row = m_model.rowAt(index);
    Presentation presentation{.foldsIntermediateText = m_settings.foldsIntermediateText,
                              .readOnly = m_settings.readOnly,
                              .hasWork = hasWork(row.id),
                              .isPaused = isPausedStep(m_model, index)};
    // Each is set only where it matters, since a new presentation lays its row out again.
    presentation.canRerun = row.as<CheckpointRow>() && m_settings.canRerun();
    presentation.retryContinues = row.as<ErrorRow>() && m_settings.retryContinues;
    if (const auto *error = row.as<ErrorRow>(); error && error->canRetry)
        presentation.retryWait = m_settings.retryWait;
    if (const Row *group = row.author.empty() ? nullptr : groupOf(row)) {
        const auto *subagent = group->as<SubagentRow>();
        presentation.isNamedByGroup = subagent ? subagent->name == row.author : group->text == row.author;
    }
    presentation.opensAgent = row.as<ToolRow>() && m_settings.opensAgents;
    presentation.isBeingEdited = row.id == m_settings.editedRow;
    if (const auto state = m_states.find(row.id); state != m_states.end()) {
        presentation.open = state->second.open;
        presentation.showsAll = state->second.showsAll;
        presentation.toggles = state->second.toggles;
        presentation.parts = state->second.parts;
        presentation.formHeight = state->second.formHeight;
    }
    if (const auto *approval = row.as<ApprovalRow>()) {
        presentation.expired = approval->question.hasExpired(double(QDateTime::currentMSecsSinceEpoch()));
        const auto held =
            std::ranges::find(m_settings.heldAnswers, approval->question.id, &Answer::questionId);
        if (held != m_settings.heldAnswers.end())
            presentation.heldAnswer = held->kind;
        if (const auto note = m_settings.ruleNotes.find(row.id); note != m_settings.ruleNotes.end())
            presentation.ruleNote = note->second;
    }
    return presentation;
}

const Row *Outline::groupOf(const Row &row) const
{
    // Of the two, the one that began later lies inside the other.
    const int inner = std::max(m_model.indexOf(row.step), m_model.indexOf(row.subagent));
    return inner < 0 ? nullptr : &m_model.rowAt(inner);
}

bool Outline::isClosed(RowId id) const
{
    const auto state = m_states.find(id);
    return state != m_states.end() && state->second.open == false && m_model.indexOf(id) >= 0;
}

} // namespace sightglass
