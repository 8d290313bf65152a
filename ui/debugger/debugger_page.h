#pragma once

#include "core/transcript/row.h"

#include <QWidget>

class QTabWidget;

namespace sightglass {

class DebugSession;
class DebuggerHeader;
class EventList;
class ProblemList;
class ThreadSession;

/// All the debugger's panes for one thread.
class DebuggerPage : public QWidget
{
    Q_OBJECT

public:
    /// `thread` must outlive it.
    explicit DebuggerPage(ThreadSession &thread);
    ~DebuggerPage() override;

    DebugSession &session() const { return *m_session; }

    // These wait until the timeline has got that far.
    void showRow(RowId id);
    /// `index` is the problem's in the thread's summary.
    void showProblem(size_t index);

signals:
    void rowRequested(sightglass::RowId id);

private:
    QWidget *makeDetails();
    void addTabCommands();
    void onceCaughtUp(std::function<void()> action);

    std::unique_ptr<DebugSession> m_session;
    QWidget *m_content = nullptr;
    DebuggerHeader *m_header = nullptr;
    EventList *m_events;
    ProblemList *m_problems;
    QTabWidget *m_tabs;
    QWidget *m_eventPane = nullptr;
    std::function<void()> m_pending;
};

} // namespace sightglass
