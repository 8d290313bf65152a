#include "core/store/database.h"
#include "core/store/store.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int kills = 50;
constexpr int killsPerThread = 10;
constexpr int mostWords = 150;
constexpr std::chrono::milliseconds wordInterval{5};
constexpr qint64 allowedLossMs = 250;

std::string word(int number)
{
    return 'w' + std::to_string(number) + ' ';
}

std::string words(int count)
{
    std::string text;
    for (int number = 0; number < count; ++number)
        text += word(number);
    return text;
}

/// How many words the victim had received by `time`. The first event only starts the run.
int wordsReceivedBy(qint64 time, const QByteArray &log)
{
    int events = 0;
    for (const QByteArray &line : log.split('\n')) {
        if (const QByteArrayList fields = line.split(' ');
            fields.size() == 2 && fields[0].toLongLong() <= time)
            events = std::max(events, fields[1].toInt());
    }
    return std::max(0, events - 1);
}

} // namespace

/// One store is killed again and again, so each crash also tests the recovery from the one before.
class CrashTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    ScriptedServer m_server;
    int m_wordsOwed = 0;

    /// Streams `count` words and kills the victim. Returns how many of them must have been stored.
    int streamAndKill(QProcess &victim, int count, const std::string &messageId)
    {
        int sent = 0;
        QTimer pace;
        connect(&pace, &QTimer::timeout, this, [&] {
            if (sent < count && m_server.held()) {
                m_server.held()->write(sse(
                    {Json::object(
                         {{"type", "TEXT_MESSAGE_CHUNK"}, {"messageId", messageId}, {"delta", word(sent++)}})
                         .serialize()}));
            }
        });
        pace.start(wordInterval);
        if (!QTest::qWaitFor([&] { return sent == count; }, 30'000))
            return mostWords + 1;
        const qint64 killedAt = QDeadlineTimer::current().deadline();
        victim.kill();
        victim.waitForFinished();
        return wordsReceivedBy(killedAt - allowedLossMs, victim.readAllStandardOutput());
    }

private slots:
    void survivesSigkill_data()
    {
        QTest::addColumn<int>("round");
        QTest::addColumn<int>("wordCount");
        QRandomGenerator random(4);
        // Every fifth is killed the moment its request arrives.
        for (int round = 0; round < kills; ++round)
            QTest::addRow("kill %d", round + 1)
                << round << (round % 5 == 0 ? 0 : random.bounded(1, mostWords));
    }

    void survivesSigkill()
    {
        QFETCH(int, round);
        QFETCH(int, wordCount);
        const ThreadKey key = round / killsPerThread + 1;
        const size_t earlierRequests = m_server.requests().size();
        m_server.add(
            {sse({R"({"type":"RUN_STARTED","threadId":"$THREAD","runId":"$RUN"})"}), Reply::Then::Hold});
        QProcess victim;
        victim.start(VICTIM_PROGRAM, {m_folder.path(), QString::number(key), m_server.url().toString(),
                                      QString("Message %1").arg(round)});
        QVERIFY(QTest::qWaitFor([&] { return m_server.requests().size() > earlierRequests; }, 30'000));
        const int owed = streamAndKill(victim, wordCount, "answer " + std::to_string(round));
        QCOMPARE(victim.exitStatus(), QProcess::CrashExit);
        m_wordsOwed += owed;

        // A copy is examined, so that the next victim finds the store just as this one left it.
        const QTemporaryDir copy;
        for (const QString &name : {QString(Store::fileName), Store::fileName + QString("-wal")})
            QVERIFY(QFile::copy(m_folder.filePath(name), copy.filePath(name)));
        QCOMPARE(Database(copy.filePath(Store::fileName)).value("PRAGMA integrity_check"), "ok");
        Workspace workspace(copy.path());
        QCOMPARE(workspace.store().trouble(), "");
        QCOMPARE(workspace.threadIndex().record(key).status, ThreadStatus::CutShort);

        Conversation chat(workspace.openThread(key));
        chat.settle();
        QCOMPARE(chat.failures(), QStringList());
        QCOMPARE(chat->status(), ThreadStatus::CutShort);
        int nextMessage = round / killsPerThread * killsPerThread;
        std::string answer;
        for (const Row &row : chat.rowsOf<TextRow>()) {
            answer = row.speaker == Speaker::User ? "" : row.text.read();
            if (row.speaker == Speaker::User)
                QCOMPARE(row.text, "Message " + std::to_string(nextMessage++));
        }
        QCOMPARE(nextMessage, round + 1);
        QVERIFY2(answer.starts_with(words(owed)) && words(wordCount).starts_with(answer), answer.c_str());
    }

    void someTextWasAtStake() { QVERIFY(m_wordsOwed > 0); }
};

SIGHTGLASS_TEST(CrashTest)
#include "crash_test.moc"
