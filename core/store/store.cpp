#include "core/store/store.h"

#include "core/format_message.h"
#include "core/platform/private_files.h"
#include "core/store/search_index.h"
#include "core/store/store_worker.h"

#include <QDir>

#include <mutex>

namespace sightglass {
namespace {

Result<StoreContents> openIn(StoreWorker &worker, const QString &directory)
{
    if (directory.isEmpty())
        return worker.open({});
    if (const Result<> made = makePrivateFolder(directory); !made)
        return made.error();
    return worker.open(QDir(directory).absoluteFilePath(Store::fileName));
}

} // namespace

/// Keeps the store from closing while another thread waits for it.
struct Store::Gate {
    std::mutex mutex;
    bool isOpen = true;
};

Store::Store(const QString &directory)
    : m_worker(std::make_unique<StoreWorker>())
    , m_gate(std::make_shared<Gate>())
{
    connect(m_worker.get(), &StoreWorker::troubleChanged, this, [this](const QString &reason) {
        m_writingFailure = reason;
        emit troubleChanged();
    });
    m_thread.setObjectName("store");
    m_worker->moveToThread(&m_thread);
    m_thread.start();

    // The window has nothing to show without the list of threads, which takes a few milliseconds.
    const auto open = [&] {
        Result<StoreContents> contents = openIn(*m_worker, directory);
        if (contents) {
            m_contents = std::move(*contents);
            return;
        }
        m_openingFailure = QString::fromStdString(contents.error().message);
        std::ignore = m_worker->open({});
    };
    QMetaObject::invokeMethod(m_worker.get(), open, Qt::BlockingQueuedConnection);
}

Store::~Store()
{
    {
        const std::scoped_lock lock(m_gate->mutex);
        m_gate->isOpen = false;
    }
    toWorker([this] {
        m_worker->close();
        m_thread.quit();
    });
    m_thread.wait();
}

UnsavedThreads Store::unsavedThreads()
{
    UnsavedThreads unsaved;
    const auto look = [&] {
        unsaved = {m_worker->unsavedThreads(), m_worker->trouble()};
        if (m_openingFailure.isEmpty())
            return;
        // The store in memory stands in for one that could not be opened.
        unsaved.cause = m_openingFailure;
        std::ignore =
            m_worker->read([&](Database &database) { unsaved.keys = threadsWithJournals(database); });
    };
    QMetaObject::invokeMethod(m_worker.get(), look, Qt::BlockingQueuedConnection);
    return unsaved;
}

void Store::write(std::function<void(Database &)> statements)
{
    toWorker([this, statements = std::move(statements)] { m_worker->write(statements); });
}

void Store::writeDurably(std::function<void(Database &)> statements, QObject *context,
                         std::function<void(Result<>)> done)
{
    toWorker([this, statements = std::move(statements), guard = QPointer(context), done = std::move(done)] {
        reply(guard, [done, result = m_worker->writeDurably(statements)] { done(result); });
    });
}

void Store::saveConnection(const QString &id, const Json &settings)
{
    write([id, settings](Database &database) { writeConnection(database, id, settings); });
}

void Store::saveThread(const ThreadRecord &record)
{
    write([record](Database &database) { writeThread(database, record); });
}

void Store::saveNote(ThreadKey thread, const QString &name, const QByteArray &value)
{
    write([thread, name, value](Database &database) { writeNote(database, thread, name, value); });
}

void Store::saveRows(ThreadKey thread, RowTail tail)
{
    toWorker(
        [this, thread, tail = std::move(tail)]() mutable { m_worker->saveRows(thread, std::move(tail)); });
}

void Store::append(ThreadKey thread, const Entry &entry)
{
    toWorker([this, thread, owned = entry]() mutable { m_worker->append(thread, std::move(owned)); });
}

void Store::release(ThreadKey thread)
{
    toWorker([this, thread] { m_worker->release(thread); });
}

void Store::removeThread(ThreadKey thread)
{
    toWorker([this, thread] { m_worker->removeThread(thread); });
}

void Store::commit(QObject *context, std::function<void()> done)
{
    toWorker([this, guard = QPointer(context), done = std::move(done)] {
        m_worker->commit();
        reply(guard, done);
    });
}

void Store::whenIdle(QObject *context, std::function<void()> done)
{
    toWorker([this, guard = QPointer(context), done = std::move(done)] {
        m_worker->whenIdle([this, guard, done] { reply(guard, done); });
    });
}

void Store::read(std::function<void(Database &)> statements, QObject *context,
                 std::function<void(Result<>)> done)
{
    toWorker([this, statements = std::move(statements), guard = QPointer(context), done = std::move(done)] {
        reply(guard, [done, result = m_worker->read(statements)] { done(result); });
    });
}

void Store::loadPreview(ThreadKey thread, QObject *context, std::function<void(Preview)> take)
{
    toWorker([this, thread, guard = QPointer(context), take = std::move(take)] {
        Preview preview;
        // The journal makes up for rows that cannot be read.
        std::ignore = m_worker->read([&](Database &database) {
            preview.notes = readNotes(database, thread);
            preview.rows = readRows(database, thread);
        });
        reply(guard, [take, preview = std::move(preview)]() mutable { take(std::move(preview)); });
    });
}

void Store::loadJournal(ThreadKey thread, QObject *context,
                        std::function<void(Result<QList<JournalChunk>>)> take)
{
    toWorker([this, thread, guard = QPointer(context), take = std::move(take)] {
        reply(guard, [take, chunks = m_worker->journalOf(thread)] { take(chunks); });
    });
}

JournalLoader Store::journalLoader(ThreadKey thread) const
{
    return [gate = m_gate, worker = m_worker.get(), thread] {
        Result<QList<JournalChunk>> chunks = Error{formatMessage(tr("Sightglass is closing."))};
        const std::scoped_lock lock(gate->mutex);
        if (gate->isOpen)
            QMetaObject::invokeMethod(
                worker, [&] { chunks = worker->journalOf(thread); }, Qt::BlockingQueuedConnection);
        return chunks;
    };
}

void Store::search(const QString &query, QObject *context, std::function<void(Result<QList<SearchHit>>)> take)
{
    toWorker([this, query, number = ++m_lastSearch, guard = QPointer(context), take = std::move(take)] {
        if (number != m_lastSearch)
            return;
        QList<SearchHit> hits;
        const Result<> read =
            m_worker->read([&](Database &database) { hits = searchIndex(database, query); });
        reply(guard, [this, number, take, read, hits] {
            if (number == m_lastSearch)
                read ? take(hits) : take(read.error());
        });
    });
}

void Store::toWorker(std::function<void()> job)
{
    QMetaObject::invokeMethod(m_worker.get(), std::move(job), Qt::QueuedConnection);
}

// The context is looked at on its own thread, where it cannot die meanwhile.
void Store::reply(const QPointer<QObject> &context, std::function<void()> answer)
{
    auto ifAlive = [context, answer = std::move(answer)] {
        if (context)
            answer();
    };
    QMetaObject::invokeMethod(this, std::move(ifAlive), Qt::QueuedConnection);
}

} // namespace sightglass
