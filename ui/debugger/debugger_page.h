#pragma once

#include "core/transcript/row.h"

#include <QWidget>

class QTabBar;
class QTabWidget;

namespace sightglass {

class BreakpointBar;
class DebugSession;
class DebuggerHeader;
class EventList;
class PriceBook;
class ProblemList;
class ThreadSession;

/// All the debugger's panes for one thread.
class DebuggerPage : public QWidget
{
    Q_OBJECT

public:
    /// Both must outlive it.
    DebuggerPage(ThreadSession &thread, PriceBook &priceBook);
    ~DebuggerPage() override;

    DebugSession &session() const { return *m_session; }

    // These wait until the timeline has got that far.
    void showRow(RowId id);
    /// `index` is the problem's in the thread's summary.
    void showProblem(size_t index);
    /// Of the breakpoint that the thread is at.
    void editState();

signals:
    void settingsEdited(const sightglass::Json &settings);
    void rowRequested(sightglass::RowId id);

private:
    QWidget *makeDetails(const PriceBook &priceBook);
    QWidget *makeLists(PriceBook &priceBook);
    void addTabCommands();
    void onceCaughtUp(std::function<void()> action);

    std::unique_ptr<DebugSession> m_session;
    QWidget *m_content = nullptr;
    DebuggerHeader *m_header = nullptr;
    BreakpointBar *m_breakpointBar;
    EventList *m_events;
    ProblemList *m_problems;
    QTabWidget *m_tabs;
    QTabBar *m_lists = nullptr;
    QWidget *m_eventPane = nullptr;
    QWidget *m_modelPane = nullptr;
    QWidget *m_toolPane = nullptr;
    std::function<void()> m_pending;
};

} // namespace sightglass
