#include "core/protocols/discovery.h"
#include "tests/interop/langgraph/chat.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QUuid>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// A thread that some other program runs.
class ForeignThread
{
public:
    ForeignThread(const QUrl &server, QString graph)
        : m_server(server)
        , m_graph(std::move(graph))
    {
        fetch(m_server, {"threads"}, Json::object({{"thread_id", m_id}}));
    }

    /// `request` is JSON, or else a message. `how` is the route's end: "stream" waits for the run's.
    void run(const QString &request, const std::string &how = "stream") const
    {
        const Json message = Json::object({{"role", "user"}, {"content", request.toStdString()}});
        Json body = request.startsWith('{')
                      ? *Json::parse(request.toStdString())
                      : Json::object({{"input", Json::object({{"messages", Json::array({message})}})}});
        body.set("assistant_id", m_graph.toStdString());
        std::vector<std::string> route{"threads", m_id, "runs"};
        if (!how.empty())
            route.push_back(how);
        fetch(m_server, route, body);
    }

    Json history() const
    {
        return *Json::parse(fetch(m_server, {"threads", m_id, "history"}, Json::object({{"limit", 1000}})));
    }
    Connection connection() const { return {.url = m_server, .protocol = "langgraph", .agent = m_graph}; }
    QString id() const { return QString::fromStdString(m_id); }

private:
    QUrl m_server;
    QString m_graph;
    std::string m_id = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
};

/// Each run as its steps and its outcome. A step that failed has its error.
QString storyIn(const QString &path)
{
    QString story;
    for (const QString &line : runCli({"events", path}).output.split('\n')) {
        const Json event = Json::parseOrAbsent(line.toStdString());
        const Json &error = event["metadata"]["sightglass"]["error"];
        std::string words;
        if (event["type"].is("STEP_FINISHED"))
            words = event["stepName"].string() + (error.exists() ? '(' + error.string() + ") " : " ");
        else if (event["type"].is("RUN_FINISHED"))
            words = event["outcome"]["type"].string() + ". ";
        else if (event["type"].is("RUN_ERROR"))
            words = "error. ";
        story += QString::fromStdString(words);
    }
    return story.trimmed();
}

QString storyOf(const Chat &chat)
{
    const QTemporaryDir folder;
    QSignalSpy saved(chat.thread(), &ThreadSession::saved);
    chat->saveRecording(folder.filePath("thread"));
    return saved.wait(patience) ? storyIn(folder.filePath("thread")) : "not saved";
}

QString resumeWith(const QString &answer)
{
    return R"({"command":{"resume":)" + answer + "}}";
}

} // namespace

class LangGraphHistoryTest : public QObject
{
    Q_OBJECT

private slots:
    void runsAreRebuilt_data()
    {
        QTest::addColumn<bool>("isPython");
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QStringList>("requests");
        QTest::addColumn<QString>("story");
        QTest::addColumn<size_t>("cards");
        const auto row = [](bool isPython, const char *graph, const QStringList &requests, const char *story,
                            size_t cards = 0) {
            QTest::addRow("%s %s", isPython ? "Python" : "JavaScript", graph)
                << isPython << graph << requests << story << cards;
        };
        const QString approve = resumeWith(R"({"decisions":[{"type":"approve"}]})");
        row(false, "failing", {"A"}, R"(chat explode(could not store "A") error.)");
        row(false, "subgraphs", {"Rome"},
            "flights/search flights stay/hotels/search stay/hotels stay summary success.");
        row(false, "subgraph_ask", {"Rome", resumeWith(R"("aisle")")},
            "booking/search booking/pick booking interrupt. booking/pick booking summary success.", 1);
        row(false, "ask_parallel", {"A"}, "legal finance interrupt.", 2);
        row(true, "fails", {"A"}, "node1(ValueError('boom')) error.");
        row(true, "nested", {"mail"}, "node1/model node1/tools node1/model node1 success.");
        row(true, "hitl", {"mail", approve},
            "model HumanInTheLoopMiddleware.after_model interrupt. HumanInTheLoopMiddleware.after_model "
            "tools "
            "model HumanInTheLoopMiddleware.after_model success.",
            1);
        row(true, "twice", {"A", resumeWith(R"("x")")}, "node1 interrupt. node1 interrupt.", 2);
    }
    void runsAreRebuilt()
    {
        QFETCH(bool, isPython);
        QFETCH(QString, graph);
        QFETCH(QStringList, requests);
        const ForeignThread thread(isPython ? pythonLangGraphUrl() : langGraphUrl(), graph);
        for (const QString &request : requests)
            thread.run(request);
        Chat chat(thread.connection());
        for (int time = 0; time < 2; ++time) {
            chat.settle(chat->loadFromServer(thread.id()));
            QTEST(storyOf(chat), "story");
            QTEST(chat.rowsOf<ApprovalRow>().size(), "cards");
        }
        const Run &run = chat->summary().run;
        QVERIFY(run.isRebuilt && run.endedAt > run.startedAt && run.firstTextAt == 0);
        QCOMPARE(chat.disagreement(), "");
    }

