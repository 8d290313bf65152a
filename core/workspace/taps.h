#pragma once

#include "core/clients/connection.h"
#include "core/journal/recording.h"

#include <QThread>

namespace sightglass {

class Connections;
class Tap;

/// Keeps a tap listening for each listed connection of that kind. They share a thread of their own, so
/// that a window that is busy painting never delays an app's stream.
class Taps : public QObject
{
    Q_OBJECT

public:
    explicit Taps(Connections &connections);
    ~Taps() override;

    /// Does nothing if it listens already. A failure also shows in the connection's health.
    Result<> start(const Connection &connection);

signals:
    void entryMade(const QString &connectionId, const sightglass::ConversationName &conversation,
                   const sightglass::Entry &entry);

private:
    struct Running {
        Connection connection;
        Tap *tap; ///< Lives on m_thread.
    };

    void follow(const QString &connectionId);
    void stop(const QString &connectionId);

    Connections &m_connections;
    QHash<QString, Running> m_running;
    QThread m_thread;
    QObject m_threadContext;
};

} // namespace sightglass
