#pragma once

#include "core/demo/demo_agent.h"
#include "core/workspace/thread.h"

#include <QObject>

namespace sightglass {

/// The connections and the open threads.
class Workspace : public QObject
{
    Q_OBJECT

public:
    explicit Workspace(QObject *parent = nullptr);
    ~Workspace() override;

    const QList<Connection> &connections() const;
    /// Replaces the connection that has the same URL, if there is one.
    void addConnection(const Connection &connection);
    /// Its open threads go on as they are.
    void removeConnection(const QUrl &url);
    /// Starts the scripted agent on loopback, if it is not running, and adds its connection.
    Result<Connection> startDemo();
    void setDemoPace(DemoAgent::Pace pace);

    const QList<Thread *> &threads() const;
    Thread *newThread(const Connection &connection);
    /// The file is read on a worker; if it cannot be, the thread emits failed() and has no rows.
    Thread *openFile(const QString &path);
    void closeThread(Thread *thread);

signals:
    void connectionsChanged();
    /// Comes before the thread's first rows, so a model made here misses none.
    void threadOpened(sightglass::Thread *thread);
    void threadAboutToClose(sightglass::Thread *thread);

private:
    Thread *adopt(Thread *thread);

    QList<Connection> m_connections;
    QList<Thread *> m_threads;
    DemoAgent m_demo;
};

} // namespace sightglass
