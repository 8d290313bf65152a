#include "core/clients/secrets.h"
#include "core/store/database.h"
#include "core/store/store.h"
#include "core/workspace/thread_persistence.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/conversation/fake_keychain.h"
#include "tests/support/property/property.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QSemaphore>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QStringList threadsOfVersion1{
    "Weather trip|tools|success|You said: Thanks,  is next|", "Email Ada|approve|interrupt|Email Ada|",
    "Count slowly|chat|truncated|one, two, three, four, five, six, seven, eight,|half a draft"};

QByteArray bytesIn(const QString &folder)
{
    QByteArray all;
    for (const QFileInfo &entry : QDir(folder).entryInfoList(QDir::Files)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly))
            all += file.readAll();
    }
    return all;
}

void runSql(const QTemporaryDir &folder, const QString &sql)
{
    Database database(folder.filePath(Store::fileName));
    database.run(sql);
    QVERIFY(database.takeFailure());
}

/// A response of any of these parts in any order, faults included, that ends in any way.
Reply anyReply()
{
    const QStringList parts{said("a", "Hé 🚀"),
                            opened("b", "Half"),
                            thought("t", "Hm"),
                            called("c", "{`x`:1}"),
                            returned("c"),
                            "STEP_STARTED stepName:'s';",
                            "STEP_FINISHED stepName:'s';",
                            "STATE_SNAPSHOT snapshot:{a:[]};",
                            "STATE_DELTA delta:[{op:'add',path:'/a/-',value:1}];",
                            "!data: {oops\n\n;",
                            snapshot("{id:'a',role:'assistant',content:'Whole'}"),
                            "RUN_ERROR message:'No';",
                            finished()};
    QString story = started();
    for (int count = *rc::gen::inRange(0, 12); count > 0; --count)
        story += parts[*rc::gen::resize(100, rc::gen::inRange(0, int(parts.size())))];
    Reply reply{.then = *rc::gen::element(Reply::Then::End, Reply::Then::HangUp)};
    for (const Entry &entry : journalOf(story)) {
        if (const auto *data = std::get_if<Entry::Data>(&entry.content))
            reply.body += data->bytes;
    }
    return reply;
}

} // namespace

class LastingTest : public QObject
{
    Q_OBJECT

private slots:
    void aThreadComesBackAsItWasAndGoesOn_data()
    {
        QTest::addColumn<QString>("tampering");
        QTest::newRow("with its cached rows") << "SELECT 1";
        QTest::newRow("from its journal alone") << "DELETE FROM row_pages";
    }

    void aThreadComesBackAsItWasAndGoesOn()
    {
        QFETCH(QString, tampering);
        const QTemporaryDir folder;
        std::vector<Row> live;
        {
            Workspace workspace(folder.path(), {}, DemoAgent::Pace::Instant);
            Conversation chat(workspace.newThread(*workspace.startDemo()));
            QCOMPARE(chat.say("Why is\ncheckout slow?"), "interrupt");
            live = chat.rows();
        }
        runSql(folder, tampering);

        Workspace workspace(folder.path(), {}, DemoAgent::Pace::Instant);
        const ThreadRecord record = workspace.threadIndex().record(1);
        QCOMPARE(record.title, "Why is checkout slow?");
        QCOMPARE(record.status, ThreadStatus::NeedsApproval);
        Conversation chat(workspace.openThread(1));
        const QSignalSpy changes(chat.thread(), &ThreadSession::rowsChanged);
        QCOMPARE(chat.settle(), "interrupt");
        QVERIFY(chat.rows() == live);
        QCOMPARE(changes.size(), 1);
        QCOMPARE(workspace.threadIndex().record(1).updatedAt, record.updatedAt);
        QCOMPARE(chat.answer(Answer::Kind::Approve), "success");
        QCOMPARE(chat.problems(), "");
    }

    void liveEqualsReopenedEqualsExported()
    {
        const auto property = [] {
            const ScriptedServer server({anyReply(), anyReply()});
            const QTemporaryDir folder;
            const QString exported = folder.filePath("exported.sightglass");
            std::vector<Row> live;
            {
                Workspace workspace(folder.path());
                Conversation chat(workspace.newThread({.url = server.url()}));
                chat.say("One");
                chat.say("Two");
                live = chat.rows();
                QSignalSpy saved(chat.thread(), &ThreadSession::saved);
                chat->saveRecording(exported);
                RC_ASSERT(saved.wait());
            }
            runSql(folder, "DELETE FROM row_pages");
            Workspace workspace(folder.path());
            for (const bool isFile : {false, true}) {
                Conversation again(isFile ? workspace.openFile(exported) : workspace.openThread(1));
                again.settle();
                RC_ASSERT(bool(live.size() >= 2 && again.rows() == live));
            }
        };
        VERIFY_PROPERTY(property, 30);
    }

