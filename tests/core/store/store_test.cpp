#include "core/journal/recording.h"
#include "core/store/database.h"
#include "core/store/row_codec.h"
#include "core/store/schema.h"
#include "core/store/single_instance.h"
#include "tests/core/store/scratch_store.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRandomGenerator>
#include <QScopeGuard>
#include <QSignalSpy>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::string noise(QRandomGenerator &random, size_t size)
{
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return char(random.bounded(256)); });
    return bytes;
}

std::vector<Row> oneRowOfEachKind()
{
    const Json json = Json::parseOrAbsent(R"({"b":1.10,"a":[null]})");
    const Question question{
        Question::Kind::Approval, "q", "May I?", {{"rm", json, "d"}}, json, false, true, 5, json};
    std::vector<Row> rows;
    for (const Row::Kind &kind : std::vector<Row::Kind>{
             TextRow{Standing::Incomplete}, ReasoningRow{true}, ToolRow{"c", "tool", "result", true},
             ToolRow{}, StepRow{"s"}, SubagentRow{"n", "r"}, ActivityRow{"t", json},
             ApprovalRow{question, Answer::Kind::Reject}, ErrorRow{"c", "d", true},
             MediaRow{"image/png", "AAAA", "l"}, NoticeRow{true}, CheckpointRow{"k"}}) {
        rows.push_back({RowId{7} << 32 | (rows.size() + 1), kind, Speaker::User, Progress::Stopped,
                        "half \xed\xa0\xbd", "m", "author", 3, 4, Attempt{2, 3, 9},
                        Delivery{Delivery::State::Failed, "to"}, 5, 1798172136258.5, 1798172136259});
    }
    return rows;
}

void runSql(const QString &path, const QString &sql)
{
    Database database(path);
    database.run(sql);
    QVERIFY(database.takeFailure());
}

} // namespace

