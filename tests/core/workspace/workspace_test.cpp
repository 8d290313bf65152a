#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

class WorkspaceTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString &name, const std::string &bytes) const
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes.c_str()) >= 0 ? file.fileName()
                                                                                 : QString();
    }

    static std::string longCapture()
    {
        const Json chunk = Json::object(
            {{"type", "TEXT_MESSAGE_CHUNK"}, {"messageId", "m"}, {"delta", std::string(100, 'x')}});
        return runOf(std::vector(20'000, chunk.serialize())).body;
    }

private slots:
    void keepsOneConnectionToAUrl()
    {
        Workspace workspace;
        const QSignalSpy changed(&workspace.connections(), &Connections::changed);
        workspace.connections().save({.name = "old", .url = QUrl("http://localhost/a")});
        workspace.connections().save({.name = "other", .url = QUrl("http://localhost/b")});
        workspace.connections().save({.name = "new", .url = QUrl("http://localhost/a")});
        QCOMPARE(workspace.connections().all().size(), 2);
        QCOMPARE(workspace.connections().all().first().name, "new");
        QCOMPARE(changed.size(), 3);

        const Connection demo = *workspace.startDemo();
        QVERIFY(demo.isScripted);
        QCOMPARE(*workspace.startDemo(), demo);
        QCOMPARE(workspace.connections().all().size(), 3);
    }

    void reopensWhatItSavedReadOnly()
    {
        Workspace workspace;
        const ScriptedServer server({runSaying("Hello"), runAsking({"a"})});
        Conversation live(workspace.newThread({.url = server.url(), .headers = {{"X-Key", "hunter2"}}}));
        QCOMPARE(live.say("Hi"), "success");
        QCOMPARE(live.say("Act"), "interrupt");
        QFile file(m_folder.filePath("chat.sightglass"));
        const QSignalSpy saved(live.thread(), &ThreadSession::saved);
        live->saveRecording(file.fileName());
        QTRY_COMPARE(saved.size(), 1);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(!file.readAll().contains("hunter2"));

        Conversation reopened(workspace.openFile(file.fileName()));
        QVERIFY(reopened->isBusy());
        QCOMPARE(reopened.settle(), "interrupt");
        QVERIFY(reopened.rows() == live.rows());
        QCOMPARE(reopened->title(), "chat.sightglass");
        QVERIFY(!reopened->connection());
        QCOMPARE(reopened.say("More"), "A file is read-only.");
        QCOMPARE(reopened.answer(Answer::Kind::Approve), "A file is read-only.");
        QCOMPARE(reopened.failures(), QStringList());
    }

    void saysWhyItCannotSave()
    {
        Workspace workspace;
        const ScriptedServer server({runSaying("Hello")});
        Conversation chat(workspace.newThread({.url = server.url()}));
        QCOMPARE(chat.say("Hi"), "success");
        chat->saveRecording(m_folder.filePath("missing/chat.sightglass"));
        QTRY_COMPARE(chat.failures().size(), 1);
        QVERIFY(chat.failures().first().contains("missing/chat.sightglass could not be saved"));
    }

    void finishesASaveWhenItCloses()
    {
        const QString path = m_folder.filePath("last.sightglass");
        const ScriptedServer server({runSaying("Hello")});
        {
            Workspace workspace;
            Conversation chat(workspace.newThread({.url = server.url()}));
            QCOMPARE(chat.say("Hi"), "success");
            chat->saveRecording(path);
        }
        QVERIFY(QFileInfo(path).size() > 0);
    }

    void saysWhyItCannotOpen()
    {
        Workspace workspace;
        Conversation missing(workspace.openFile(m_folder.filePath("nowhere.sse")));
        QCOMPARE(missing.settle(), "none");
        QVERIFY(missing.rows().empty());
        QVERIFY(missing.failures().value(0).contains("nowhere.sse"));
    }

    void opensEachCaseOfAnEvalSet()
    {
        const QString each = "{eval_id:'%1',conversation:[{user_content:{parts:[{text:'Ask %1'}]}}]}";
        const QString path =
            write("set.json", jsonText("{eval_cases:[" + each.arg("one") + ',' + each.arg("two") + "]}"));
        Workspace workspace;
        QList<ThreadSession *> opened;
        connect(&workspace, &Workspace::threadOpened, this, [&](ThreadSession *thread) { opened << thread; });
        workspace.openFile(path);
        QTRY_COMPARE(opened.size(), 2);
        QTRY_COMPARE(opened[0]->title() + ' ' + opened[1]->title(), "two one");
        for (const char *choice : {"#1", "#one"}) {
            Conversation chosen(workspace.openFile(path + choice));
            QCOMPARE(chosen.settle(), "success");
            QCOMPARE(chosen.lastText(), "Ask one");
        }
        QCOMPARE(opened.size(), 4);
    }

    void showsWhatItCanOfADamagedFile()
    {
        const Json data = Json::object({{"link", 1}, {"data", runSaying("Intact").body}});
        Workspace workspace;
        Conversation damaged(workspace.openFile(write(
            "damaged.sightglass", "{\"sightglass\":1,\"protocol\":\"ag-ui\",\"title\":\"Named\"}\n{broken\n"
                                      + data.serialize() + '\n')));
        QCOMPARE(damaged.settle(), "success");
        QCOMPARE(damaged.lastText(), "Intact");
        QCOMPARE(damaged->title(), "Named");
        QCOMPARE(damaged.failures().size(), 1);
    }

    void loadsALargeCaptureWhole()
    {
        const QString path = write("long.sse", longCapture());
        Workspace workspace;
        const QPointer<ThreadSession> abandoned = workspace.openFile(path);
        workspace.closeThread(abandoned);
        Conversation file(workspace.openFile(path));
        QCOMPARE(file.settle(), "success");
        QCOMPARE(file.lastText().size(), 2'000'000);
        QCOMPARE(file.problems(), "");
        QVERIFY(!abandoned);
    }
};

SIGHTGLASS_TEST(WorkspaceTest)
#include "workspace_test.moc"