    void aLongThreadIsReadInPagesAndThenOnlyItsNews()
    {
        const ForeignThread thread(pythonLangGraphUrl(), "rewrites");
        constexpr size_t turns = 14; // Of four checkpoints each.
        for (size_t turn = 0; turn < turns; ++turn)
            thread.run(QString::number(turn));
        Chat chat(thread.connection());
        int pages = 0;
        connect(chat.thread(), &ThreadSession::entryMade, this, [&](const Entry &entry) {
            const auto *request = std::get_if<Entry::Request>(&entry.content);
            pages += request && request->url.find("/history") != std::string::npos ? 1 : 0;
        });
        QCOMPARE(chat.settle(chat->loadFromServer(thread.id())), "success");
        QCOMPARE(pages, 2);
        QCOMPARE(chat.say("ours"), "success");
        thread.run("theirs");
        QCOMPARE(chat.settle(chat->loadFromServer(thread.id())), "success");
        QCOMPARE(pages, 3);
        QCOMPARE(storyOf(chat), QString("node1 node2 success. ").repeated(turns + 2).trimmed());
        QVERIFY2(chat.texts().endsWith("13 | One | Two | ours | One | Two | theirs | One | Two"),
                 qPrintable(chat.texts()));
        QCOMPARE(chat.disagreement(), "");
    }

    void forksAreAttemptsAndCanBeForkedAgain()
    {
        const ForeignThread thread(langGraphUrl(), "tools");
        thread.run("Weather in Oslo?");
        const Json beforeTools = thread.history().at(2)["checkpoint"]["checkpoint_id"];
        thread.run(QString::fromStdString(
            Json::object({{"input", nullptr}, {"checkpoint_id", beforeTools}}).serialize()));
        Chat chat(thread.connection());
        QCOMPARE(chat.settle(chat->loadFromServer(thread.id())), "success");
        QCOMPARE(chat.texts(), "Weather in Oslo? (2/2) | It is 12 °C and clear in Oslo.");
        QVERIFY(chat->summary().run.usage.outputTokens > 0);
        const Row checkpoint = chat.rowsOf<CheckpointRow>().at(0);
        QCOMPARE(chat.settle(chat->attempt(
                     {.row = checkpoint.id, .checkpoint = checkpoint.as<CheckpointRow>()->checkpointId})),
                 "success");
        QCOMPARE(chat.texts(), "Weather in Oslo? (3/3) | It is 12 °C and clear in Oslo.");
        QCOMPARE(chat.disagreement(), "");
    }

    void aRunThatIsStillGoingIsCompletedWhenItEnds()
    {
        const ForeignThread thread(langGraphUrl(), "slow");
        thread.run(R"({"input":{"messages":[{"role":"user","content":"A"}]},)"
                   R"("config":{"configurable":{"wait_ms":1500}}})",
                   {});
        Chat chat(thread.connection());
        QCOMPARE(chat.settle(chat->loadFromServer(thread.id())), "success");
        QCOMPARE(storyOf(chat), "chat wait success.");
        QCOMPARE(chat.texts(), "A | You said: A | Finished waiting.");
        QCOMPARE(chat.disagreement(), "");
    }

    void aFailureIsFoundByItsStatusAndItsHistoryOpensAsAFile()
    {
        const ForeignThread thread(langGraphUrl(), "failing");
        thread.run("B");
        std::optional<QList<ServerThread>> listed;
        listServerThreads(thread.connection(), {.status = thread_status::failed}, this,
                          [&](const Result<ServerThreadPage> &page) { listed = page->threads; });
        QTRY_VERIFY_WITH_TIMEOUT(listed, patience);
        QCOMPARE(std::ranges::count(*listed, thread.id(), &ServerThread::id), 1);
        QCOMPARE(std::ranges::count(*listed, QString("error"), &ServerThread::status), listed->size());

        const QTemporaryDir folder;
        const auto save = [&](const Json &value) {
            QFile file(folder.filePath("saved.json"));
            return file.open(QIODevice::WriteOnly)
                        && file.write(value.serialize(Json::Layout::Indented).c_str()) > 0
                     ? file.fileName()
                     : QString();
        };
        QCOMPARE(storyIn(save(thread.history())), R"(chat explode(could not store "B") error.)");
        QCOMPARE(storyIn(save(thread.history().at(0))), R"(explode(could not store "B") error.)");
    }
};

SIGHTGLASS_TEST(LangGraphHistoryTest)
#include "history_test.moc"
