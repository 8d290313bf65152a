#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QAbstractButton>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString listName = "Threads on the server";

Reply jsonReply(const Json &body)
{
    return {.body = body.serialize(), .headers = {{"content-type", "application/json"}}};
}

Json valuesOf(int number)
{
    const std::string text = "Question " + std::to_string(number);
    return Json::object(
        {{"messages", Json::array({Json::object({{"type", "human"}, {"id", "u"}, {"content", text}})})}});
}

Reply threadsNumbered(int first, int last)
{
    Json threads = Json::array();
    for (int number = first; number <= last; ++number) {
        threads.append(Json::object({{"thread_id", "t" + std::to_string(number)},
                                     {"metadata", Json::object({{"graph_id", "billing"}})},
                                     {"values", valuesOf(number)}}));
    }
    return jsonReply(threads);
}

void listThreadsOf(const ScriptedServer &server, Window &window)
{
    window.connectTo({.name = "chat", .url = server.url("/"), .protocol = "langgraph-runs", .agent = "chat"});
    window.click("Open a thread from the server");
}

} // namespace

class ServerThreadsTest : public QObject
{
    Q_OBJECT

private slots:
    void pagesBothWaysAndKeepsThePageOnAFailure()
    {
        const ScriptedServer server({threadsNumbered(1, 21), threadsNumbered(21, 23),
                                     refusal(503, "Restarting", "text/plain"), threadsNumbered(1, 21)});
        Window window;
        listThreadsOf(server, window);
        QTRY_COMPARE(window.list(listName).size(), 20);
        QVERIFY(!window.button("Newer")->isEnabled());

        window.click("Older");
        QTRY_VERIFY(window.shows("21 to 23"));
        QCOMPARE(server.input(1)["offset"], Json(20));
        QVERIFY(window.list(listName).first().startsWith("Question 21: billing"));
        QVERIFY(!window.button("Older")->isEnabled());

        window.click("Newer");
        QTRY_VERIFY(window.shows("Restarting"));
        QCOMPARE(window.list(listName).size(), 3);
        window.click("Newer");
        QTRY_VERIFY(window.shows("1 to 20"));
        QVERIFY(!window.shows("Restarting"));
    }

    void asksTheServerForOneStatusFromItsFirstPage()
    {
        const ScriptedServer server({threadsNumbered(1, 21), threadsNumbered(21, 23), threadsNumbered(40, 60),
                                     threadsNumbered(60, 60), threadsNumbered(1, 0)});
        Window window;
        listThreadsOf(server, window);
        QTRY_COMPARE(window.list(listName).size(), 20);
        QVERIFY(!server.input(0)["status"].exists());
        window.click("Older");
        QTRY_VERIFY(window.shows("21 to 23"));

        window.click("Failed");
        QTRY_VERIFY(window.list(listName).value(0).startsWith("Question 40"));
        QCOMPARE(server.input(2)["status"].toText() + server.input(2)["offset"].toText(), "error0");
        window.click("Older");
        QTRY_VERIFY(window.shows("21 to 21"));
        QCOMPARE(server.input(3)["status"].toText() + server.input(3)["offset"].toText(), "error20");
        window.click("Busy");
        QTRY_VERIFY(window.shows("has no thread with this status"));
    }

    void saysWhyThereIsNoList()
    {
        const ScriptedServer server({refusal(403, "Wrong key", "text/plain"), threadsNumbered(1, 0)});
        Window window;
        listThreadsOf(server, window);
        QTRY_VERIFY(window.shows("Wrong key"));
        window.click("Refresh");
        QTRY_VERIFY(window.shows("has no threads"));
        window.press(Qt::Key_Escape);
        QVERIFY(window.shows("Send a message to chat"));
    }

    void isNotOfferedWhereTheServerKeepsNone()
    {
        Window window;
        window.connectTo({.name = "agent", .url = ScriptedServer::closedUrl()});
        QVERIFY(window.shows("Send a message to agent"));
        QVERIFY(!window.button("Open a thread from the server"));
    }
};

SIGHTGLASS_TEST(ServerThreadsTest)
#include "server_threads_test.moc"
