#include "core/workspace/taps.h"

#include "core/clients/secrets.h"
#include "core/tap/tap.h"
#include "core/workspace/connections.h"

namespace sightglass {

Taps::Taps(Connections &connections)
    : m_connections(connections)
{
    m_thread.setObjectName("taps");
    m_threadContext.moveToThread(&m_thread);
    connect(&connections, &Connections::changed, this, &Taps::follow);
    for (const Connection &connection : connections.all())
        follow(connection.id);
}

Taps::~Taps()
{
    for (const QString &id : m_running.keys())
        stop(id);
    m_thread.quit();
    m_thread.wait();
}

Result<> Taps::start(const Connection &connection)
{
    const QString id = connection.id;
    if (m_running.contains(id))
        return {};
    auto tap = std::make_unique<Tap>(Upstream{connection.url, connection.caFile});
    const Result<> usable = checkCredentials(connection);
    if (const Result<QUrl> url = usable ? tap->listen(*connection.tapPort) : usable.error(); !url) {
        m_connections.setHealth(id, {Health::State::Failing, QString::fromStdString(url.error().message)});
        return url.error();
    }
    m_connections.setHealth(id, {Health::State::Reachable});
    connect(tap.get(), &Tap::entryMade, this, [this, id](const ConversationName &name, const Entry &entry) {
        emit entryMade(id, name, entry);
    });
    connect(tap.get(), &Tap::troubled, this, [this, id](const QString &sentence) {
        m_connections.setHealth(id, {Health::State::Failing, sentence});
    });
    tap->moveToThread(&m_thread);
    m_thread.start();
    m_running.insert(id, {connection, tap.release()});
    return {};
}

void Taps::follow(const QString &connectionId)
{
    const Connection wanted = m_connections.find(connectionId);
    const bool isWanted = wanted.tapPort && m_connections.all().contains(wanted);
    if (const auto running = m_running.constFind(connectionId); running != m_running.cend()) {
        const Connection &now = running->connection;
        if (!isWanted || now.url != wanted.url || now.tapPort != wanted.tapPort
            || now.caFile != wanted.caFile)
            stop(connectionId);
    }
    if (isWanted)
        std::ignore = start(wanted);
}

// It waits, since the port may be wanted again at once.
void Taps::stop(const QString &connectionId)
{
    QMetaObject::invokeMethod(
        &m_threadContext, [tap = m_running.take(connectionId).tap] { delete tap; },
        Qt::BlockingQueuedConnection);
}

} // namespace sightglass
