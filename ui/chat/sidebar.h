#pragma once

#include "core/store/thread_record.h"
#include "ui/widgets/layout.h"

namespace sightglass {

class EntryList;
class ThreadListModel;
class Workspace;

/// The threads, over the connections.
class Sidebar : public Pane
{
    Q_OBJECT

public:
    Sidebar(Workspace &workspace, QAction *newThread, QWidget *connections);

    /// 0 marks none.
    void markCurrent(ThreadKey key);
    /// The next thread in that direction (1 or -1), going round at the ends. 0 if none is listed.
    ThreadKey threadAfter(ThreadKey key, int direction) const;
    /// Lets the user type a title in the thread's row.
    void rename(ThreadKey key);

signals:
    void threadChosen(sightglass::ThreadKey key);
    void renamingEnded();
    void savingAsTestRequested(sightglass::ThreadKey key);
    void rerunRequested(sightglass::ThreadKey key);

private:
    void choose(int row);
    void showMenu(int row);
    void selectCurrent();

    Workspace &m_workspace;
    ThreadListModel *m_model;
    EntryList *m_list;
    ThreadKey m_current = 0;
};

} // namespace sightglass