class StoreTest : public QObject
{
    Q_OBJECT

private slots:
    void journalComesBackByteForByte_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 5; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void journalComesBackByteForByte()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        ScratchStore store;
        const ThreadKey thread = store.addThread();
        std::string expected;
        std::string history;
        const auto append = [&](int link, decltype(Entry::content) content) {
            const Entry entry{1798172136258.25 + link, link, std::move(content)};
            expected += recordingLine(entry);
            store->append(thread, entry);
            if (random.bounded(4) == 0)
                store.settle();
            if (random.bounded(40) == 0)
                store.close();
        };
        for (int link = 1; link <= 15; ++link) {
            history += std::string(random.bounded(30'000), char('a' + link)) + "\n 12 \"";
            append(link, Entry::Request{"POST", "/a", {{"accept", "*/*"}}, history, "parent"});
            append(link, Entry::Response{200, {{"content-type", "text/event-stream"}}});
            for (int count = random.bounded(5); count > 0; --count)
                append(link, Entry::Data{noise(random, random.bounded(2000))});
            append(link, Entry::Other{Json::object({{"future", link}})});
            append(link, Entry::End{Entry::End::How::Lost, "It broke."});
        }
        store.close();
        QVERIFY(store.journal(thread) == expected);
    }

    void resentHistoryIsStoredOnce()
    {
        QRandomGenerator random(1);
        ScratchStore store;
        const ThreadKey thread = store.addThread();
        std::string history;
        for (int link = 1; link <= 40; ++link) {
            history += QByteArray::fromStdString(noise(random, 5000)).toHex().toStdString();
            store->append(thread, {1, link, Entry::Request{.body = history}});
            store.settle();
            store->append(thread, {1, link, Entry::Data{history}});
            store->append(thread, {1, link, Entry::End{}});
            store.settle();
        }
        QVERIFY(store.value("SELECT sum(length(bytes)) FROM journal").toULongLong() < history.size());
    }

    void aDamagedChunkKeepsWhatPrecedesIt()
    {
        ScratchStore store;
        const ThreadKey thread = store.addThread();
        for (const char *text : {"first", "second"}) {
            store->append(thread, {1, 1, Entry::Data{text}});
            store.settle();
        }
        store.value("UPDATE journal SET bytes = substr(bytes, 1, length(bytes) - 2) WHERE number = 2");
        const QString read = QString::fromStdString(store.journal(thread));
        QVERIFY2(read.contains("first") && !read.contains("second") && read.contains("damaged"),
                 qPrintable(read));
    }

    void rowsAndNotesComeBack()
    {
        ScratchStore store;
        std::vector<Row> rows = oneRowOfEachKind();
        while (rows.size() < 3 * rowsPerPage)
            rows.push_back(rowSaying(rows.size(), "row " + std::to_string(rows.size())));
        const ThreadKey thread = store.addThread(rows);
        store->saveNote(thread, "draft", "unsent");
        store.close();
        QVERIFY(store.preview(thread).rows == rows);
        QCOMPARE(store.preview(thread).notes, (Notes{{"draft", "unsent"}}));

        rows.resize(rowsPerPage + 1);
        rows.back().text = "edited";
        store->saveRows(thread, {1, {rows.back()}});
        QVERIFY(store.preview(thread).rows == rows);
        QCOMPARE(store.search("row 100").size(), 0);

        store.value("UPDATE row_pages SET format = 999");
        QVERIFY(store.preview(thread).rows.empty());
    }

    void rowsThatAreCutShortAreRefused()
    {
        const std::string bytes = encodeRows(std::vector{oneRowOfEachKind().at(7)});
        for (size_t size = 1; size < bytes.size(); ++size)
            QVERIFY(!decodeRows(bytes.substr(0, size)));
    }

    void aRunThatWasGoingReadsAsCutShortAndBlankThreadsGo()
    {
        ScratchStore store;
        ThreadRecord record{store.addThread(),     "c", "agent", "ag-ui", "remote", "Title",
                            ThreadStatus::Running, 0,   9,       2,       true,     true};
        store->saveThread(record);
        store->saveThread({.key = 7, .connectionId = "c"});
        store.close();
        const StoreContents contents = store->takeContents();
        record.status = ThreadStatus::CutShort;
        QVERIFY(contents.threads == QList{record});
        QCOMPARE(contents.lastKey, 7);
    }

    void deletingLeavesNothingOnTheDisk()
    {
        ScratchStore store;
        const ThreadKey doomed = store.addThread({rowSaying(1, "the launch code is 龘 xyzzy")});
        store->saveNote(doomed, "draft", "xyzzy again");
        store.settle();
        store.addThread({rowSaying(1, "the launch is at noon")});
        store.settle();
        QVERIFY(store.bytes().contains("xyzzy") && store.bytes().contains("龘"));

        store->removeThread(doomed);
        QCOMPARE(store.search("launch").size(), 1);
        QVERIFY(!store.bytes().contains("zzy"));
        QVERIFY(!store.bytes().contains("龘"));
    }

    void filesArePrivate()
    {
        ScratchStore store;
        store.addThread();
        store.settle();
        const QFileInfoList entries = QDir(store.folder()).entryInfoList(QDir::AllEntries | QDir::NoDotDot);
        QCOMPARE(entries.size(), 4);
        for (const QFileInfo &entry : entries)
            QVERIFY2((entry.permissions().toInt() & 0x77) == 0, qPrintable(entry.filePath()));
    }

    void refusesWhatItCannotOpenAndLeavesItAlone_data()
    {
        using Spoil = std::function<void(const QString &)>;
        QTest::addColumn<Spoil>("spoil");
        QTest::addColumn<QString>("cause");
        const auto overwrite = [](qint64 offset, qint64 size) {
            return Spoil([=](const QString &path) {
                QFile file(path);
                QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(offset));
                file.write(QByteArray(size, 'x'));
            });
        };
        QTest::newRow("newer") << Spoil([](const QString &path) { runSql(path, "PRAGMA user_version = 99"); })
                               << "newer version";
        QTest::newRow("another program's")
            << Spoil([](const QString &path) { runSql(path, "PRAGMA application_id = 5"); })
            << "not a Sightglass store";
        QTest::newRow("no database") << overwrite(0, 100) << "damaged";
        QTest::newRow("tables overwritten") << overwrite(4096, 20'000) << "damaged";
        QTest::newRow("cut off") << Spoil([](const QString &path) { QFile::resize(path, 6000); })
                                 << "damaged";
    }

    void refusesWhatItCannotOpenAndLeavesItAlone()
    {
        QFETCH(std::function<void(const QString &)>, spoil);
        QFETCH(QString, cause);
        ScratchStore store;
        store.addThread();
        store.close();
        spoil(store.file());
        const QByteArray before = store.bytes();

        QVERIFY2(store->trouble().contains(cause), qPrintable(store->trouble()));
        QVERIFY(store->trouble().contains(store.file()));
        store.addThread({rowSaying(1, "kept in memory")});
        QCOMPARE(store.search("memory").size(), 1);
        store.close();
        QVERIFY(store.bytes() == before);
    }

    void saysThatTheFolderIsReadOnly()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        QFile::setPermissions(folder.path(), QFile::Permissions(0x5555));
        // Root may write anywhere.
        constexpr uid_t nobody = 65534;
        const bool isRoot = geteuid() == 0;
        QVERIFY(!isRoot || seteuid(nobody) == 0);
        const auto restore = qScopeGuard([isRoot] { QVERIFY(!isRoot || seteuid(0) == 0); });
        const QString trouble = Store(folder.path()).trouble();
        QVERIFY2(trouble.contains("read-only"), qPrintable(trouble));
#else
        QSKIP("A folder's permissions do not keep files from being made in it.");
#endif
    }

