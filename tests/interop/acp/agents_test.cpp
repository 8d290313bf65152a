#include "tests/support/conversation/conversation.h"
#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 120'000;

std::string textsOf(const std::vector<Row> &rows)
{
    std::string texts;
    for (const Row &row : rows)
        texts += row.text.read() + '\n';
    return texts;
}

} // namespace

class CodingAgentsTest : public QObject
{
    Q_OBJECT

private slots:
    /// One conversation, because an agent takes seconds to start.
    void rejectsApprovesCancelsAndRestarts_data()
    {
        QTest::addColumn<QString>("agent");
        QTest::newRow("Gemini CLI") << "gemini";
        QTest::newRow("OpenCode") << "opencode";
    }
    void rejectsApprovesCancelsAndRestarts()
    {
        QFETCH(QString, agent);
        const QTemporaryDir scratch;
        QVERIFY(QDir(scratch.path()).mkdir("project"));
        const QString notes = scratch.filePath("project/notes.txt");
        const QString modelLog = scratch.filePath("model.jsonl");
        Connection connection{.name = agent, .protocol = "acp"};
        // Variables of the connection would need a keychain to outlast the restart.
        connection.command = Command{{"env", "PEER_DIR=" + scratch.path(), "PEER_MODEL_LOG=" + modelLog,
                                      "node", acpPeerScript(), agent},
                                     scratch.filePath("project")};
        ThreadKey key = 0;
        std::string shown;
        {
            Workspace workspace(scratch.filePath("data"));
            Conversation talk(workspace.newThread(workspace.connections().save(connection)));
            for (const Answer::Kind kind : {Answer::Kind::Reject, Answer::Kind::Approve}) {
                QTRY_VERIFY(!talk->isBusy());
                QVERIFY(talk->send({"Please edit the notes"}));
                QTRY_VERIFY_WITH_TIMEOUT(talk->state() != ThreadSession::State::Running, patience);
                QVERIFY2(talk->summary().awaitsReply(), textsOf(talk.rows()).c_str());
                QCOMPARE(talk->summary().questions[0].actions.at(0).arguments["path"].string(), "notes.txt");
                QVERIFY(test::readFile(notes).contains("red"));
                QCOMPARE(talk.answer(kind), "success");
                QCOMPARE(test::readFile(notes).contains("blue"), kind == Answer::Kind::Approve);
            }

            QTRY_VERIFY(!talk->isBusy());
            QVERIFY(talk->send({"Count, and be slow"}));
            QTRY_VERIFY_WITH_TIMEOUT(talk.lastText().starts_with("1 "), patience);
            talk->stop();
            QCOMPARE(talk.settle(), "cancelled");
            key = talk->key();
            shown = textsOf(talk.rows());
        }

        QFile::remove(modelLog);
        Workspace workspace(scratch.filePath("data"));
        Conversation talk(workspace.openThread(key));
        talk.settle();
        QCOMPARE(textsOf(talk->rows()), shown);
        const size_t rowCount = talk->rows().size();
        QCOMPARE(talk.say("hello"), "success");
        QVERIFY(talk.lastText().starts_with("Hello from the **scripted** model."));
        // The message, a thought and the answer.
        QVERIFY2(talk->rows().size() == rowCount + 3, textsOf(talk->rows()).c_str());
        QVERIFY(test::readFile(modelLog).contains("Please edit the notes"));
    }
};

SIGHTGLASS_TEST(CodingAgentsTest)
#include "agents_test.moc"
