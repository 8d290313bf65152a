#include "core/clients/user_message.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/attachment_bar.h"
#include "ui/chat/completions.h"
#include "ui/chat/composer.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString commands =
    "[{name:'memory',description:'Notes'},{name:'memory list'},{name:'init',hint:'folder'}]";

std::string sessionEvent(const QString &name, const QString &members)
{
    return jsonText("{type:'CUSTOM',name:'sightglass." + name + "',value:{" + members + "}}");
}

std::string modeIs(const QString &current)
{
    return sessionEvent("settings", "settings:[{id:'m',label:'Mode',current:'" + current
                                        + "',choices:[{id:'ask',label:'Ask'},"
                                          "{id:'all',label:'Free',skipsApprovals:true}]}]");
}

/// A window whose agent has said `events` in a first turn.
struct Session : Window {
    explicit Session(std::vector<std::string> events)
        : server({runOf(std::move(events))})
    {
        enter(server.url().toString());
        say("Hi");
    }

    ScriptedServer server;
};

} // namespace

class ChatSessionTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void initTestCase()
    {
        for (const QString path : {"main.cpp", "src/domain.h", "src/main.h", "my notes/a b.txt", ".env",
                                   "node_modules/x/main.js"}) {
            QFile file(m_folder.filePath(path));
            QVERIFY(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly));
        }
    }

    void completesFiles_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("offered");
        QTest::newRow("the top") << "See @" << "@main.cpp |@\"my notes/|@node_modules/|@src/";
        QTest::newRow("names before paths") << "@MAIN" << "@main.cpp |@src/main.h |@src/domain.h ";
        QTest::newRow("in a folder") << "(@src/" << "@src/domain.h |@src/main.h ";
        QTest::newRow("with spaces") << "@\"my notes/a" << "@\"my notes/a b.txt\" ";
        QTest::newRow("hidden, on request") << "@.e" << "@.env ";
        QTest::newRow("not listed, but typed") << "@node_modules/x/" << "@node_modules/x/main.js ";
        QTest::newRow("an address") << "me@main" << "";
        QTest::newRow("outside") << "@../" << "";
        QTest::newRow("finished") << "@main.cpp " << "";
    }
    void completesFiles()
    {
        QFETCH(QString, typed);
        QTEST(completeMention(typed, m_folder.path(), listFolder(m_folder.path())).texts.join('|'),
              "offered");
    }

    void findsTheFilesThatAMessageNames()
    {
        const QString text =
            "Is @main.cpp, (@src/) or @\"my notes/a b.txt\" like @none, me@.env, @.. or @main.cpp?";
        QCOMPARE(filesMentionedIn(text, m_folder.path()),
                 (QStringList{m_folder.filePath("main.cpp"), m_folder.filePath("src"),
                              m_folder.filePath("my notes/a b.txt")}));
    }

    void completesCommandsWithTheKeyboard()
    {
        Session session({sessionEvent("commands", "commands:" + commands)});
        session.type("/");
        QCOMPARE(session.list("Completions").size(), 3);
        session.type("me");
        session.press(Qt::Key_Down);
        session.press(Qt::Key_Return);
        QCOMPARE(session.draft(), "/memory list ");
        QVERIFY(!session.find("Completions"));

        session.press(Qt::Key_A, Qt::ControlModifier);
        session.type("/in");
        session.press(Qt::Key_Escape);
        QVERIFY(!session.find("Completions"));
        session.type("it");
        QVERIFY(session.find("Completions"));
        session.press(Qt::Key_Return);
        QTRY_COMPARE(session.server.requests().size(), 2U);
        QVERIFY(session.transcript().contains("/init"));
    }

    void marksAModeThatSkipsApprovals()
    {
        Session session({modeIs("all")});
        QCOMPARE(session.label("approvalsWarning"), "Free: acts without asking");
        QTRY_VERIFY(session.button("Free"));
        session.server.add(runOf({modeIs("ask")}));
        session.say("Be careful");
        QCOMPARE(session.label("approvalsWarning"), "");
        QTRY_VERIFY(session.button("Ask"));
    }

    void showsContextAndCost()
    {
        const Session session({sessionEvent("context", "used:1500,size:10000,cost:0.5,currency:'USD'")});
        QCOMPARE(session.label("contextUse"), "15% of context  ·  $0.50");
    }

    void refusesAnImageThatTheAgentWouldNotTake()
    {
        Session session({sessionEvent("accepts", "otherFiles:true")});
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QApplication::clipboard()->setImage(picture);
        session.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(session.shows("takes no images"));
        Window::drop(session.find<Composer>(), m_folder.filePath("main.cpp"));
        QCOMPARE(session.find<Composer>()->attachments().size(), 1);
    }
};

SIGHTGLASS_TEST(ChatSessionTest)
#include "session_test.moc"
