#include "core/journal/recording.h"
#include "core/store/thread_journal.h"
#include "tests/support/conversation/conversation.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::string linesOf(const JournalSource &journal)
{
    std::string lines;
    const Result<> read = journal.forEach([&](const Entry &entry) { lines += recordingLine(entry); });
    return read ? lines : read.error().message;
}

/// Longer than what a thread keeps in memory.
std::string longAnswer(char letter)
{
    return std::string(300'000, letter);
}

} // namespace

class JournalTest : public QObject
{
    Q_OBJECT

private slots:
    void readsWhatIsStoredAndThenWhatIsNot()
    {
        const QTemporaryDir folder;
        const ScriptedServer server({runSaying(longAnswer('a')), runSaying(longAnswer('b')), runSaying("c")});
        std::string made;
        const auto note = [&](const Entry &entry) { made += recordingLine(entry); };
        {
            Workspace workspace(folder.path());
            Conversation chat(workspace.newThread({.url = server.url()}));
            connect(chat.thread(), &ThreadSession::entryMade, this, note);
            const std::unique_ptr<EntryCursor> early = chat->journal().read();
            chat.say("Hi");
            QCOMPARE(chat.settle(chat->attempt({.row = chat.rows().back().id})), "success");
            chat.settle(chat->showAttempt(chat.rows().front().id, 1));
            QVERIFY(chat.lastText() == longAnswer('a'));
            QVERIFY(linesOf(chat->journal()) == made);

            std::string followed;
            while (const Entry *entry = *early->next())
                followed += recordingLine(*entry);
            QVERIFY(followed == made);
        }
        Workspace workspace(folder.path());
        Conversation chat(workspace.openThread(1));
        connect(chat.thread(), &ThreadSession::entryMade, this, note);
        chat.settle();
        chat.settle(chat->showAttempt(chat.rows().front().id, 2));
        QVERIFY(chat.lastText() == longAnswer('b'));
        QCOMPARE(chat.say("More"), "success");
        QVERIFY(linesOf(chat->journal()) == made);
    }

    void aJournalThatOutlivesItsThreadSaysSo()
    {
        const ScriptedServer server({runSaying(longAnswer('a'))});
        auto workspace = std::make_unique<Workspace>();
        SharedJournal journal;
        {
            Conversation chat(workspace->newThread({.url = server.url()}));
            chat.say("Hi");
            chat->readJournal(
                [&](const JournalView &view) { return [&journal, view] { journal = view.replayed; }; });
            QTRY_VERIFY(journal);
        }
        workspace->deleteThread(1);
        QTRY_COMPARE(linesOf(*journal).substr(0, 99), "That thread has been deleted.");
        workspace.reset();
        QCOMPARE(linesOf(*journal), "Sightglass is closing.");
    }

    void saysWhatHasBecomeOfAnOpenFile_data()
    {
        QTest::addColumn<bool>("isDeleted");
        QTest::addColumn<QString>("news");
        QTest::newRow("deleted") << true << "has been moved or deleted";
        QTest::newRow("emptied") << false << "has been changed";
    }
    void saysWhatHasBecomeOfAnOpenFile()
    {
        QFETCH(bool, isDeleted);
        QFETCH(QString, news);
        const QTemporaryDir folder;
        QFile file(folder.filePath("run.sse"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(runSaying("Kept").body.c_str()) > 0);
        file.close();
        Workspace workspace;
        Conversation chat(workspace.openFile(file.fileName()));
        chat.settle();

        QVERIFY(isDeleted ? file.remove() : file.resize(0));
        QTRY_COMPARE(chat.failures().size(), 1);
        QVERIFY2(chat.failures().first().contains(news), qPrintable(chat.failures().first()));
        QCOMPARE(chat.lastText(), "Kept");

        // What is deleted can still be read, and what has changed must not be saved as if it had not.
        const QString copy = folder.filePath("copy.sightglass");
        QSignalSpy saved(chat.thread(), &ThreadSession::saved);
        chat->saveRecording(copy);
        QTRY_COMPARE(saved.size() + chat.failures().size(), 2);
        QCOMPARE(QFile::exists(copy), isDeleted);
        if (isDeleted)
            QCOMPARE(Played(entriesOf(openRecording(copy.toStdString()))).rows(), "final: Kept");
    }
};

SIGHTGLASS_TEST(JournalTest)
#include "journal_test.moc"
