#include "tests/core/store/scratch_store.h"

#include "core/journal/recording.h"
#include "core/store/database.h"

#include <QDir>
#include <QTest>

namespace sightglass::test {
namespace {

template <typename T>
T answerTo(const std::function<void(QObject *, std::function<void(T)>)> &ask)
{
    QObject context;
    std::optional<T> answer;
    ask(&context, [&](T given) { answer.emplace(std::move(given)); });
    if (!QTest::qWaitFor([&] { return answer.has_value(); }, 60'000))
        qFatal("The store did not answer.");
    return std::move(*answer);
}

} // namespace

Store &ScratchStore::open()
{
    return m_store ? *m_store : m_store.emplace(folder());
}

ThreadKey ScratchStore::addThread(const std::vector<Row> &rows)
{
    open().saveConnection("c", Json::object({{"id", "c"}}));
    open().saveThread({.key = ++m_lastKey, .connectionId = "c", .protocol = "ag-ui"});
    open().saveRows(m_lastKey, {0, rows});
    return m_lastKey;
}

void ScratchStore::settle()
{
    answerTo<bool>(
        [this](QObject *context, const auto &take) { open().whenIdle(context, [take] { take(true); }); });
}

std::string ScratchStore::journal(ThreadKey thread)
{
    const auto chunks = answerTo<Result<QList<JournalChunk>>>(
        [&](QObject *context, const auto &take) { open().loadJournal(thread, context, take); });
    if (!chunks)
        return chunks.error().message;
    std::string lines;
    for (JournalReader reader(*chunks); !reader.atEnd();) {
        const Result<std::vector<Entry>> entries = reader.next();
        if (!entries)
            return lines + entries.error().message;
        for (const Entry &entry : *entries)
            lines += recordingLine(entry);
    }
    return lines;
}

Store::Preview ScratchStore::preview(ThreadKey thread)
{
    settle();
    return answerTo<Store::Preview>(
        [&](QObject *context, const auto &take) { open().loadPreview(thread, context, take); });
}

QList<SearchHit> ScratchStore::search(const QString &query)
{
    settle();
    const auto hits = answerTo<Result<QList<SearchHit>>>(
        [&](QObject *context, const auto &take) { open().search(query, context, take); });
    if (hits)
        return *hits;
    QTest::qFail(hits.error().message.c_str(), __FILE__, __LINE__);
    return {};
}

QVariant ScratchStore::value(const QString &sql)
{
    QVariant result;
    open().write([&](Database &database) { result = database.value(sql); });
    settle();
    return result;
}

QByteArray ScratchStore::bytes() const
{
    QByteArray all;
    for (const QFileInfo &entry : QDir(folder()).entryInfoList(QDir::Files)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly))
            all += file.readAll();
    }
    return all;
}

Row rowSaying(RowId id, const std::string &text)
{
    return {.id = id, .kind = TextRow{Standing::Final}, .text = text};
}

} // namespace sightglass::test
