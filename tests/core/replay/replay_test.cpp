#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Each exported event's type, or its code if it has one.
QString typesOf(const Played &played)
{
    QStringList types;
    for (const Json &event : played.events())
        types << QString::fromStdString(event[event["code"].exists() ? "code" : "type"].string());
    return types.join(' ');
}

} // namespace

class ReplayTest : public QObject
{
    Q_OBJECT

private slots:
    void namesWhatPrecedesTheEventsOfAnUndeclaredStream()
    {
        std::vector<Entry> journal = journalOf("!data: {\"ping\":1}\n\n;" + run(said("m", "Hi")));
        std::get<Entry::Response>(journal.at(1).content).headers = {{"content-type", "text/plain"}};
        QCOMPARE(Played(journal).problems(), "frame-unused");
    }

    void readsRetryAfter_data()
    {
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("serversDate");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("words");
        const auto addDate = [](const char *name, const QString &value, const QString &date, double seconds) {
            QTest::newRow(name) << value << date << seconds << "until " + value;
        };
        QTest::newRow("seconds") << "30" << "" << 30.0 << "30 seconds";
        QTest::newRow("a fraction") << " 1.5" << "" << 1.5 << "1.5 seconds";
        addDate("a date", "Fri, 01 Jan 2027 00:02:00 GMT", "", 120);
        addDate("by a slow clock", "Fri, 01 Jan 2027 00:02:00 GMT", "Thu, 31 Dec 2026 23:59:00 GMT", 180);
        addDate("in RFC 850's form", "Friday, 01-Jan-27 00:02:00 GMT", "", 120);
        addDate("in C's form", "Fri Jan  1 00:02:00 2027", "", 120);
        addDate("in the past", "Thu, 31 Dec 2026 00:00:00 GMT", "", 0);
        for (const char *unreadable : {"", "soon", "-5", "nan", "1e99", "Fri"})
            QTest::addRow("unreadable: %s", unreadable) << unreadable << "" << 0.0 << "";
    }
    void readsRetryAfter()
    {
        QFETCH(QString, value);
        QFETCH(QString, serversDate);
        QFETCH(QString, words);
        constexpr double newYear2027 = 1'798'761'600'000;
        const Entry::Response limited{
            429, {{"retry-after", value.toStdString()}, {"date", serversDate.toStdString()}}};
        Played played(std::vector<Entry>{
            {newYear2027, 1, Entry::Request()}, {newYear2027, 1, limited}, {newYear2027, 1, Entry::End()}});
        QCOMPARE(played.rows(), "error The server is limiting requests (HTTP 429)."
                                    + (words.isEmpty() ? "" : " The server asks to wait " + words + '.'));
        QTEST(std::max(played.replay().summary().run.retryAt - newYear2027, 0.0) / 1000, "seconds");
    }

