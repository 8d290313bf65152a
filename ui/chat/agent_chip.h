#pragma once

#include "core/clients/server_discovery.h"

#include <QWidget>

class QMenu;

namespace sightglass {

class ThreadSession;

/// Names the thread's agent in the composer. It lists the server's others if it has any, and otherwise leads
/// to the connection.
class AgentChip : public QWidget
{
    Q_OBJECT

public:
    AgentChip(const ThreadSession &thread, QAction *editConnection);

signals:
    /// Another one than the thread's, as a Connection::agent.
    void chosen(const QString &agent);

private:
    void open();
    void showMenu(const QString &remark);

    const ThreadSession &m_thread;
    QAction *m_editConnection;
    QMenu *m_menu = nullptr;
    QList<AgentInfo> m_agents; ///< As the server last listed them.
    std::unique_ptr<QObject> m_request;
};

} // namespace sightglass
