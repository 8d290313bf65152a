#include "core/store/store.h"
#include "tests/support/conversation/fake_keychain.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/chat_view.h"

#include <QDir>
#include <QPlainTextEdit>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

Reply jsonBody(const std::string &body)
{
    return {.body = body, .headers = {{"content-type", "application/json"}}};
}

/// The replies to one run of a graph whose only node writes `update`, in a thread that the server lacks.
void addGraphRun(ScriptedServer &server, const std::string &update)
{
    const auto frame = [](const std::string &name, const std::string &data) {
        return "event: " + name + "\ndata: " + data + "\n\n";
    };
    server.add(jsonBody(R"({"thread_id":"t"})"));
    server.add(
        {frame("metadata", Json::object({{"run_id", std::to_string(server.requests().size())}}).serialize())
         + frame("updates", R"({"write":)" + update + '}') + frame("values", update)
         + frame("end", R"({"status":"success"})")});
    server.add(jsonBody("{}"));
}

Json lastRunBody(const ScriptedServer &server)
{
    return server.input(server.requests().size() - 2);
}

Connection graphAt(const ScriptedServer &server)
{
    return {.name = "research", .url = server.url("/"), .protocol = "langgraph-runs", .agent = "research"};
}

void fillForm(Window &window, const QString &title, const QString &json)
{
    window.find(title)->findChild<QPlainTextEdit *>()->setPlainText(json);
}

void runWithInput(Window &window, const QString &json)
{
    if (!window.find("Input of the run"))
        window.click("Input");
    fillForm(window, "Input of the run", json);
    window.click("Send");
    window.waitUntilIdle();
}

void waitForTheStore(Window &window)
{
    bool isIdle = false;
    window.workspace().store().whenIdle(&window.widget(), [&] { isIdle = true; });
    QTRY_VERIFY(isIdle);
}

} // namespace

class GraphTest : public QObject
{
    Q_OBJECT

private slots:
    void theOutputIsTheAnswer_data()
    {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("answer");
        QTest::newRow("one text") << R"({"topic":"owls","verdict":"Wise"})" << "Wise";
        QTest::newRow("text first") << R"({"n":1,"report":"# A\nB"})"
                                    << "# A\nB\n\n```json\n{\n  \"n\": 1\n}\n```";
        QTest::newRow("two texts") << R"({"a":"1\n2","b":"3\n4"})" << "**`a`**\n\n1\n2\n\n**`b`**\n\n3\n4";
        QTest::newRow("changed input") << R"({"topic":"bats"})" << "bats";
    }

    void theOutputIsTheAnswer()
    {
        QFETCH(QString, state);
        QFETCH(QString, answer);
        ScriptedServer server;
        addGraphRun(server, state.toStdString());
        Window window;
        window.connectTo(graphAt(server));
        runWithInput(window, R"({"topic":"owls"})");

        QCOMPARE(lastRunBody(server)["input"].serialize(), R"({"topic":"owls"})");
        const std::vector<Row> &rows = window.workspace().threads().first()->rows();
        QCOMPARE(rows.size(), size_t(3));
        QCOMPARE(rows[1].as<StepRow>()->summary, state.toStdString());
        QCOMPARE(QString::fromStdString(rows[2].text.read()), answer);
        QCOMPARE(rows[2].as<TextRow>()->standing, Standing::Final);
    }

    void warnsBeforeAMessageIsIgnoredAndRefusesABadInput()
    {
        ScriptedServer server;
        addGraphRun(server, R"({"report":"Done"})");
        Window window;
        window.connectTo(graphAt(server));
        window.say("Hello");
        QVERIFY(window.shows("research does not read messages"));
        const size_t requests = server.requests().size();

        runWithInput(window, "[1]");
        QVERIFY(window.shows("must be a JSON object"));
        window.click("Input");
        window.say("Hello again");
        QVERIFY(window.shows("it would be ignored"));
        QCOMPARE(window.draft(), "Hello again");
        QCOMPARE(server.requests().size(), requests);
    }

