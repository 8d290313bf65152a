#pragma once

#include "core/transcript/row.h"
#include "ui/theme/icons.h"

#include <QWidget>

class QActionGroup;
class QStackedWidget;

namespace sightglass {

class ApprovalsView;
class ChatView;
class CompareView;
class DataGuard;
class DebuggerView;
class ApprovalService;
class Preferences;
class ThreadSession;
class Workspace;

/// The frame around the views. Each view is a page with a tab in the top bar.
class MainWindow : public QWidget
{
    Q_OBJECT

public:
    static constexpr QSize usualSize{1440, 900};
    static constexpr QSize smallestSize{560, 400};

    /// Both must outlive the window. It puts the preferred theme in force.
    MainWindow(Workspace &workspace, Preferences &preferences);
    ~MainWindow() override;

    ChatView &chat() const { return *m_chat; }
    ApprovalService &approvals() const { return *m_approvals; }
    /// Shows a pause of the queue, and brings the window forward.
    void showApproval(qint64 id);
    /// Starts a thread with the agent at a URL or in a folder, whichever view is showing.
    void connectTo(const QString &place);
    /// Opens a recording or a capture, and keeps it among the recent files unless it cannot be read.
    void openFile(const QString &path);
    /// Shows the thread that was on screen when the application last closed.
    void resume();
    /// `name` is one of viewNames().
    void showView(const QString &name);
    static QStringList viewNames();
    /// Shows an open thread in the debugger, at that row's events unless it is 0.
    void debug(ThreadSession *thread, RowId row = 0);
    /// Whether the debugger has yet to catch up with its thread.
    bool isCatchingUp() const;

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QAction *addView(QWidget *page, const QString &name, Icon icon);
    void addApprovals();
    void addDebugger();
    void addCompare();
    /// The menu bar and the top bar, which share their commands.
    QLayout *makeBars();
    QList<QAction *> makeHelp();
    QAction *makePalette();
    QWidget *makeStoreBanner();
    void followPreferences();

    Workspace &m_workspace;
    Preferences &m_preferences;
    QStackedWidget *m_views;
    QActionGroup *m_jobTabs;
    std::unique_ptr<ApprovalService>
        m_approvals; ///< Made before the views, so that it hears of a thread before they do.
    ChatView *m_chat;
    ApprovalsView *m_approvalsView;
    CompareView *m_compare;
    DataGuard *m_dataGuard;
    DebuggerView *m_debugger = nullptr;
};

} // namespace sightglass
