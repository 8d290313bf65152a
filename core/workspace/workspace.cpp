#include "core/workspace/workspace.h"

#include "core/journal/tap_file.h"
#include "core/protocols/registry.h"
#include "core/store/store.h"
#include "core/workspace/connection_json.h"
#include "core/workspace/credential_upgrade.h"
#include "core/workspace/tapped_threads.h"
#include "core/workspace/thread_agents.h"
#include "core/workspace/thread_persistence.h"
#include "core/workspace/thread_secrets.h"

namespace sightglass {
namespace {

/// An open thread holds its whole journal in memory.
constexpr qsizetype threadsKeptOpen = 4;
/// Each reads the whole file.
constexpr size_t mostConversationsOpened = 20;

} // namespace

Workspace::Workspace(const QString &dataDirectory, std::unique_ptr<Keychain> keychain,
                     DemoAgent::Pace demoPace)
    : m_store(std::make_unique<Store>(dataDirectory))
    , m_threadSecrets(std::make_unique<ThreadSecrets>(keychain.get()))
    , m_demo(demoPace)
{
    const StoreContents contents = m_store->takeContents();
    upgradeCredentials(contents.connections);
    m_connections = std::make_unique<Connections>(*m_store, contents.connections, std::move(keychain));
    m_threadIndex = std::make_unique<ThreadIndex>(*m_store, contents.threads, contents.lastKey);
    recoverAgents(*m_store, *m_threadIndex, *m_connections);
    connect(m_connections.get(), &Connections::changed, this, [this](const QString &id) {
        for (ThreadSession *thread : std::as_const(m_threads)) {
            if (thread->connection() && thread->connection()->id == id.section(u'/', 0, 0))
                thread->setConnection(connectionOf(m_threadIndex->record(thread->key())));
        }
    });
    connect(m_threadIndex.get(), &ThreadIndex::changed, this, [this](ThreadKey key) {
        ThreadSession *thread = findOpen(key);
        if (!thread || !thread->connection())
            return;
        const ThreadRecord record = m_threadIndex->record(key);
        if (!record.agent.isEmpty() && record.agent != thread->connection()->agent)
            thread->setConnection(connectionOf(record));
        thread->setTitle(record.title);
    });
    m_tappedThreads = std::make_unique<TappedThreads>(*this);
}

Workspace::~Workspace() = default;

// The store answers in order, so this is done before any thread is read.
void Workspace::upgradeCredentials(const QList<Json> &connections)
{
    const auto upgrade = std::make_shared<CredentialUpgrade>();
    const auto run = [upgrade, connections](Database &database) {
        QList<Connection> parsed;
        std::ranges::transform(connections, std::back_inserter(parsed), connectionFromJson);
        *upgrade = maskStoredCredentials(database, parsed);
    };
    m_store->read(run, this, [this, upgrade](const Result<> &) {
        for (const auto &[entry, secrets] : upgrade->entries.asKeyValueRange())
            m_threadSecrets->keep(entry, secrets);
        if (!upgrade->outcome)
            emit upgradeFailed(QString::fromStdString(upgrade->outcome.error().message));
    });
}

Taps &Workspace::taps()
{
    return m_tappedThreads->taps();
}

Connection Workspace::connectionOf(const ThreadRecord &record) const
{
    Connection connection = m_connections->find(record.connectionId);
    for (const Json own = m_connections->ownSettingsOf(record); const auto &[key, value] : own.members())
        connection.settings.set(key, value);
    if (record.agent.isEmpty() || record.agent == connection.agent)
        return connection;
    connection.agent = record.agent;
    // A watched agent's id is no name.
    if (!hasCapability(connection, Capability::UnaskedRuns))
        connection.name = record.agent;
    return connection;
}

void Workspace::setAgent(ThreadKey key, const QString &agent)
{
    if (const ThreadRecord record = m_threadIndex->record(key); connectionOf(record).agent != agent)
        m_connections->setOwnSettings(record, Json::object());
    m_threadIndex->edit(key, [&](ThreadRecord &record) { record.agent = agent; });
}

void Workspace::setSettings(ThreadKey key, const Json &settings)
{
    const ThreadRecord record = m_threadIndex->record(key);
    const Json usual = m_connections->find(record.connectionId).settings;
    Json own = Json::object();
    for (const auto &[name, value] : settings.members()) {
        if (value != usual[name] && (value != Json::object() || usual[name].exists()))
            own.set(name, value);
    }
    m_connections->setOwnSettings(record, own);
}

ThreadKey Workspace::findServerThread(const Connection &connection, const QString &remoteId) const
{
    for (const ThreadRecord &record : m_threadIndex->records()) {
        if (record.remoteId != remoteId || record.isFile())
            continue;
        if (const Connection other = m_connections->find(record.connectionId);
            !other.tapPort && addressOf(other) == addressOf(connection))
            return record.key;
    }
    return 0;
}

Result<Connection> Workspace::startDemo()
{
    const Result<QUrl> url = m_demo.listen();
    if (!url)
        return url.error();
    const QList<Connection> all = m_connections->all();
    const auto saved = std::ranges::find_if(all, &Connection::isScripted);
    Connection demo = saved == all.end() ? Connection{.name = tr("Demo agent"), .isScripted = true} : *saved;
    demo.url = *url;
    return m_connections->save(demo);
}

ThreadSession *Workspace::newThread(const Connection &connection)
{
    Connection saved = m_connections->find(connection.id);
    if (saved.id.isEmpty())
        saved = m_connections->keep(connection);
    const QString ownAgent = connection.agent == saved.agent ? QString() : connection.agent;
    const ThreadKey key = m_threadIndex->addThread(saved.id, ownAgent);
    if (choosesAgent(connection))
        setSettings(key, connection.settings);
    ThreadSession *thread = announce(makeStoredThread(key));
    thread->attach();
    return thread;
}

ThreadSession *Workspace::openThread(ThreadKey key, Opening opening)
{
    if (ThreadSession *thread = findOpen(key); thread || !m_threadIndex->records().contains(key))
        return thread;
    ThreadSession *thread = makeStoredThread(key);
    persistenceOf(thread)->load();
    return announce(thread, opening);
}

ThreadSession *Workspace::openFile(const QString &path)
{
    ThreadSession *newest = openConversation(path, Opening::ToBeShown);
    connect(newest, &ThreadSession::olderConversationsFound, this,
            [=, this](size_t count) { openOlderConversations(newest, path, count); });
    return newest;
}

void Workspace::openOlderConversations(ThreadSession *newest, const QString &path, size_t count)
{
    const size_t leftOut = count - std::min(count, mostConversationsOpened);
    for (size_t number = leftOut + 1; number < count; ++number)
        openConversation(QString::fromStdString(conversationPath(path.toStdString(), number)),
                         Opening::Quietly);
    if (leftOut > 0)
        emit newest->failed(
            tr("Only the newest %1 of this file's %2 conversations are open. Start Sightglass "
               "with FILE#NUMBER for another.")
                .arg(mostConversationsOpened)
                .arg(count));
}

ThreadSession *Workspace::openConversation(const QString &path, Opening opening)
{
    auto *thread = new ThreadSession(m_threadIndex->addFile(), path, this);
    const auto describe = [this, thread] {
        m_threadIndex->edit(thread->key(), [thread](ThreadRecord &record) {
            record.title = thread->title();
            record.status = thread->status();
        });
    };
    describe();
    connect(thread, &ThreadSession::statusChanged, this, describe);
    return announce(thread, opening);
}

ThreadPersistence *Workspace::persistenceOf(const ThreadSession *thread) const
{
    const auto found = m_persistences.find(thread);
    return found == m_persistences.end() ? nullptr : found->second.get();
}

void Workspace::setViewed(ThreadSession *thread)
{
    for (const auto &[kept, persistence] : m_persistences)
        persistence->setViewed(kept == thread);
    if (!thread)
        return;
    m_recentlyViewed.removeOne(thread);
    m_recentlyViewed.prepend(thread);
    if (!m_store->isKeepingUp())
        return;
    for (ThreadSession *old : m_recentlyViewed.mid(threadsKeptOpen)) {
        // A half-written answer lives in the thread's card, and nowhere else.
        if (old->connection() && !old->isBusy() && !old->has(Capability::LastingLink)
            && old->status() != ThreadStatus::NeedsApproval)
            closeThread(old);
    }
}

void Workspace::closeThread(ThreadSession *thread)
{
    if (!m_threads.removeOne(thread))
        return;
    m_recentlyViewed.removeOne(thread);
    emit threadAboutToClose(thread);
    thread->stop();
    m_persistences.erase(thread);
    thread->disconnect();
    if (!thread->connection())
        m_threadIndex->remove(thread->key());
    m_threadIndex->edit(thread->key(), [](ThreadRecord &record) {
        record.status = record.status == ThreadStatus::Running ? ThreadStatus::Stopped : record.status;
    });

    // Telling a server to stop takes a request, which must get out first.
    const auto deleteOnceStopped = [thread] {
        if (thread->status() != ThreadStatus::Running || !thread->connection())
            thread->deleteLater();
    };
    connect(thread, &ThreadSession::statusChanged, this, deleteOnceStopped);
    deleteOnceStopped();
}

void Workspace::deleteThread(ThreadKey key, Decisions decisions)
{
    closeThread(findOpen(key));
    const auto notes = std::make_shared<Notes>();
    m_store->read(
        [notes, key](Database &database) { *notes = readNotes(database, key); }, this,
        [this, notes](const Result<> &) { m_threadSecrets->forget(notes->value(ThreadSecrets::noteName)); });
    if (decisions == Decisions::EraseContent)
        emit decisionsToBeErased(key);
    m_connections->setOwnSettings(m_threadIndex->record(key), Json::object());
    m_threadIndex->remove(key);
}

ThreadSession *Workspace::findOpen(ThreadKey key) const
{
    const auto found = std::ranges::find(m_threads, key, &ThreadSession::key);
    return found == m_threads.end() ? nullptr : *found;
}

ThreadSession *Workspace::makeStoredThread(ThreadKey key)
{
    const ThreadRecord record = m_threadIndex->record(key);
    // The scripted agent has another port in each run.
    if (connectionOf(record).isScripted)
        std::ignore = startDemo();
    auto *thread = new ThreadSession(key, connectionOf(record), this);
    thread->setTitle(record.title);
    m_persistences[thread] = std::make_unique<ThreadPersistence>(*thread, *m_store, *m_threadIndex,
                                                                 *m_connections, *m_threadSecrets);
    return thread;
}

ThreadSession *Workspace::announce(ThreadSession *thread, Opening opening)
{
    m_threads.append(thread);
    emit threadOpened(thread, opening);
    return thread;
}

} // namespace sightglass
