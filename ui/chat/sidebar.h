#pragma once

#include "core/clients/connection.h"
#include "ui/widgets/layout.h"

namespace sightglass {

class EntryList;
class EntryModel;
class Thread;
class ThreadListModel;
class Workspace;

/// The open threads over the connections.
class Sidebar : public Pane
{
    Q_OBJECT

public:
    Sidebar(Workspace &workspace, QAction *newThread, QAction *addConnection);

    /// Null marks none.
    void markCurrent(const Thread *thread);
    /// The thread `steps` rows below `thread`, going round at the ends. Null if none is open.
    Thread *threadAfter(const Thread *thread, int steps) const;

signals:
    void threadChosen(sightglass::Thread *thread);
    void connectionChosen(const sightglass::Connection &connection);
    void connectionEditRequested(const sightglass::Connection &connection);

private:
    void setUpThreads();
    void setUpConnections();
    void refreshConnections();

    Workspace &m_workspace;
    ThreadListModel *m_threads;
    EntryList *m_threadList;
    EntryModel *m_connections;
    EntryList *m_connectionList;
};

} // namespace sightglass
