#include "core/inbox/approval_service.h"
#include "core/journal/recording.h"
#include "core/platform/file_lock.h"
#include "tests/core/secrets/stored_bytes.h"
#include "tests/support/conversation/fake_keychain.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/json_view.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// A recording that is still being written, of a program that has been asked for a turn.
class GrowingRecording : public QFile
{
public:
    GrowingRecording(const QString &path, const QString &program)
        : QFile(path)
    {
        QVERIFY(open(WriteOnly | Unbuffered) && markAsGrowing(*this));
        write(recordingHeaderLine("acp").c_str());
        const Json start =
            Json::object({{"arguments", Json::array()}, {"folder", QFileInfo(path).path().toStdString()}});
        write(recordingLine({1, 1, Entry::Request{"SPAWN", program.toStdString(), {}, start.serialize()}})
                  .c_str());
        write(recordingLine({1, 2, Entry::Request{"STDERR", program.toStdString()}}).c_str());
        const std::string prompt = jsonText("{jsonrpc:'2.0',id:1,method:'session/prompt',"
                                            "params:{sessionId:'s',prompt:[{type:'text',text:'Hi'}]}}");
        write(recordingLine({2, 1, Entry::Sent{prompt + '\n'}}).c_str());
    }

    static QByteArray lineOf(const QString &json)
    {
        return recordingLine({3, 1, Entry::Data{jsonText("{jsonrpc:'2.0'," + json + '}') + '\n'}}).c_str();
    }
    static QByteArray lineSaying(const QString &text)
    {
        return lineOf("method:'session/update',params:{sessionId:'s',update:{sessionUpdate:"
                      "'agent_message_chunk',content:{type:'text',text:'"
                      + text + "'}}}");
    }
};

} // namespace

class CommandsWindowTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    const QByteArray m_searchPath = qgetenv("PATH");

    QString path(const QString &name) const { return m_folder->filePath(name); }
    /// What the program was given, once it has been started.
    QString trace() const { return readFile(path("trace")).trimmed(); }

