#include "core/mock/mock_server.h"
#include "tests/support/server/wire.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString hi = "REQUEST threadId:'t',messages:[{id:'u',role:'user',content:'Hi'}];";
const QString pausing = "outcome:{type:'interrupt',interrupts:[{id:'i',reason:'ask'},{id:'j',reason:'ask'}]}";
const QString bothAnswers =
    "resume:[{interruptId:'i',status:'resolved',payload:1},{interruptId:'j',status:'cancelled'}]";
const QString twoRuns = hi + run(said("a", "One")) + "REQUEST messages:[];" + run(said("b", "Two"));

RecordedThread threadOf(const std::vector<Entry> &journal)
{
    return *recordedThreadOf({.protocol = "ag-ui", .journal = journalInMemory(journal)});
}

QByteArray inputWith(const QString &members = {}, const QString &threadId = "mine")
{
    return jsonText("{threadId:'" + threadId + "',runId:'my-run'" + (members.isEmpty() ? "" : ",") + members
                    + '}')
        .c_str();
}

class Mock
{
public:
    explicit Mock(const QStringList &stories, MockOptions options = {})
        : m_server(threadsOf(stories), std::move(options))
        , m_url(*m_server.listen(0))
    {
    }

    const QUrl &url() const { return m_url; }

    QByteArray exchange(const QByteArray &request) const
    {
        Wire wire(m_url);
        wire.send(request);
        return wire.takeAll();
    }

    /// The text of a run and how it ends, or the status of a refusal.
    QString ask(const QString &members = {}, const QString &threadId = "mine")
    {
        const QByteArray response = exchange(postOf("/any", inputWith(members, threadId)));
        if (!response.startsWith("HTTP/1.1 200"))
            return response.split(' ').value(1);
        events.clear();
        QStringList words;
        for (const QByteArray &line : response.split('\n')) {
            if (!line.startsWith("data: "))
                continue;
            const Json &event = events.emplace_back(Json::parseOrAbsent(line.mid(6).toStdString()));
            words << event["delta"].string().c_str() << event["outcome"]["type"].string().c_str()
                  << event["message"].string().c_str();
        }
        words << (response.endsWith("\r\n0\r\n\r\n") ? "" : "(broken)");
        return words.join(' ').simplified();
    }

    std::vector<Json> events; ///< Those of the last answer to ask().

private:
    static std::vector<RecordedThread> threadsOf(const QStringList &stories)
    {
        std::vector<RecordedThread> threads;
        for (const QString &story : stories)
            threads.push_back(threadOf(journalOf(story)));
        return threads;
    }

    MockServer m_server;
    QUrl m_url;
};

} // namespace