    void aStoreOfVersion1Opens()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(dataPath("store/version1.db"), folder.filePath(Store::fileName)));
        // The rows must follow from the journals, whatever becomes of the cache's format.
        runSql(folder, "DELETE FROM row_pages");
        Workspace workspace(folder.path());
        QCOMPARE(workspace.store().trouble(), "");
        QStringList threads;
        for (ThreadKey key = 1; key <= workspace.threadIndex().records().size(); ++key) {
            const ThreadRecord record = workspace.threadIndex().record(key);
            Conversation chat(workspace.openThread(key));
            const std::string outcome = chat.settle();
            QCOMPARE(chat.failures(), QStringList());
            QCOMPARE(chat->status(), record.status);
            threads << QStringList{record.title, chat->connection()->name, outcome.c_str(),
                                   QString::fromStdString(chat.lastText()).trimmed(),
                                   workspace.persistenceOf(chat.thread())->note("draft")}
                           .join('|');
        }
        QCOMPARE(threads, threadsOfVersion1);
        QCOMPARE(workspace.threadIndex().pinned(), QList<ThreadKey>{1});
        QVERIFY(workspace.threadIndex().record(2).isArchived);
        QCOMPARE(workspace.connections().all().size(), 3);

        qsizetype hits = 0;
        workspace.store().search("is next", this,
                                 [&hits](const auto &found) { hits = found ? found->size() : -1; });
        QTRY_COMPARE(hits, 2);
    }

    void theBranchThatWasShownComesBack()
    {
        const QTemporaryDir folder;
        const ScriptedServer server({runSaying("First"), runSaying("Second")});
        {
            Workspace workspace(folder.path());
            Conversation chat(workspace.newThread({.url = server.url()}));
            chat.say("Hi");
            QCOMPARE(chat.settle(chat->attempt({.row = chat.rows().back().id})), "success");
            chat.settle(chat->showAttempt(chat.rows().front().id, 1));
        }
        Workspace workspace(folder.path());
        Conversation chat(workspace.openThread(1));
        chat.settle();
        QCOMPARE(chat.lastText(), "First");
    }

    void aDamagedJournalStillShowsButCannotGoOn()
    {
        const QTemporaryDir folder;
        const ScriptedServer server({runSaying("Hello")});
        {
            Workspace workspace(folder.path());
            Conversation(workspace.newThread({.url = server.url()})).say("Hi");
        }
        runSql(folder, "UPDATE journal SET bytes = x'00'");
        Workspace workspace(folder.path());
        Conversation chat(workspace.openThread(1));
        chat.settle();
        QCOMPARE(chat.lastText(), "Hello");
        QVERIFY(chat.failures().value(0).contains("damaged"));
        QCOMPARE(QString::fromStdString(chat.say("More")), chat.failures().first());
    }

    void aRequestLeavesOnlyOnceItIsStored()
    {
        Workspace workspace;
        const ScriptedServer held({runSaying("Hello")});
        const ScriptedServer other({runSaying("Hello")});
        QSemaphore disk;
        Conversation chat(workspace.newThread({.url = held.url()}));
        workspace.store().write([&disk](Database &) { disk.acquire(); });
        const Result<> sent = chat->send({"Hi"});

        // A whole run elsewhere is time enough for the request to have arrived.
        Workspace elsewhere;
        Conversation(elsewhere.newThread({.url = other.url()})).say("Hi");
        const size_t early = held.requests().size();
        disk.release();
        QCOMPARE(early, 0);
        QCOMPARE(chat.settle(sent), "success");
    }

    void theFirstMessageNamesAThreadUnlessTheUserHas()
    {
        Workspace workspace;
        const ScriptedServer server({runSaying("a"), runSaying("b"), runSaying("c")});
        Conversation plain(workspace.newThread({.url = server.url()}));
        plain.say("One");
        plain.settle(plain->attempt({.row = plain.rows().front().id, .text = "Edited"}));
        QCOMPARE(plain->title(), "One");

        Conversation named(workspace.newThread({.url = server.url()}));
        workspace.threadIndex().rename(named->key(), "Mine");
        named.say("Two");
        QCOMPARE(named->title(), "Mine");
    }

    void fiftyThreadsStreamAtOnceAndIdleOnesClose()
    {
        constexpr int count = 50;
        const QTemporaryDir folder;
        Workspace workspace(folder.path());
        ScriptedServer server;
        QList<ThreadSession *> threads;
        QList<HttpExchange *> responses;
        for (int index = 0; index < count; ++index) {
            server.add(unfinishedRun("Begun", Reply::Then::Hold));
            threads << workspace.newThread({.url = server.url()});
            workspace.setViewed(threads.last());
            QVERIFY(threads.last()->send({"Go"}));
            QTRY_COMPARE(server.requests().size(), size_t(index) + 1);
            responses << server.held();
        }
        for (int index = 0; index < count; ++index) {
            responses[index]->write(sse(
                {Json::object(
                     {{"type", "TEXT_MESSAGE_CHUNK"}, {"messageId", "z"}, {"delta", std::to_string(index)}})
                     .serialize()}));
            responses[index]->end();
        }
        QTRY_VERIFY(std::ranges::none_of(threads, &ThreadSession::isBusy));
        QCOMPARE(std::ranges::count_if(workspace.threadIndex().records(), &ThreadRecord::isUnread),
                 count - 1);

        for (int index = 0; index < count; ++index) {
            workspace.setViewed(workspace.openThread(index + 1));
            const ThreadSession *thread = workspace.openThread(index + 1);
            QTRY_VERIFY(!thread->isBusy());
            QCOMPARE(thread->rows().at(2).text, std::to_string(index));
        }
        QCOMPARE(std::ranges::count_if(workspace.threadIndex().records(), &ThreadRecord::isUnread), 0);
        QCOMPARE(workspace.threads().size(), 4);
    }

    void secretsReachOnlyTheKeychainAndTheServer()
    {
        const QTemporaryDir folder;
        FakeKeychain::Entries keychain;
        qputenv("SIGHTGLASS_TEST_TOKEN", "hunter-env\n");
        const ScriptedServer server(
            {refusal(401, R"({"detail":"Bad: hunter-header hunter-env hunter-query"})"), runSaying("Hello")});
        QUrl url = server.url();
        url.setQuery("api_key=hunter-query&plain=1");
        url.setUserInfo("me:hunter-password");
        Connection saved{.url = url,
                         .headers = {{"X-Api-Key", "hunter-header"},
                                     {"Authorization", "Bearer ${SIGHTGLASS_TEST_TOKEN}"}}};
        {
            Workspace workspace(folder.path(), std::make_unique<FakeKeychain>(keychain));
            saved = workspace.connections().save(saved);
            Conversation chat(workspace.newThread(saved));
            QCOMPARE(chat.say("Hi"), "refused");
            QCOMPARE(workspace.connections().health(saved.id).state, Health::State::Failing);
            chat->saveRecording(folder.filePath("export.sightglass"));
            chat->saveMarkdown(folder.filePath("export.md"));
        }
        QCOMPARE(headerValue(server.requests().at(0).headers, "authorization"), "Bearer hunter-env");
        QVERIFY(bytesIn(folder.path()).contains("Bad: ***-"));
        QVERIFY(!bytesIn(folder.path()).contains("hunter"));
        QVERIFY(!keychain.value(saved.id).contains("hunter-env"));
        {
            Workspace withoutKeychain(folder.path());
            Conversation chat(withoutKeychain.openThread(1));
            chat.settle();
            QVERIFY(QString::fromStdString(chat.retry()).contains("not available in this run"));
        }

        Workspace workspace(folder.path(), std::make_unique<FakeKeychain>(keychain));
        Conversation chat(workspace.openThread(1));
        chat.settle();
        QVERIFY(workspace.connections().all() == QList{saved});
        qunsetenv("SIGHTGLASS_TEST_TOKEN");
        QVERIFY(QString::fromStdString(chat.retry()).contains("variable SIGHTGLASS_TEST_TOKEN"));
        qputenv("SIGHTGLASS_TEST_TOKEN", "again");
        QCOMPARE(chat.retry(), "success");
        QCOMPARE(headerValue(server.requests().at(1).headers, "x-api-key"), "hunter-header");
        workspace.connections().remove(saved.id);
        QVERIFY(keychain.isEmpty());
    }

    void tellsASecretFromAReference_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<bool>("isStored");
        QTest::newRow("any header") << "X-Tenant: acme" << false;
        QTest::newRow("a harmless one") << "Accept: text/plain" << true;
        QTest::newRow("a reference") << "X-Key: ${KEY}" << true;
        QTest::newRow("a scheme and a reference") << "Authorization: Bearer ${KEY}" << true;
        QTest::newRow("a secret beside a reference") << "Cookie: a=hunter2; b=${KEY}" << false;
    }

    void tellsASecretFromAReference()
    {
        QFETCH(QString, line);
        QTEST(holdsNoSecret(*parseHeader(line)), "isStored");
    }
};

SIGHTGLASS_TEST(LastingTest)
#include "lasting_test.moc"
