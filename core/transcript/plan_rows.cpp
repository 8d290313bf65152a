#include "core/transcript/plan_rows.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

bool isTalk(const Row &row)
{
    return row.speaker == Speaker::Assistant
        && (row.as<TextRow>() || row.as<ReasoningRow>() || row.as<NoticeRow>() || row.as<ErrorRow>()
            || row.as<FileRow>());
}

} // namespace

void PlanRows::apply(const Event &event)
{
    if (const auto task = extension::read<extension::Task>(event)) {
        take(*task);
    } else if (const auto plan = extension::read<extension::Plan>(event)) {
        follow(extension::listFrom<extension::PlanStep>(plan->steps));
    } else if (!m_ofTurn.empty()) {
        // No event makes more than one row that a step could hold.
        const Row *newest = m_writer.rows().previous(m_tail.first());
        if (newest && newest->id > m_lastAdopted)
            adopt(newest->id);
    } else {
        return;
    }
    m_lastAdopted = m_writer.newestId();
}

void PlanRows::setAtWork(bool isAtWork)
{
    if (std::exchange(m_isAtWork, isAtWork) == isAtWork || !m_current)
        return;
    show(*m_current);
    putClosingWordsIn(frontier(), m_tail.first());
}

void PlanRows::take(const extension::Task &task)
{
    Step &step = m_steps[task.id];
    step.id = task.id;
    if (!task.title.empty())
        step.title = task.title;
    if (!task.summary.empty())
        step.summary = task.summary;

    using enum extension::TaskStatus;
    if (task.status == Active) {
        open(step, firstRowOf(task.before));
    } else if (task.status == Done) {
        close(step, firstRowOf(task.before));
    } else if (task.status == Planned && step.state == Step::State::New) {
        step.state = Step::State::Planned;
        step.row = m_tail.add({.kind = StepRow{}}, TailRows::Rank::Plan);
    }
    show(step);
}

void PlanRows::follow(const std::vector<extension::PlanStep> &plan)
{
    using enum extension::StepStatus;
    StringSet listed;
    std::vector<extension::Task> ahead;
    for (const auto &[title, status] : plan) {
        std::string id = title;
        for (size_t number = listed.size(); !listed.insert(id).second; ++number)
            id = title + ' ' + std::to_string(number);
        const Step *known = lookUp(m_steps, id);
        const Step::State state = known ? known->state : Step::State::New;
        if (status == Done && state != Step::State::Done)
            take({.id = id, .title = title, .status = extension::TaskStatus::Done});
        else if (status == Active && state != Step::State::Open)
            ahead.push_back({.id = id, .title = title, .status = extension::TaskStatus::Active});
        else if (status == Planned)
            ahead.push_back({.id = id, .title = title, .status = extension::TaskStatus::Planned});
    }
    // What is planned is listed anew, since its order may have changed.
    for (const extension::Task &task : ahead) {
        if (task.status == extension::TaskStatus::Planned)
            listed.erase(task.id);
    }
    for (auto step = m_steps.begin(); step != m_steps.end();) {
        if (listed.contains(step->first)) {
            ++step;
        } else {
            giveUp(step->second);
            step = m_steps.erase(step);
        }
    }
    for (const extension::Task &task : ahead)
        take(task);
}

void PlanRows::giveUp(Step &step)
{
    if (m_current == &step)
        leaveCurrent(0);
    std::erase(m_ofTurn, &step);
    if (step.state == Step::State::Planned) {
        m_tail.remove(step.row);
    } else if (step.state == Step::State::Open && m_writer.rows().find(step.row)) {
        m_writer.rows().edit(step.row).kind = StepRow{step.id};
        m_writer.end(step.row, Progress::Stopped);
    }
}

void PlanRows::open(Step &step, RowId before)
{
    if (m_current != &step)
        leaveCurrent(before);
    place(step, before);
    step.state = Step::State::Open;
    m_current = &step;
    putIn(step.row, before ? before : m_tail.first());
}

