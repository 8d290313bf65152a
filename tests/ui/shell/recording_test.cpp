#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QPlainTextEdit>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

class RecordingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString capture(const std::vector<std::string> &events) const
    {
        QFile file(m_folder.filePath("capture.sse"));
        if (file.open(QIODevice::WriteOnly))
            file.write(QByteArray::fromStdString(runOf(events).body));
        return file.fileName();
    }

private slots:
    void aSavedThreadOpensTheSameButReadOnly()
    {
        const QString path = m_folder.filePath("demo.sightglass");
        Window window;
        window.click("Try the scripted demo");
        QTRY_VERIFY(window.button("Approve"));
        window.waitUntilIdle();
        const QString live = window.transcript();
        window.click("Save recording");
        window.chooseFile(path);
        QTRY_VERIFY(window.shows("Saved as " + path));

        window.press(Qt::Key_O, Qt::ControlModifier);
        window.chooseFile(path);
        window.waitUntilIdle();
        QCOMPARE(window.transcript(), live);
        QVERIFY(window.shows("Read-only"));
        QCOMPARE(window.label("status"), "Paused");
        QVERIFY(!window.button("Approve"));
        QVERIFY(!window.find("Message"));
    }

    void anUnreadableFileSaysWhyInItsPane()
    {
        Window window;
        Window::drop(&window.widget(), m_folder.filePath("missing.sse"));
        QTRY_VERIFY(window.shows("No such file"));
        QCOMPARE(window.label("title"), "missing.sse");
    }

    void aRepeatedFaultIsOneProblemThatLeadsToItsBytes()
    {
        const std::string broken = R"({"type":   "TEXT_MESSAGE_CONTENT", <b>)";
        Window window;
        Window::drop(&window.widget(), capture(std::vector(500, broken)));
        window.waitUntilIdle();
        QVERIFY(window.shows("1 problem"));
        window.click("Show");

        const Problem problem = window.workspace().threads().first()->summary().problems.at(0);
        QCOMPARE(window.list("Problems").size(), 2);
        QVERIFY(window.shows("500 times"));
        for (const std::string_view part : {std::string_view(problem.message), problem.rule->id,
                                            problem.rule->repair, problem.rule->advice})
            QVERIFY(window.shows(QString::fromUtf8(part.data(), qsizetype(part.size()))));
        const QString frame = window.find<QPlainTextEdit>("The frame as it was received")->toPlainText();
        QVERIFY(frame.contains(QString::fromStdString(broken)));

        window.press(Qt::Key_Escape);
        QVERIFY(!window.find("Problems"));
    }

    void aCorrectStreamHasNoProblems()
    {
        Window window;
        Window::drop(&window.widget(), capture({}));
        window.waitUntilIdle();
        QVERIFY(!window.button("Show"));
        window.press(Qt::Key_F8);
        QVERIFY(window.shows("Whatever breaks the protocol"));
    }
};

SIGHTGLASS_TEST(RecordingTest)
#include "recording_test.moc"
