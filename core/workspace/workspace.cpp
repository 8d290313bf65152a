#include "core/workspace/workspace.h"

#include <algorithm>

namespace sightglass {

Workspace::Workspace(QObject *parent)
    : QObject(parent)
{
}

Workspace::~Workspace() = default;

const QList<Connection> &Workspace::connections() const
{
    return m_connections;
}

void Workspace::addConnection(const Connection &connection)
{
    if (m_connections.contains(connection))
        return;
    const auto same = std::ranges::find(m_connections, connection.url, &Connection::url);
    if (same == m_connections.end())
        m_connections.append(connection);
    else
        *same = connection;
    emit connectionsChanged();
}

void Workspace::removeConnection(const QUrl &url)
{
    if (m_connections.removeIf([&url](const Connection &connection) { return connection.url == url; }) > 0)
        emit connectionsChanged();
}

Result<Connection> Workspace::startDemo()
{
    const Result<QUrl> url = m_demo.listen();
    if (!url)
        return url.error();
    Connection connection{.name = tr("Demo agent"), .url = *url, .isScripted = true};
    addConnection(connection);
    return connection;
}

void Workspace::setDemoPace(DemoAgent::Pace pace)
{
    m_demo.setPace(pace);
}

const QList<Thread *> &Workspace::threads() const
{
    return m_threads;
}

Thread *Workspace::newThread(const Connection &connection)
{
    return adopt(new Thread(connection, this));
}

Thread *Workspace::openFile(const QString &path)
{
    return adopt(new Thread(path, this));
}

void Workspace::closeThread(Thread *thread)
{
    if (!m_threads.contains(thread))
        return;
    emit threadAboutToClose(thread);
    m_threads.removeOne(thread);
    thread->stop();
    // The call may come from one of the thread's own signals.
    thread->blockSignals(true);
    thread->deleteLater();
}

Thread *Workspace::adopt(Thread *thread)
{
    m_threads.append(thread);
    emit threadOpened(thread);
    return thread;
}

} // namespace sightglass
