#include "core/inbox/approval_service.h"
#include "core/inbox/decision_log.h"
#include "core/store/schema.h"
#include "core/workspace/connection_json.h"
#include "core/workspace/thread_persistence.h"
#include "tests/core/secrets/stored_bytes.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/conversation/fake_keychain.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr ThreadKey leakyThread = 9;
const QString oldState = "{key:'hunter-key-1',earlier:'hunter-old-1',sessionToken:'its-own-1'}";

Connection leakyConnection(QUrl url)
{
    url.setQuery("zz=hunter-query-0001");
    return {.name = "leaky",
            .url = url,
            .settings = Json::parseOrAbsent(jsonText("{extraInput:{apiKey:'hunter-key-1',max_tokens:9}}")),
            .id = "leaky"};
}

/// Adds to a released store a connection and a thread, as that release wrote them.
void plantSecrets(const QString &folder, const QString &fixture, const Connection &connection)
{
    const QString path = QDir(folder).filePath(Store::fileName);
    QVERIFY(QFile::copy(dataPath(fixture), path));
    Database database(path);
    Json settings = toJson(connection);
    settings.set("listed", true);
    writeConnection(database, connection.id, settings);
    writeThread(database, {.key = leakyThread,
                           .connectionId = connection.id,
                           .protocol = "ag-ui",
                           .title = "Try hunter-key-1"});

    JournalWriter journal(leakyThread);
    const std::string input =
        jsonText("{threadId:'t',runId:'r',messages:[{id:'m',role:'user',content:'Try hunter-key-1'}],"
                 "forwardedProps:{apiKey:'hunter-key-1',password:'hunter-old-1'}}");
    const std::string events = sse({jsonText("{type:'RUN_STARTED',threadId:'t',runId:'r'}"),
                                    jsonText("{type:'STATE_SNAPSHOT',snapshot:" + oldState + "}"),
                                    jsonText("{type:'RUN_FINISHED',threadId:'t',runId:'r'}")});
    const size_t cut = events.find("hunter") + 3;
    journal.append({1, 1, Entry::Request{"POST", connection.url.toString().toStdString(), {}, input}});
    journal.append(
        {2, 1,
         Entry::Response{200, {{"content-type", "text/event-stream"}, {"x-session-token", "hunter-reply"}}}});
    journal.append({3, 1, Entry::Data{events.substr(0, cut)}});
    journal.append({4, 1, Entry::Data{events.substr(cut)}});
    journal.append({5, 1, Entry::End()});
    journal.write(database);
    PageWriter(leakyThread, 0, {Row{.id = 1, .kind = TextRow(), .text = "Try hunter-key-1"}})
        .write(database, QDeadlineTimer::Forever);
    if (database.value("PRAGMA user_version") == 2) {
        const std::string decision =
            jsonText("{id:7,threadKey:77,prompt:'The agent asks with adk_request_credential.',"
                     "decision:'respond',value:'Hunter',response:'Hunter'}");
        database.run("INSERT INTO decisions VALUES (7, ?)", {QString::fromStdString(decision)});
        database.run("INSERT INTO decision_words VALUES (7, 'leaky', 'respond hunter')");
    }
    database.run("VACUUM INTO ?", {backupPath(path, 1)});
    QVERIFY(database.takeFailure());
}

void waitForStore(Workspace &workspace)
{
    bool isIdle = false;
    workspace.store().whenIdle(&workspace, [&] { isIdle = true; });
    QTRY_VERIFY(isIdle);
}

} // namespace

class UpgradeTest : public QObject
{
    Q_OBJECT

private slots:
    void movesAndMasksCredentials_data()
    {
        QTest::addColumn<QString>("fixture");
        QTest::newRow("store 1") << "store/version1.db";
        QTest::newRow("store 2") << "store/version2.db";
    }
    void movesAndMasksCredentials()
    {
        QFETCH(QString, fixture);
        const QTemporaryDir folder;
        const ScriptedServer server({runSaying("Hello")});
        const Connection connection = leakyConnection(server.url());
        plantSecrets(folder.path(), fixture, connection);
        FakeKeychain::Entries keychain;
        {
            Workspace workspace(folder.path(), std::make_unique<FakeKeychain>(keychain));
            QTRY_VERIFY(workspace.connections().asShown(connection) != connection);
            waitForStore(workspace);
            // While the store is open, so that its write-ahead log is looked at too.
            const QByteArray stored = storedBytes(folder.path()).toLower();
            QVERIFY(!stored.contains("hunter") && stored.contains("its-own-1"));
            QVERIFY(QDir(folder.path()).entryList({"*backup*"}).isEmpty());
            for (const auto &[query, count] : {std::pair("hunter", 0), std::pair("Try ***", 1)}) {
                qsizetype hits = -1;
                workspace.store().search(query, this, [&](const auto &found) { hits = found->size(); });
                QTRY_COMPARE(hits, count);
            }
        }
        Workspace workspace(folder.path(), std::make_unique<FakeKeychain>(keychain));
        Conversation chat(workspace.openThread(leakyThread));
        QCOMPARE(chat.settle(), "success");
        QVERIFY(workspace.connections().find(connection.id) == connection);
        QCOMPARE(chat.say("Again"), "success");
        QCOMPARE(server.input(0)["state"].serialize(), jsonText(oldState));
        QVERIFY(server.input(0)["forwardedProps"] == connection.settings["extraInput"]);
    }