private slots:
    void init()
    {
        m_folder.emplace();
        QFile program(path("gemini"));
        QVERIFY(program.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
        program.write("#!/bin/sh\necho \"$PWD $* $API_KEY\" | tee " + path("trace").toUtf8()
                      + " >&2\ncat >/dev/null\n");
        qputenv("PATH", m_folder->path().toUtf8() + ":/usr/bin:/bin");
    }
    void cleanup() { qputenv("PATH", m_searchPath); }

    void startsAKnownAgentWithItsSecret()
    {
        FakeKeychain::Entries keychain;
        {
            Window window(path("data"), std::make_unique<FakeKeychain>(keychain));
            window.click("Gemini CLI");
            QCOMPARE(window.find<QLineEdit>("Command")->text(), "gemini --acp");
            QVERIFY(window.find<QLineEdit>("Working folder")->hasFocus() && !window.button("Test"));
            window.find<QLineEdit>("Working folder")->setText(m_folder->path());
            window.click("Environment and more");
            window.find<QPlainTextEdit>("Environment")->setPlainText("API_KEY=hunter-0001");
            QCOMPARE(trace(), "");
            window.click("Start");
            QTRY_COMPARE(trace(), m_folder->path() + " --acp hunter-0001");
        }
        QVERIFY(!storedBytes(path("data")).contains("hunter"));
        Window window(path("data"), std::make_unique<FakeKeychain>(keychain));
        const Command whole{{"gemini", "--acp"}, m_folder->path(), {{"API_KEY", "hunter-0001"}}};
        QTRY_VERIFY(window.workspace().connections().all().at(0).command == whole);
    }

    void saysWhatIsWrongWithACommand()
    {
        Window window;
        window.type("gemini --acp");
        window.press(Qt::Key_Return);
        QVERIFY(window.shows("This looks like a command"));
        for (const auto &[line, folder, cause] :
             {std::array<QString, 3>{"gemini", "/no/such", "no folder /no/such"},
              {"gemini | cat", "/", "No shell"},
              {"sightglass-nothing", "/", "not in PATH"}}) {
            window.find<QLineEdit>("Command")->setText(line);
            window.find<QLineEdit>("Working folder")->setText(folder);
            window.press(Qt::Key_Return);
            QVERIFY2(window.shows(cause), qPrintable(cause));
        }
        QVERIFY(window.workspace().connections().all().isEmpty() && trace().isEmpty());
    }

    void stopsATurnWhoseFolderIsChanged()
    {
        Window window;
        window.connectTo({.protocol = "acp", .command = Command{{"gemini"}, m_folder->path()}});
        ThreadSession &thread = *window.workspace().threads().first();
        window.enter("Hi");
        QTRY_COMPARE(thread.status(), ThreadStatus::Running);
        Connection moved = *thread.connection();
        moved.command = Command{{"gemini"}, "/"};
        window.workspace().connections().save(moved);
        QTRY_COMPARE(thread.status(), ThreadStatus::Stopped);
    }

    void neverRunsTheCommandOfARecordingOrARule()
    {
        GrowingRecording(path("a.sightglass"), path("gemini"))
            .write(GrowingRecording::lineSaying("gemini --acp"));
        Window window;
        ThreadSession &thread = *window.workspace().openFile(path("a.sightglass"));
        window.waitUntilIdle();
        QVERIFY(window.transcript().startsWith("Hi\ngemini --acp"));
        QFile rules(path("rules.json"));
        QVERIFY(rules.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        rules.write(jsonText("[{effect:'allow',tool:'*',connection:'gemini --acp in /'}]").c_str());
        QVERIFY(window.widget().approvals().importRules(rules.fileName()));
        thread.attach();
        thread.wake();
        QVERIFY(!thread.send({"Again"}) && !thread.retry()
                && !thread.attempt({.row = thread.rows().at(0).id}));
        QVERIFY(!thread.loadFromServer("s"));
        window.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(window.workspace().connections().all().isEmpty());
        QVERIFY(qApp->findChildren<QProcess *>().isEmpty() && trace().isEmpty());
    }

    void followsAGrowingRecording()
    {
        GrowingRecording file(path("a.sightglass"), "agent");
        Window window;
        ThreadSession &thread = *window.workspace().openFile(file.fileName());
        const QSignalSpy failures(&thread, &ThreadSession::failed);
        const QByteArray cut = GrowingRecording::lineSaying("two");
        file.write(GrowingRecording::lineSaying("one ") + cut.first(20));
        QTRY_COMPARE(window.transcript().trimmed(), "Hi\none");
        QTRY_COMPARE(thread.status(), ThreadStatus::Running);
        file.write(cut.sliced(20));
        QTRY_COMPARE(window.transcript(), "Hi\none two");
        file.close();
        QTRY_COMPARE(thread.status(), ThreadStatus::CutShort);
        QCOMPARE(failures.size(), 0);
    }

    void stopsFollowingAFileThatIsReplaced()
    {
        GrowingRecording file(path("a.sightglass"), "agent");
        Window window;
        ThreadSession &thread = *window.workspace().openFile(file.fileName());
        const QSignalSpy failures(&thread, &ThreadSession::failed);
        QTRY_COMPARE(thread.status(), ThreadStatus::Running);
        file.resize(0);
        QTRY_COMPARE(failures.size(), 1);
        QVERIFY(failures[0][0].toString().startsWith("Another recording"));
    }

    void listsMessagesInTheDebugger()
    {
        GrowingRecording file(path("a.sightglass"), "agent");
        Window window;
        window.workspace().openFile(file.fileName());
        window.click("Debugger");
        QTabWidget *tabs = window.find<QTabWidget>();
        int tab = 0;
        while (tab < tabs->count() && tabs->tabText(tab) != "Messages")
            ++tab;
        QTRY_VERIFY(tabs->isTabVisible(tab));
        tabs->setCurrentIndex(tab);
        auto *list = window.find<EntryList>("Messages");
        const QAbstractItemModelTester tester(list->model());
        const auto pairing = [list] {
            return list->model()->index(1, 0).data(ListEntry::role).value<ListEntry>().trailing;
        };
        QTRY_COMPARE(pairing(), "#1 · no response");

        file.write(recordingLine({3, 2, Entry::Data{"A warning\n"}}).c_str()
                   + GrowingRecording::lineSaying("Done")
                   + GrowingRecording::lineOf("id:1,result:{stopReason:'end_turn'}"));
        QTRY_COMPARE(
            window.list("Messages"),
            (QStringList{"agent starts", "session/prompt", "A warning",
                         "session/update · agent_message_chunk · text · Done", "Result of session/prompt"}));
        QCOMPARE(pairing(), "#1 · 1 ms");
        list->setCurrentIndex(list->model()->index(1, 0));
        const Json pair = window.find<JsonView>("Request and response")->lines().value();
        QVERIFY(pair["request"]["method"].is("session/prompt") && pair["response"]["result"].isObject());
        window.click("Notifications");
        QCOMPARE(window.list("Messages").size(), 4);
    }
};

SIGHTGLASS_TEST(CommandsWindowTest)
#include "commands_test.moc"