    void aFullDiskLosesNothingOnceThereIsRoom()
    {
        QRandomGenerator random(1);
        ScratchStore store;
        const ThreadKey thread = store.addThread();
        const auto hasRoom = std::make_shared<std::atomic<bool>>(false);
        store.settle();
        store->write([hasRoom](Database &database) {
            database.run(*hasRoom ? "PRAGMA max_page_count = 100000" : "PRAGMA max_page_count = 1");
        });
        std::string expected;
        for (int link = 1; link <= 3; ++link) {
            const Entry entry{1, link, Entry::Data{noise(random, 100'000)}};
            expected += recordingLine(entry);
            store->append(thread, entry);
        }
        store.settle();
        QVERIFY2(store->trouble().contains("is full"), qPrintable(store->trouble()));

        QCOMPARE(store->unsavedThreads().keys, QList{thread});
        QVERIFY(store.journal(thread) == expected);

        // Nothing more is asked of the store: it tries again by itself.
        *hasRoom = true;
        QTRY_COMPARE(store->trouble(), "");
        QVERIFY(store->unsavedThreads().keys.isEmpty());
        store.close();
        QVERIFY(store.journal(thread) == expected);
    }

    void aMigrationIsAllOrNothingAndKeepsABackupUntilItHasSucceeded()
    {
        ScratchStore store;
        store.addThread();
        store.close();
        const int version = int(migrations().size());
        const QString addColumn = "ALTER TABLE threads ADD COLUMN colour TEXT DEFAULT 'red'";
        Database database(store.file());

        QVERIFY(!migrate(database, migrations() + QList<Migration>{{addColumn, "NONSENSE"}}));
        QCOMPARE(database.value("PRAGMA user_version"), version);
        const QString path = backupPath(store.file(), version);
        QCOMPARE(QFileInfo(path).permissions().toInt() & 0x77, 0);
        QCOMPARE(Database(path).value("SELECT count(*) FROM threads"), 1);

        QVERIFY(migrate(database, migrations() + QList<Migration>{{addColumn}}));
        QCOMPARE(database.value("SELECT colour FROM threads"), "red");
        QVERIFY(!QFile::exists(path));
    }

    void aBackupFromAnEarlierUpgradeIsRemoved()
    {
        ScratchStore store;
        store.addThread();
        store.close();
        const QString own = store.folder() + "/mine.db.v1.backup";
        QVERIFY(QFile::copy(store.file(), backupPath(store.file(), 1)) && QFile::copy(store.file(), own));
        QCOMPARE(store->trouble(), "");
        QVERIFY(!QFile::exists(backupPath(store.file(), 1)) && QFile::exists(own));
    }

    void aSecondInstanceHandsItsArgumentsOver_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("a short path") << "d";
        QTest::newRow("a path too long for a socket") << QString(150, 'd');
    }

    void aSecondInstanceHandsItsArgumentsOver()
    {
        QFETCH(QString, name);
        const QTemporaryDir parent;
        QVERIFY(QDir(parent.path()).mkdir(name));
        std::optional<SingleInstance> first(parent.filePath(name));
        SingleInstance second(parent.filePath(name + "/."));
        QVERIFY(first->claim());
        QVERIFY(!second.claim());

        const QSignalSpy received(&*first, &SingleInstance::argumentsReceived);
        const QStringList arguments{"sightglass", "naïve file\n.sse", QString(100'000, 'x')};
        bool isTaken = false;
        second.handOver(arguments, [&](const Result<> &result) { isTaken = bool(result); });
        QTRY_VERIFY(isTaken);
        QCOMPARE(received.size(), 1);
        QVERIFY(received[0][0] == arguments);
        first.reset();
        QVERIFY(second.claim());
    }

    void aLockLeftByAProcessWithOurIdIsTakenOver()
    {
        const QTemporaryDir crashed;
        const QTemporaryDir other;
        SingleInstance owner(other.path());
        QVERIFY(owner.claim());
        QVERIFY(QFile::copy(other.filePath("sightglass.lock"), crashed.filePath("sightglass.lock")));
        QVERIFY(SingleInstance(crashed.path()).claim());
    }
};

SIGHTGLASS_TEST(StoreTest)
#include "store_test.moc"