void PlanRows::close(Step &step, RowId before)
{
    if (m_current == &step) {
        leaveCurrent(before);
        putIn(0, before ? before : m_tail.first());
    }
    place(step, before);
    step.state = Step::State::Done;
    m_writer.end(step.row, Progress::Done);
}

void PlanRows::place(Step &step, RowId before)
{
    if (step.state == Step::State::Planned)
        m_tail.remove(std::exchange(step.row, 0));
    if (step.row)
        return;
    step.row = m_writer.insert({.kind = StepRow{}, .startedAt = m_writer.event().at},
                               before ? before : m_tail.first());
    if (step.order == 0)
        step.order = ++m_placedCount;
    m_ofTurn.push_back(&step);
}

void PlanRows::leaveCurrent(RowId before)
{
    if (const Step *left = std::exchange(m_current, nullptr)) {
        putClosingWordsIn(0, before ? before : m_tail.first());
        show(*left);
    }
}

void PlanRows::adopt(RowId id)
{
    const Row &row = *m_writer.rows().find(id);
    if (row.speaker == Speaker::User) {
        // A message of ours that failed was never part of the conversation.
        if (!row.messageId.empty())
            beginTurn(id);
    } else if (isTalk(row)) {
        setStepOf(row, frontier());
    } else if (m_current) {
        putClosingWordsIn(m_current->row, id);
        setStepOf(row, m_current->row);
    }
}

void PlanRows::beginTurn(RowId before)
{
    leaveCurrent(before);
    std::vector<Step *> earlier = std::exchange(m_ofTurn, {});
    std::ranges::sort(earlier, {}, &Step::order);
    for (Step *step : earlier) {
        step->row = 0;
        if (step->state == Step::State::Open) {
            open(*step, 0);
            show(*step);
        }
    }
}

void PlanRows::show(const Step &step)
{
    if (!m_writer.rows().find(step.row))
        return;
    const bool isDone = step.state == Step::State::Done;
    const bool isAtWork = step.row == frontier();
    StepRow shown{step.id, isDone ? step.summary : ""};
    if (!isDone && !isAtWork)
        shown.waiting =
            step.state == Step::State::Planned ? StepRow::Waiting::ToBegin : StepRow::Waiting::ToGoOn;

    Row &row = m_writer.rows().edit(step.row);
    row.kind = std::move(shown);
    row.text = step.title.empty() ? step.id : step.title;
    row.progress = isDone ? Progress::Done : isAtWork ? Progress::Active : Progress::Stopped;
}

/// The rows from `first` up to the next step or the tail.
void PlanRows::putIn(RowId step, RowId first)
{
    const RowList &rows = m_writer.rows();
    for (const Row *row = rows.find(first); row && row->id != m_tail.first() && !row->as<StepRow>();
         row = rows.next(row->id))
        setStepOf(*row, step);
    putClosingWordsIn(step == frontier() ? step : 0, m_tail.first());
}

/// What is said after a step's last tool call stands below the step, unless its work is still going on.
void PlanRows::putClosingWordsIn(RowId step, RowId before)
{
    const RowList &rows = m_writer.rows();
    for (const Row *row = rows.previous(before); row && isTalk(*row); row = rows.previous(row->id))
        setStepOf(*row, step);
}

void PlanRows::setStepOf(const Row &row, RowId step)
{
    if (row.step != step && row.speaker == Speaker::Assistant)
        m_writer.rows().edit(row.id).step = step;
}

/// 0 unless the message is of this turn.
RowId PlanRows::firstRowOf(const std::string &messageId) const
{
    const RowList &rows = m_writer.rows();
    RowId first = 0;
    for (const Row *row = messageId.empty() ? nullptr : rows.previous(m_tail.first());
         row && row->speaker == Speaker::Assistant; row = rows.previous(row->id)) {
        if (row->messageId == messageId)
            first = row->id;
        else if (first)
            break;
    }
    return first;
}

} // namespace sightglass
