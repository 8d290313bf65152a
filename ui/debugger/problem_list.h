#pragma once

#include "ui/debugger/session_pane.h"

namespace sightglass {

class EntryList;
class EntryModel;
class PillLabel;

/// The problems with their counts, and the lints apart. Choosing one goes to its event.
class ProblemList : public SessionPane
{
    Q_OBJECT

public:
    explicit ProblemList(DebugSession &session);

    /// Goes to the problem's next occurrence, or round to its first.
    void goToProblem(size_t index);

signals:
    void problemChosen(const sightglass::Problem &problem);

protected:
    void refresh() override;

private:
    void goToNext();
    void goTo(const ProblemMark &mark);

    EntryModel *m_model;
    EntryList *m_list;
    PillLabel *m_count;
    QAction *m_next;
    QList<int> m_problemOfRow; ///< -1 for the heading of the lints.
    std::vector<Position> m_firstPositions; ///< By problem.
    std::optional<size_t> m_listedMarkCount;
};

} // namespace sightglass