    void configurationAndItsSecretsBelongToTheThread()
    {
        const QString key = "sk-thread-0123456789abcdef";
        const QTemporaryDir folder;
        FakeKeychain::Entries keychain;
        ScriptedServer server;
        addGraphRun(server, R"({"report":"Done"})");
        {
            Window window(folder.path(), std::make_unique<FakeKeychain>(keychain));
            window.connectTo(graphAt(server));
            window.click("Configuration");
            fillForm(window, "Configuration of this thread",
                     QString(R"({"model":"small","api_key":"%1"})").arg(key));
            runWithInput(window, R"({"topic":"owls","token":"input-0123456789abcdef"})");
            QCOMPARE(lastRunBody(server)["config"]["configurable"]["api_key"].string(), key.toStdString());
            QCOMPARE(lastRunBody(server)["input"]["token"].string(), "input-0123456789abcdef");
            const ThreadSession &thread = *window.workspace().threads().first();
            const Json given = thread.rows().at(1).as<ActivityRow>()->content;
            QVERIFY(given["model"].is("small"));
            QVERIFY(!QByteArray::fromStdString(given.serialize() + thread.rows()[0].text.read())
                         .contains("0123456789"));
            QCOMPARE(window.workspace().connections().all().first().settings.size(), size_t(0));
        }
        for (const QFileInfo &entry : QDir(folder.path()).entryInfoList(QDir::Files)) {
            QFile file(entry.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly) && !file.readAll().contains("0123456789abcdef"));
        }
        Workspace later(folder.path(), std::make_unique<FakeKeychain>(keychain));
        const ThreadRecord record = *later.threadIndex().records().begin();
        QTRY_COMPARE(later.connectionOf(record).settings["configurable"]["api_key"].string(),
                     key.toStdString());
        later.deleteThread(record.key);
        QTRY_VERIFY(keychain.isEmpty());
    }

    void aStoredThreadKeepsTheAgentThatItRanOn()
    {
        const QTemporaryDir folder;
        ScriptedServer server;
        addGraphRun(server, R"({"report":"Done"})");
        ThreadKey key = 0;
        {
            Window window(folder.path());
            window.connectTo(graphAt(server));
            window.say("Hello");
            const ThreadSession &thread = *window.workspace().threads().first();
            key = thread.key();
            Connection changed = *thread.connection();
            changed.name = changed.agent = "tools";
            window.workspace().connections().save(changed);
            QCOMPARE(thread.connection()->name, "research");
            // As a store of version 1 has it.
            window.workspace().threadIndex().edit(key, [](ThreadRecord &record) { record.agent.clear(); });
        }
        Workspace later(folder.path());
        QTRY_COMPARE(later.connectionOf(later.threadIndex().record(key)).agent, "research");
    }

    void aServerThreadIsStoredOnce()
    {
        ScriptedServer server;
        Window window;
        for (int time = 0; time < 2; ++time) {
            server.add(jsonBody(R"([{"thread_id":"t1","metadata":{"graph_id":"billing"}}])"));
            server.add(jsonBody("[]"));
            server.add(jsonBody("[]"));
            server.add(
                jsonBody(R"({"values":{"messages":[{"type":"human","id":"u","content":"Hi"}]},"next":[]})"));
            window.connectTo(graphAt(server));
            window.click("Open a thread from the server");
            QTRY_COMPARE(window.list("Threads on the server").size(), 1);
            window.press(Qt::Key_Return);
            QTRY_COMPARE(window.transcript().trimmed(), "Hi");
            window.waitUntilIdle();
        }
        const QList<ThreadRecord> records = window.workspace().threadIndex().records().values();
        QCOMPARE(std::ranges::count(records, QString("t1"), &ThreadRecord::remoteId), 1);
        QVERIFY(window.button("billing"));
    }

    void searchFindsTheOutputOfAnEarlierAttempt()
    {
        ScriptedServer server;
        addGraphRun(server, R"({"report":"Barn owls"})");
        Window window;
        window.connectTo(graphAt(server));
        runWithInput(window, R"({"topic":"birds"})");
        waitForTheStore(window);
        addGraphRun(server, R"({"report":"Snowy owls"})");
        window.clickInTranscript("Regenerate");
        window.waitUntilIdle();
        QCOMPARE(lastRunBody(server)["input"].serialize(), R"({"topic":"birds"})");
        QVERIFY(!window.transcript().contains("Barn"));
        waitForTheStore(window);

        QList<SearchHit> hits;
        window.workspace().store().search("barn", this,
                                          [&](const Result<QList<SearchHit>> &found) { hits = *found; });
        QTRY_VERIFY(!hits.isEmpty());
        window.find<ChatView>()->openHit(hits.first());
        QTRY_VERIFY(window.transcript().contains("Barn owls"));

        window.workspace().deleteThread(hits.first().thread);
        waitForTheStore(window);
        QCOMPARE(window.workspace().store().trouble(), QString());
        window.workspace().store().search("owls", this,
                                          [&](const Result<QList<SearchHit>> &found) { hits = *found; });
        QTRY_VERIFY(hits.isEmpty());
    }
};

SIGHTGLASS_TEST(GraphTest)
#include "graph_test.moc"
