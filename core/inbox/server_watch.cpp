#include "core/inbox/server_watch.h"

#include "core/format_message.h"
#include "core/inbox/approval_queue.h"
#include "core/inbox/thread_approvals.h"
#include "core/protocols/discovery.h"
#include "core/protocols/registry.h"
#include "core/replay/replay.h"
#include "core/workspace/workspace.h"

namespace sightglass {
namespace {

/// Two connections to one server, with one key, see the same threads.
bool seeTheSame(const Connection &one, const Connection &other)
{
    return one.url == other.url && one.headers == other.headers && one.caFile == other.caFile;
}

} // namespace

ServerWatch::ServerWatch(Workspace &workspace, ApprovalQueue &queue, WatchPace pace)
    : m_workspace(workspace)
    , m_queue(queue)
    , m_pace(pace)
{
    connect(&workspace.connections(), &Connections::changed, this, &ServerWatch::followConnections);
    followConnections();
}

void ServerWatch::followConnections()
{
    const QList<Connection> all = m_workspace.connections().all();
    std::erase_if(m_watches, [&](const Watch &watch) { return !all.contains(watch.connection); });
    for (const Connection &connection : all) {
        if (std::ranges::any_of(m_watches,
                                [&](const Watch &each) { return seeTheSame(each.connection, connection); }))
            continue;
        std::unique_ptr<ApprovalPoller> watcher = createApprovalPoller(connection, m_pace);
        if (!watcher)
            continue;
        connect(watcher.get(), &ApprovalPoller::threadSeen, this,
                [this, connection](const WatchedThread &thread) { take(connection, thread); });
        connect(watcher.get(), &ApprovalPoller::looked, this,
                [this, id = connection.id](const QString &trouble) {
                    m_workspace.connections().setHealth(
                        id, {trouble.isEmpty() ? Health::State::Reachable : Health::State::Failing, trouble});
                });
        std::vector<std::string> waiting;
        const std::string address = addressOf(connection);
        for (const auto &[id, pending] : m_queue.all()) {
            if (pending.isOpen && pending.scope.connection == address)
                waiting.push_back(pending.threadId);
        }
        watcher->start(waiting);
        m_watches.push_back({connection, std::move(watcher)});
    }

    std::vector<ApprovalId> orphans;
    for (const auto &[id, pending] : m_queue.all()) {
        const auto isItsOwn = [&](const Connection &each) {
            return each.id == pending.connectionId && addressOf(each) == pending.scope.connection;
        };
        if (pending.thread == 0 && std::ranges::none_of(all, isItsOwn))
            orphans.push_back(id);
    }
    for (const ApprovalId id : orphans)
        m_queue.remove(id);
}

void ServerWatch::take(const Connection &watched, const WatchedThread &thread)
{
    const std::string address = addressOf(watched);
    const PendingApproval *known = m_queue.ofServerThread(address, thread.id);
    if (!known && thread.journal.empty())
        return;
    const PendingApproval seen = pauseOf(watched, thread);
    if (known
        && (isUnderWay(known->delivery())
            || (known->isOpen ? known->asks(seen.questions) : seen.questions.empty())))
        return;
    if (known && known->thread != 0) {
        if (!thread.isGone)
            emit outdated(known->thread, thread.id, thread.updatedAt);
        return;
    }
    if (known)
        m_queue.withdraw(known->id, thread.isGone
                                        ? formatMessage(QObject::tr("The server no longer has this thread."))
                                        : formatMessage(QObject::tr("Someone else has answered it.")));
    if (seen.questions.empty())
        return;

    const QString threadId = QString::fromStdString(thread.id);
    for (const ThreadRecord &record : m_workspace.threadIndex().records()) {
        if (record.remoteId != threadId || record.isFile())
            continue;
        const Connection connection = m_workspace.connectionOf(record);
        if (addressOf(connection) == address) {
            emit outdated(record.key, thread.id, thread.updatedAt);
            return;
        }
        // It was started here, through an adapter in front of this server.
        if (!connection.id.isEmpty() && !hasCapability(connection, Capability::ServerThreads))
            return;
    }
    emit found(m_queue.put(seen));
}

PendingApproval ServerWatch::pauseOf(const Connection &watched, const WatchedThread &thread) const
{
    Connection connection = watched;
    if (!thread.agent.isEmpty() && thread.agent != watched.agent)
        connection.name = connection.agent = thread.agent;
    for (const Connection &other : m_workspace.connections().all()) {
        if (seeTheSame(other, watched) && other.agent == thread.agent)
            connection = other;
    }
    Replay replay(journalProtocolOf(watched));
    for (const Entry &entry : thread.journal)
        replay.push(entry);
    std::vector<Row> rows;
    replay.takeChanges().applyTo(rows);

    PendingApproval pending{.askedAt = thread.updatedAt};
    setOrigin(pending, connection);
    pending.describe(replay.summary(), rows);
    pending.threadId = thread.id;
    pending.runId.clear();
    // A saved thread does not say when each of its messages was written.
    for (PendingApproval::Step &step : pending.steps)
        step.at = 0;
    return pending;
}

} // namespace sightglass