    void asksFirstWhereThereIsNoKeychain()
    {
        const QTemporaryDir folder;
        Connection connection = leakyConnection(ScriptedServer::closedUrl());
        plantSecrets(folder.path(), "store/version2.db", connection);
        for (const bool agrees : {false, true}) {
            Workspace workspace(folder.path());
            QSignalSpy asked(&workspace.connections(), &Connections::secretsLeftInClear);
            QVERIFY(asked.wait());
            QCOMPARE(asked.first().first().toStringList(), QStringList{connection.name});
            if (agrees)
                workspace.connections().eraseSecretsInClear();
            QVERIFY(workspace.connections().find(connection.id) == connection);
            connection.name += " renamed";
            workspace.connections().save(connection);
            waitForStore(workspace);
            QCOMPARE(storedBytes(folder.path()).contains("hunter"), !agrees);
        }
    }

    void aDamagedJournalKeepsItsRowsMasked()
    {
        const QTemporaryDir folder;
        plantSecrets(folder.path(), "store/version2.db", leakyConnection(ScriptedServer::closedUrl()));
        Database(folder.filePath(Store::fileName))
            .run("INSERT INTO journal VALUES (?, 2, 9, 0, x'00')", {leakyThread});
        Workspace workspace(folder.path());
        Conversation chat(workspace.openThread(leakyThread));
        chat.settle();
        QVERIFY(chat.failures().value(0).contains("damaged"));
        QVERIFY(chat.rows().at(0).text.read().starts_with("Try ***"));
    }

    void aReleasedStoreOpensWholeAndItsApprovalCanBeAnswered()
    {
        const QTemporaryDir folder;
        QVERIFY(QFile::copy(dataPath("store/version2-waiting.db"), folder.filePath(Store::fileName)));
        Workspace workspace(folder.path());
        ApprovalService approvals(workspace);
        QTRY_VERIFY(!approvals.queue().all().empty());
        QStringList threads;
        for (ThreadKey key = 1; key <= workspace.threadIndex().records().size(); ++key) {
            Conversation chat(workspace.openThread(key));
            const std::string outcome = chat.settle();
            QCOMPARE(chat.failures(), QStringList());
            threads << QStringList{chat->title(), outcome.c_str(), chat.lastText().c_str(),
                                   workspace.persistenceOf(chat.thread())->note("draft")}
                           .join('|');
        }
        QCOMPARE(threads,
                 (QStringList{"Hello, Café 日本語|success|You said: Second turn|",
                              "Send the report|interrupt|Send the report|",
                              "Email Ada|success|The email request is handled.|",
                              "Decided by a rule|success|The email request is handled.|An unsent draft"}));
        QCOMPARE(workspace.threadIndex().pinned(), QList<ThreadKey>{1});
        QCOMPARE(workspace.connections().all().size(), 2);
        QCOMPARE(approvals.rules().size(), 1);

        const ScriptedServer server({runSaying("Sent")});
        Connection moved = workspace.connections().all().first();
        moved.url = server.url();
        workspace.connections().save(moved);
        const PendingApproval pending = *approvals.queue().ofThread(2);
        QVERIFY(approvals.decide(pending.id, {{pending.questions.at(0).id, Answer::Kind::Approve}}));
        QTRY_COMPARE(workspace.findOpen(2)->rows().back().text, "Sent");
        QCOMPARE(server.input(0)["resume"].at(0)["interruptId"].string(), pending.questions.at(0).id);
        size_t decisions = 0;
        readLogPage(workspace.store(), {}, INT64_MAX, this, [&](auto page) { decisions = page->size(); });
        QTRY_COMPARE(decisions, 3);
    }
};

SIGHTGLASS_TEST(UpgradeTest)
#include "upgrade_test.moc"
