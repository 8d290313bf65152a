#pragma once

#include "core/clients/connection.h"
#include "core/store/search_hit.h"
#include "ui/chat/send_key.h"
#include "ui/requests/review.h"

#include <QHash>
#include <QWidget>

class QStackedWidget;

namespace sightglass {

class ChatPage;
class ConnectPage;
class ConnectionList;
class Inspector;
class SidePanes;
class Sidebar;
class ThreadSession;
class ThreadActions;
class Workspace;

/// The window's Chat view: the sidebar, one page for each open thread, and the inspector.
class ChatView : public QWidget
{
    Q_OBJECT

public:
    /// `workspace` must outlive it, and have no open thread yet.
    explicit ChatView(Workspace &workspace);

    /// Starts a thread with the agent at `url`, or says under the URL field what is wrong with it.
    void connectTo(const QString &url);
    /// Saves a connection for it, unless there is one, and starts a thread.
    void startCommand(const Command &command);
    void startDemo();
    /// Does nothing if there is no such thread.
    void openThread(ThreadKey key);
    void openHit(const SearchHit &hit);
    /// One that is open.
    void showThread(ThreadSession *thread);
    /// Selects a row of the current thread.
    void showRow(RowId row);
    /// Comes back from a form or from the problems to the last thread's transcript.
    void showConversation();
    void setFoldsIntermediateText(bool folds);
    void setSendKey(SendKey key);

    /// Null while the connection form is up.
    ThreadSession *currentThread() const;
    SidePanes &panes() const { return *m_panes; }
    /// The commands that start a thread and that add a connection.
    QList<QAction *> startingActions() const { return m_startingActions; }
    QAction *sidebarToggle() const { return m_toggleSidebar; }
    QAction *inspectorToggle() const { return m_toggleInspector; }

signals:
    void reviewRequested(sightglass::ThreadKey key, const sightglass::Review &review);
    void currentThreadChanged(sightglass::ThreadSession *thread);
    void savingAsTestRequested(sightglass::ThreadKey key);
    void rerunRequested(sightglass::ThreadKey key);
    // Both concern the current thread.
    void rowEventsRequested(sightglass::RowId row);
    void problemEventRequested(size_t index);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QAction *command(const QString &text, const QKeySequence &keys, const std::function<void()> &run);
    void addThreadCommands();
    void connectParts();
    ConnectPage &connectPage();
    void addPage(ThreadSession *thread);
    void removePage(ThreadSession *thread);
    void showPage(QWidget *page);
    void newThread();
    void startThread(const Connection &connection);
    void renameThread(ThreadKey key);
    void addConnection();
    void editConnection(const Connection &connection);
    void focusNextPane();

    Workspace &m_workspace;
    QHash<ThreadSession *, ChatPage *> m_pageOf;
    ThreadSession *m_lastShown = nullptr;
    bool m_foldsIntermediateText = false;
    SendKey m_sendKey = SendKey::Enter;
    QList<QAction *> m_startingActions;
    QAction *m_toggleSidebar;
    QAction *m_toggleInspector;
    QStackedWidget *m_pages;
    ConnectPage *m_connectPage = nullptr;
    Inspector *m_inspector;
    ThreadActions *m_threadActions;
    ConnectionList *m_connections = nullptr;
    Sidebar *m_sidebar = nullptr;
    SidePanes *m_panes = nullptr;
};

} // namespace sightglass
