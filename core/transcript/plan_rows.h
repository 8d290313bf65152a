#pragma once

#include "core/events/observed_events.h"
#include "core/events/session_events.h"
#include "core/transcript/tail_rows.h"

namespace sightglass {

/// The steps of an agent's plan. Unlike those of a run they are announced ahead, outlast turns, and are
/// heard of only after some of their work. An open step has a row in each turn.
class PlanRows
{
public:
    PlanRows(RowWriter &writer, TailRows &tail)
        : m_writer(writer)
        , m_tail(tail)
    {
    }

    /// Takes any event, after its other rows have been made.
    void apply(const Event &event);
    void setAtWork(bool isAtWork);
    /// The row of the step that the agent is at work in, or 0.
    RowId frontier() const { return m_isAtWork && m_current ? m_current->row : 0; }

private:
    struct Step {
        enum class State { New, Planned, Open, Done };

        std::string id;
        std::string title;
        std::string summary;
        State state = State::New;
        RowId row = 0; ///< In this turn.
        size_t order = 0; ///< Of its first row.
    };

    void take(const extension::Task &task);
    void follow(const std::vector<extension::PlanStep> &plan);
    void giveUp(Step &step);
    void open(Step &step, RowId before);
    void close(Step &step, RowId before);
    void place(Step &step, RowId before);
    void leaveCurrent(RowId before);
    void adopt(RowId id);
    void beginTurn(RowId before);
    void show(const Step &step);
    void putIn(RowId step, RowId first);
    void putClosingWordsIn(RowId step, RowId before);
    void setStepOf(const Row &row, RowId step);
    RowId firstRowOf(const std::string &messageId) const;

    RowWriter &m_writer;
    TailRows &m_tail;
    StringMap<Step> m_steps;
    std::vector<Step *> m_ofTurn;
    Step *m_current = nullptr;
    size_t m_placedCount = 0;
    RowId m_lastAdopted = 0;
    bool m_isAtWork = true;
};

} // namespace sightglass
