#include "core/inbox/approval_service.h"
#include "core/journal/tap_file.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/server/wire.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QClipboard>
#include <QLineEdit>

using namespace sightglass;
using namespace sightglass::test;

namespace {

QByteArray requestSaying(const QString &text, const QString &threadId, const QString &history = {})
{
    const QString input = "{threadId:'%1',runId:'%2',messages:[%3{id:'%2',role:'user',content:'%2'}]}";
    return postOf("/", jsonText(input.arg(threadId, text, history)).c_str());
}

QUrl addTap(Window &window, const ScriptedServer &server)
{
    window.click("Watch it through a tap");
    window.type(server.url().toString());
    window.press(Qt::Key_Return);
    window.click("Copy the address");
    return QUrl(QGuiApplication::clipboard()->text());
}

void converse(const QUrl &tap, const QString &text, const QString &threadId, const QString &history = {})
{
    Wire app(tap);
    app.send(requestSaying(text, threadId, history));
    QVERIFY(app.takeAll().contains("RUN_FINISHED"));
}

} // namespace

class TapWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void showsEachConversationLiveAndReadOnly()
    {
        ScriptedServer server({unfinishedRun("So far", Reply::Then::Hold), runAsking({"i"})});
        Window window;
        const QUrl tap = addTap(window, server);
        QVERIFY(window.shows("Point your app at " + tap.toString()));
        auto app = std::make_unique<Wire>(tap);
        app->send(requestSaying("First", "a"));
        QTRY_COMPARE(window.transcript(), "First\nSo far");
        QVERIFY(window.label("status").startsWith("Running"));
        QVERIFY(window.shows("Only your app can send") && !window.button("Send") && !window.button("Stop"));

        converse(tap, "Second", "b");
        QTRY_COMPARE(window.workspace().threads().size(), 2);
        ThreadSession &second = *window.workspace().threads().last();
        QTRY_COMPARE(second.status(), ThreadStatus::Paused);
        QCOMPARE(second.title(), "Second");
        QCOMPARE(window.transcript(), "First\nSo far");
        QVERIFY(!second.answer({"i", Answer::Kind::Approve}) && !second.send({"Hi"}));
        QVERIFY(!window.widget().approvals().queue().ofThread(second.key()));

        app.reset();
        QTRY_COMPARE(window.label("status"), "Stopped");
        QVERIFY(window.transcript().contains("The app hung up."));
        QCOMPARE(server.requests().size(), 2);
    }

    void listensAgainAfterARestartAndNotAfterRemoval()
    {
        const QTemporaryDir folder;
        const ScriptedServer server({runSaying("One"), runSaying("Two")});
        QUrl tap;
        {
            Window window(folder.path());
            tap = addTap(window, server);
            converse(tap, "First", "a");
            QTRY_COMPARE(window.transcript(), "First\nOne");
        }
        Window window(folder.path());
        converse(
            tap, "Second", "a",
            "{id:'First',role:'user',content:'First'},{id:'text-First',role:'assistant',content:'One'},");
        QCOMPARE(window.workspace().threadIndex().records().size(), 1);
        window.widget().resume();
        QTRY_COMPARE(window.transcript(), "First\nOne\nSecond\nTwo");

        Connections &connections = window.workspace().connections();
        connections.remove(connections.all().first().id);
        QVERIFY(LoopbackServer().listen(tap.port()));
    }

    void saysThatAPortIsInUse()
    {
        const ScriptedServer server;
        const QUrl upstream = ScriptedServer::closedUrl();
        Window window;
        window.click("Watch it through a tap");
        window.type(upstream.toString());
        window.find<QLineEdit>("Port for your app")->setText(QString::number(server.url().port()));
        window.click("Listen");
        QVERIFY(window.shows("is already in use"));

        Connections &connections = window.workspace().connections();
        QVERIFY(connections.all().isEmpty());
        const Connection saved =
            connections.save({.url = upstream, .protocol = tapProtocol, .tapPort = server.url().port()});
        QVERIFY(connections.health(saved.id).reason.contains("is already in use"));
    }

    void keepsFewThreadsOpenAndAllStored()
    {
        constexpr int count = 14;
        const ScriptedServer server(std::deque<Reply>(count, runSaying("Yes")));
        Window window;
        const QUrl tap = addTap(window, server);
        for (int number = 0; number < count; ++number) {
            converse(tap, "Hi", QString::number(number));
            QTRY_COMPARE(window.workspace().threadIndex().records().size(), number + 1);
            QTRY_VERIFY(!window.workspace().threads().last()->isBusy());
        }
        QVERIFY(window.workspace().threads().size() < count);
        QCOMPARE(window.transcript(), "Hi\nYes");
    }

    void opensEveryConversationOfARecording()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("tap.sightglass"));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write(tapHeaderLine("ag-ui").c_str());
        for (const int link : {1, 2}) {
            for (Entry entry : journalOf("REQUEST messages:[];" + run(said("m", QString::number(link))))) {
                entry.link = link;
                file.write(tapLine(entry, {std::to_string(link), "ag-ui"}).c_str());
            }
        }
        Window window;
        Window::drop(&window.widget(), file.fileName());
        QTRY_COMPARE(window.transcript(), "2");
        QTRY_COMPARE(window.workspace().threads().size(), 2);
        window.press(Qt::Key_Down, Qt::AltModifier);
        QTRY_COMPARE(window.transcript(), "1");
    }
};

SIGHTGLASS_TEST(TapWindowTest)
#include "tap_test.moc"
