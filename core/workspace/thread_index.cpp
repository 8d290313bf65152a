#include "core/workspace/thread_index.h"

#include "core/store/store.h"

#include <QDateTime>

namespace sightglass {

ThreadIndex::ThreadIndex(Store &store, const QList<ThreadRecord> &records, ThreadKey lastKey)
    : m_store(store)
    , m_lastKey(lastKey)
{
    m_records.reserve(records.size());
    for (const ThreadRecord &record : records)
        m_records.insert(record.key, record);
}

QList<ThreadKey> ThreadIndex::pinned() const
{
    QList<ThreadKey> keys;
    for (const ThreadRecord &record : m_records) {
        if (record.pin > 0)
            keys.append(record.key);
    }
    std::ranges::sort(keys, {}, [this](ThreadKey key) { return m_records[key].pin; });
    return keys;
}

QList<ThreadKey> ThreadIndex::unusedSince(qint64 time) const
{
    QList<ThreadKey> keys;
    for (const ThreadRecord &record : m_records) {
        const bool isInRun =
            record.status == ThreadStatus::Running || record.status == ThreadStatus::NeedsApproval;
        if (record.updatedAt < time && record.pin == 0 && !record.isFile() && !isInRun)
            keys.append(record.key);
    }
    return keys;
}

ThreadKey ThreadIndex::addThread(const QString &connectionId, const QString &agent)
{
    return add({.key = ++m_lastKey, .connectionId = connectionId, .agent = agent});
}

ThreadKey ThreadIndex::addFile()
{
    return add({.key = --m_lastFileKey});
}

void ThreadIndex::edit(ThreadKey key, const std::function<void(ThreadRecord &)> &change)
{
    const auto record = m_records.find(key);
    if (record == m_records.end())
        return;
    ThreadRecord edited = *record;
    change(edited);
    if (edited == *record)
        return;
    *record = std::move(edited);
    if (!record->isFile())
        m_store.saveThread(*record);
    emit changed(key);
}

void ThreadIndex::remove(ThreadKey key)
{
    const ThreadRecord record = m_records.take(key);
    if (record.key == 0)
        return;
    if (!record.isFile())
        m_store.removeThread(key);
    emit changed(key);
}

void ThreadIndex::rename(ThreadKey key, const QString &title)
{
    QString line = title.simplified().left(longestTitle);
    if (line.isEmpty())
        return;
    if (line.back().isHighSurrogate())
        line.chop(1);
    edit(key, [&](ThreadRecord &record) { record.title = line; });
}

void ThreadIndex::setPinned(ThreadKey key, bool pinned)
{
    int last = 0;
    for (const ThreadRecord &record : std::as_const(m_records))
        last = std::max(last, record.pin);
    edit(key, [&](ThreadRecord &record) {
        record.pin = pinned ? last + 1 : 0;
        record.isArchived = record.isArchived && !pinned;
    });
}

void ThreadIndex::setArchived(ThreadKey key, bool archived)
{
    edit(key, [&](ThreadRecord &record) {
        record.isArchived = archived;
        record.pin = archived ? 0 : record.pin;
    });
}

void ThreadIndex::movePinned(ThreadKey key, int steps)
{
    QList<ThreadKey> order = pinned();
    const qsizetype from = order.indexOf(key);
    if (from < 0)
        return;
    order.move(from, std::clamp<qsizetype>(from + steps, 0, order.size() - 1));
    for (int place = 0; place < order.size(); ++place)
        edit(order[place], [place](ThreadRecord &record) { record.pin = place + 1; });
}

ThreadKey ThreadIndex::add(ThreadRecord record)
{
    record.createdAt = record.updatedAt = QDateTime::currentMSecsSinceEpoch();
    m_records.insert(record.key, record);
    if (!record.isFile())
        m_store.saveThread(record);
    emit changed(record.key);
    return record.key;
}

} // namespace sightglass