    void tellsEndingsApart_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("problems");
        QTest::newRow("no journal") << "" << "none" << "";
        QTest::newRow("an empty body") << "REQUEST;" << "truncated" << "stream-truncated";
        QTest::newRow("no terminal event") << started() << "truncated" << "stream-truncated";
        QTest::newRow("cut in a frame")
            << started() + "!data: {type:'RUN_FIN;" << "truncated" << "stream-truncated";
        QTest::newRow("cut between a frame's lines")
            << started() + "!data: {\n;" << "truncated" << "stream-truncated";
        QTest::newRow("lost") << started() + "LOST;" << "truncated" << "stream-truncated";
        QTest::newRow("lost after the finish") << run({}) + "LOST;" << "success" << "";
        QTest::newRow("stopped") << started() + "CLOSED;" << "truncated" << "";
        QTest::newRow("a failure, then a success")
            << started() + "RUN_ERROR message:'x';" + run({}) << "success" << "";
    }
    void tellsEndingsApart()
    {
        QFETCH(QString, story);
        const Played played(story);
        QTEST(played.outcome(), "outcome");
        QTEST(played.problems(), "problems");
        QCOMPARE(played.result()["runs"].at(0)["stoppedByUser"].isTrue(), story.endsWith("CLOSED;"));
    }

    void quotesAServerThatSendsNoStream_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("sentence");
        QTest::newRow("401") << 401 << "{error:{message:'Bad key'}}" << "(HTTP 401): Bad key";
        QTest::newRow("422") << 422 << "{detail:[{loc:['body','runId'],msg:'Field required'}]}"
                             << "body.runId: Field required";
        QTest::newRow("502") << 502 << "<html><title>Bad\n gateway</title>" << "(HTTP 502): Bad gateway";
        QTest::newRow("a page") << 200 << "<!doctype html><title>My app</title>"
                                << "not an agent's event stream: My app";
        QTest::newRow("plain JSON") << 200 << "{message:'Hello'}" << "other than an event stream: Hello";
    }
    void quotesAServerThatSendsNoStream()
    {
        QFETCH(int, status);
        QFETCH(QString, body);
        QFETCH(QString, sentence);
        std::vector<Entry> journal = journalOf('!' + body);
        journal.at(1).content = Entry::Response{status, {{"content-type", "text/plain"}}};
        const Played played(journal);
        QCOMPARE(played.outcome(), "refused");
        const std::string &error = played.result()["error"].string();
        QVERIFY2(error.ends_with(sentence.toStdString()), error.c_str());
    }

    void exportsEvents_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("types");
        QTest::newRow("the last run stays open") << started() << "RUN_STARTED";
        QTest::newRow("an earlier one is closed")
            << started() + "REQUEST;" + run({})
            << "RUN_STARTED sightglass.truncated RUN_STARTED RUN_FINISHED";
        QTest::newRow("late events that are never closed")
            << run({}) + "TEXT_MESSAGE_START messageId:'m',role:'assistant';"
                   + finished("outcome:{type:'interrupt',interrupts:[1]}")
            << "RUN_STARTED TEXT_MESSAGE_START";
        QTest::newRow("late events go inside") << run({}) + "RAW event:1;" << "RUN_STARTED RAW RUN_FINISHED";
        QTest::newRow("a lone failure") << "RUN_ERROR message:'x';" << "RUN_ERROR";
        QTest::newRow("a failure does not take the run before it")
            << run({}) + "REQUEST;RUN_ERROR message:'x';" << "RUN_STARTED RUN_FINISHED RUN_STARTED RUN_ERROR";
        QTest::newRow("chunks are expanded")
            << run("TEXT_MESSAGE_CHUNK messageId:'m',delta:'Hi';")
            << "RUN_STARTED TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END RUN_FINISHED";
    }
    void exportsEvents()
    {
        QFETCH(QString, story);
        QTEST(typesOf(Played(story)), "types");
    }

    void showsOneBranchAtATime()
    {
        const auto turn = [](const QString &id, const QString &request) {
            return "REQUEST " + request + ';' + started(id) + said(id, id) + finished({}, id);
        };
        Played played(turn("a", {}) + turn("b", {}) + turn("c", "parentRunId:'a'"));
        QCOMPARE(played.rows(), "final: a | final: c");
        QVERIFY(played.replay().showRun("b"));
        QCOMPARE(played.replay().plainText(), "Agent:\na\nb\n");
        QVERIFY(!played.replay().showRun("d"));
    }

    void sendsNoActivityBackToTheAgent()
    {
        Played played(
            run("ACTIVITY_SNAPSHOT messageId:'a',activityType:'x',content:{};" + thought("t", "Hm")));
        QCOMPARE(played.replay().history().messages.serialize(),
                 jsonText("[{id:'t',role:'reasoning',content:'Hm'}]"));
    }

    void letsNoAgentCommandTheTerminal()
    {
        Played played(run(said("m", "a\\u001bc\\u009bd\\re")));
        QCOMPARE(played.replay().plainText(), "Agent:\na\uFFFDc\uFFFDd\uFFFDe\n");
    }
};

SIGHTGLASS_TEST(ReplayTest)
#include "replay_test.moc"