class MockTest : public QObject
{
    Q_OBJECT

private slots:
    void playsRunsInOrder_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QStringList>("inputs");
        QTest::addColumn<QStringList>("answers");
        const QString paused = hi + run(said("a", "May I?"), pausing);
        const QString done = run(said("b", "Done"));
        const QString oneAnswer = "resume:[{interruptId:'i',status:'resolved'}]";
        QTest::newRow("and then no more")
            << twoRuns << QStringList{"", "", "", ""} << QStringList{"One", "Two", "409", "409"};
        QTest::newRow("a pause lasts until all of it is answered")
            << paused + "REQUEST messages:[]," + bothAnswers + ';' + done
            << QStringList{"", "", oneAnswer, bothAnswers}
            << QStringList{"May I? interrupt", "interrupt", "interrupt", "Done"};
        QTest::newRow("or as much as was recorded")
            << paused + "REQUEST messages:[]," + oneAnswer + ';' + done << QStringList{"", oneAnswer}
            << QStringList{"May I? interrupt", "Done"};
        QTest::newRow("a capture, which has no requests")
            << run("", pausing) + done << QStringList{"", "", bothAnswers}
            << QStringList{"interrupt", "interrupt", "Done"};
        QTest::newRow("an interrupt that an event announces")
            << run(said("a", "May I?") + "CUSTOM name:'on_interrupt',value:'?';") + done
            << QStringList{"", "", "forwardedProps:{command:{resume:true}}"}
            << QStringList{"May I?", "", "Done"};
        QTest::newRow("a failure") << hi + started() + "RUN_ERROR message:'No model';" << QStringList{""}
                                   << QStringList{"No model"};
        QTest::newRow("a run that broke off")
            << hi + started() + opened("a", "Ha") + "LOST;" << QStringList{""} << QStringList{"Ha (broken)"};
        QTest::newRow("a request that came to nothing is left out")
            << hi + "LOST;" + twoRuns << QStringList{""} << QStringList{"One"};
    }
    void playsRunsInOrder()
    {
        QFETCH(QString, story);
        QFETCH(QStringList, inputs);
        Mock mock({story});
        QStringList answers;
        for (const QString &members : inputs)
            answers << mock.ask(members);
        QTEST(answers, "answers");
    }

    void keepsEachCallersPlace()
    {
        Mock mock({twoRuns, "REQUEST threadId:'other',messages:[{id:'u',role:'user',content:'Bye'}];"
                                + run(said("a", "Farewell"))});
        QCOMPARE(mock.ask({}, "1"), "One");
        QCOMPARE(mock.ask({}, "2"), "One");
        QCOMPARE(mock.ask({}, "1"), "Two");
        QCOMPARE(mock.ask({}, "other"), "Farewell");
        QCOMPARE(mock.ask("messages:[{id:'x',role:'user',content:'Bye'}]", "3"), "Farewell");
    }

    void usesTheCallersIdsAndMessages()
    {
        const QString answer = "{id:'a',role:'assistant',content:'One'}";
        const QString own = "{id:'my-message',role:'user',content:'Hello'}";
        Mock mock({hi + run(said("a", "One") + snapshot("{id:'u',role:'user',content:'Hi'}," + answer))});
        QCOMPARE(mock.ask("messages:[" + own + ']'), "One");
        for (const Json &event : {mock.events.front(), mock.events.back()})
            QCOMPARE(event["threadId"].string() + ' ' + event["runId"].string(), "mine my-run");
        QCOMPARE(mock.events.at(4)["messages"].serialize(), json('[' + own + ',' + answer + ']').serialize());
    }

    void keepsTheRecordedTimesAndDeadlines()
    {
        std::vector<Entry> journal = journalOf(hi
                                               + run("", "outcome:{type:'interrupt',interrupts:[{id:'i',"
                                                         "reason:'ask',expiresAt:'1970-01-01T00:01:00Z'}]}"));
        for (double at = 1000; Entry &entry : journal)
            entry.at = std::exchange(at, at + 100);
        const RecordedThread thread = threadOf(journal);
        const RecordedRun played = *Caller(thread).respondTo(json("{threadId:'t',runId:'r'}"), 3'601'000);
        QCOMPARE(played.events.front().offset, 200);
        QCOMPARE(played.events.back().offset, 300);
        QCOMPARE(played.events.back().json["outcome"]["interrupts"].at(0)["expiresAt"].string(),
                 "1970-01-01T01:01:00.000Z");

        MockServer server({thread}, {.speed = 2, .delayAt = {2}, .delay = std::chrono::milliseconds(200)});
        Wire wire(*server.listen(0));
        QElapsedTimer clock;
        clock.start();
        wire.send(postOf("/", inputWith()));
        QVERIFY(wire.takeThrough("RUN_STARTED").endsWith("RUN_STARTED") && clock.elapsed() >= 100);
        QVERIFY(wire.takeThrough("RUN_FINISHED").endsWith("RUN_FINISHED") && clock.elapsed() >= 350);
    }

    void cutsOnceForEachThread()
    {
        Mock mock({twoRuns}, {.cutAt = 9});
        QCOMPARE(mock.ask(), "One");
        QCOMPARE(mock.ask(), "Two (broken)");
        QCOMPARE(mock.events.size(), 3);
        QCOMPARE(mock.ask(), "Two");
    }

    void answersAndGoesOn_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("status");
        QTest::addColumn<QByteArray>("words");
        const auto add = [](const char *name, const QByteArray &request, const char *status,
                            const char *words) {
            QTest::newRow(name) << request << QByteArray(status) << QByteArray(words);
        };
        const QByteArray named = "Origin: http://localhost:5173\r\n";
        const QByteArray other = "Origin: http://localhost:5174\r\n";
        const QByteArray preflight =
            "OPTIONS / HTTP/1.1\r\nHost: localhost\r\nAccess-Control-Request-Headers: x-mine\r\n";
        const char *allowed = "access-control-allow-origin: http://localhost:5173\r\n";
        add("a named origin", postOf("/", inputWith({}, "page"), named), "200", allowed);
        add("its preflight", preflight + named + "\r\n", "200", "access-control-allow-headers: x-mine");
        add("its mistake", postOf("/", "{}", named), "400", allowed);
        add("another origin", postOf("/", inputWith(), other), "403", "--allow-origin");
        add("that one's preflight", preflight + other + "\r\n", "403", "--allow-origin");
        add("a foreign Host", postOf("/", inputWith()).replace("localhost", "example.test"), "403", "Host");
        add("not JSON", postOf("/", "{"), "400", "not valid JSON");
        add("no runId", postOf("/", R"({"threadId":"mine"})"), "400", "runId");
        add("not HTTP", "hello\r\n", "400", "not a valid HTTP request");
        add("a GET", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", "405", "POST");
    }
    void answersAndGoesOn()
    {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, status);
        QFETCH(QByteArray, words);
        Mock mock({twoRuns}, {.allowedOrigins = {*parseOrigin("HTTP://LocalHost:5173/")}});
        const QByteArray response = mock.exchange(request);
        QVERIFY2(response.startsWith("HTTP/1.1 " + status) && response.contains(words), response);
        QCOMPARE(response.contains("access-control-allow-origin"), request.contains(":5173"));
        QCOMPARE(mock.ask(), "One");
    }

    void tellsAClientThatWaitsToGoOn()
    {
        const Mock mock({twoRuns});
        Wire wire(mock.url());
        wire.send(postOf("/", inputWith(), "Expect: 100-continue\r\n").chopped(inputWith().size()));
        QCOMPARE(wire.takeThrough("\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
        wire.send(inputWith());
        QVERIFY(wire.takeAll().contains("RUN_FINISHED"));
    }
};

SIGHTGLASS_TEST(MockTest)
#include "mock_test.moc"
