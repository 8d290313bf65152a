#include "tests/interop/langgraph/chat.h"
#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Kind = Answer::Kind;

Connection connectionTo(const QString &graph)
{
    QFETCH_GLOBAL(QString, protocol);
    QFETCH_GLOBAL(QString, path);
    return {.url = pythonLangGraphUrl() + path, .protocol = protocol, .agent = graph};
}

std::string promptOf(const Chat &chat)
{
    return chat->summary().questions.size() == 1 ? chat->summary().questions.front().prompt : "";
}

} // namespace

class PythonLangGraphTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("usesV3");
        QTest::newRow("default") << "langgraph" << "" << false;
        QTest::newRow("v3") << "langgraph-v3" << "" << true;
        QTest::newRow("v3 with lag") << "langgraph-v3" << "/lag" << true;
        QTest::newRow("v3 with no seq") << "langgraph-v3" << "/no-seq" << true;
        QTest::newRow("v3 unsupported") << "langgraph-v3" << "/old" << false;
    }

    void eachRunShowsItsOwnEvents()
    {
        Chat chat(connectionTo("hitl"));
        int runStreams = 0;
        connect(chat.thread(), &ThreadSession::entryMade, this, [&](const Entry &entry) {
            const auto *request = std::get_if<Entry::Request>(&entry.content);
            runStreams += request && request->url.ends_with("/runs/stream") ? 1 : 0;
        });
        QCOMPARE(chat.say("A"), "success");
        QCOMPARE(chat.say("mail"), "interrupt");
        QCOMPARE(chat.answer(Kind::Approve), "success");
        QCOMPARE(chat.say("B"), "success");
        QCOMPARE(chat.texts(), "A | Reply to A | mail | Reply to sent to Ada | B | Reply to B");
        QCOMPARE(chat.rowsOf<ApprovalRow>().size(), 1U);
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(4), .text = "C"})), "success");
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(5)})), "success");
        QVERIFY2(chat.texts().endsWith("to Ada | C (3/3) | Reply to C"), qPrintable(chat.texts()));
        QCOMPARE(chat.disagreement(), "");
        QFETCH_GLOBAL(bool, usesV3);
        QCOMPARE(runStreams, usesV3 ? 0 : 6);
    }

    void questionsThatShareAnIdAreEachShown_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::newRow("in a node") << "twice";
        QTest::newRow("in a subgraph") << "subtwice";
    }

    void questionsThatShareAnIdAreEachShown()
    {
        QFETCH(QString, graph);
        Chat first(connectionTo(graph));
        QCOMPARE(first.say("Go"), "interrupt");
        QCOMPARE(promptOf(first), "first?");
        Chat second(connectionTo(graph));
        QCOMPARE(second.settle(second->loadFromServer(first->summary().threadId.c_str())), "interrupt");
        QCOMPARE(first.answer(Kind::Respond, "one"), "interrupt");
        QCOMPARE(promptOf(first), "second?");

        QCOMPARE(second.answer(Kind::Respond, "late"), "refused");
        QCOMPARE(promptOf(second), "second?");
        QCOMPARE(second.answer(Kind::Respond, "two"), "success");
        QCOMPARE(second.texts(), "Go | got one and two");
        QCOMPARE(second.disagreement(), "");
    }

    void theFirstOfManyTurnsCanBeEdited()
    {
        Chat chat(connectionTo("chat"));
        // Three checkpoints each, which is more than a page.
        for (int turn = 1; turn <= 8; ++turn)
            QCOMPARE(chat.say(QString::number(turn)), "success");
        QCOMPARE(chat.settle(chat->attempt({.row = chat.textRow(0), .text = "A"})), "success");
        QCOMPARE(chat.texts(), "A (2/2) | Reply to A");
        QCOMPARE(chat.disagreement(), "");
    }

    void aStopIsNoFailure()
    {
        Chat chat(connectionTo("chat"));
        QVERIFY(chat->send({"slowly"}));
        QTRY_COMPARE_WITH_TIMEOUT(chat.lastText(), "Reply ", patience);
        chat->stop();
        QCOMPARE(chat.settle(), "cancelled");
        QCOMPARE(chat.say("A"), "success");
        QCOMPARE(chat.lastText(), "Reply to A");
    }

    void aFailureIsShownOnceInEachRun()
    {
        Chat chat(connectionTo("fails"));
        QCOMPARE(chat.say("A"), "error");
        QCOMPARE(chat.say("B"), "error");
        QCOMPARE(chat->summary().run.error, "boom");
        QCOMPARE(chat.rowsOf<ErrorRow>().size(), 2U);
    }
};

SIGHTGLASS_TEST(PythonLangGraphTest)
#include "python_test.moc"
