#include "core/workspace/workspace.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "ui/chat/problems_view.h"
#include "ui/chat/thread_list_model.h"
#include "ui/chat/thread_status.h"
#include "ui/widgets/entry_list.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QDateTime>
#include <QPlainTextEdit>

using namespace sightglass;
using namespace sightglass::test;

class StatusTest : public QObject
{
    Q_OBJECT

private slots:
    void namesHowARunEnded_data()
    {
        QTest::addColumn<Run>("run");
        QTest::addColumn<QString>("status");
        QTest::newRow("success needs no word") << Run{.outcome = Outcome::Success} << "";
        QTest::newRow("an error") << Run{.outcome = Outcome::Error} << "Failed";
        QTest::newRow("no stream") << Run{.outcome = Outcome::Refused} << "Failed";
        QTest::newRow("a stream that just ends") << Run{.outcome = Outcome::Truncated} << "Cut short";
        QTest::newRow("a run left open") << Run{.outcome = Outcome::Running} << "Cut short";
        QTest::newRow("Stop") << Run{.outcome = Outcome::Truncated, .stoppedByUser = true} << "Stopped";
    }

    void namesHowARunEnded()
    {
        QFETCH(Run, run);
        QTEST(pillOf(EntrySource().statusOf({.run = run}, false)).text, "status");
    }

    void saysHowLongARunHasBeenQuiet()
    {
        const Summary summary{.run = {.startedAt = 1000}, .lastHeardAt = 9000};
        QCOMPARE(runningText(summary, 10'600), "Running 9.6 s");
        QCOMPARE(runningText(summary, 21'000), "Running 20.0 s · quiet for 12.0 s");
    }

    void threadListFollowsTheWorkspace()
    {
        const ScriptedServer server({runAsking({"first"})});
        Workspace workspace;
        ThreadListModel model(workspace);
        const QAbstractItemModelTester tester(&model);
        const auto rows = [&model] {
            QStringList texts;
            for (int row = 0; row < model.rowCount(); ++row) {
                const auto entry = model.index(row).data(ListEntry::role).value<ListEntry>();
                texts << (entry.detail.isEmpty() ? entry.title : entry.title + ": " + entry.detail);
            }
            return texts.join(", ");
        };
        ThreadIndex &threadIndex = workspace.threadIndex();
        const auto addThread = [&](const QString &title, int daysAgo) {
            const ThreadKey key = workspace.newThread({"ops", server.url()})->key();
            threadIndex.edit(key, [&](ThreadRecord &record) {
                record.title = title;
                record.updatedAt = QDateTime::currentDateTime().addDays(-daysAgo).toMSecsSinceEpoch();
            });
            return key;
        };

        const ThreadKey a = addThread("A", 40);
        const ThreadKey b = addThread("B", 1);
        const ThreadKey c = addThread("C", 4);
        QCOMPARE(rows(), "Yesterday, B: ops, Past week, C: ops, Earlier, A: ops");
        QVERIFY(workspace.openThread(a)->send({"Deploy"}));
        QCOMPARE(rows(), "Today, A: Running, Yesterday, B: ops, Past week, C: ops");
        QTRY_VERIFY(rows().startsWith("Today, A: Needs approval"));

        threadIndex.setPinned(c, true);
        threadIndex.setPinned(b, true);
        QCOMPARE(rows(), "Pinned, C: ops, B: ops, Today, A: Needs approval");
        const QPersistentModelIndex followed = model.index(2);
        threadIndex.movePinned(b, -1);
        QCOMPARE(followed.row(), 1);
        threadIndex.setArchived(c, true);
        workspace.deleteThread(a);
        QCOMPARE(rows(), "Pinned, B: ops, Archived");
        model.setShowsArchive(true);
        QVERIFY(model.setData(model.index(3), " New\nname ", Qt::EditRole));
        QCOMPARE(rows(), "Pinned, B: ops, Archived, New name: ops");
    }

    void aNewProblemDoesNotMoveTheSelection()
    {
        static constexpr CheckRule warning{"warning", Level::Warn};
        static constexpr CheckRule lint{"lint", Level::Lint};
        QAction back;
        ProblemsView view(&back);
        std::vector<Problem> problems{{&lint, "Advice", 1, std::string("\0\xff", 2)}};
        view.setProblems(problems);
        problems.push_back({&warning, "A fault", 2, "data: x"});
        view.setProblems(problems);

        const QModelIndex current = view.findChild<EntryList *>()->currentIndex();
        QCOMPARE(current.row(), 3);
        QCOMPARE(current.data().toString(), "Advice");
        QCOMPARE(view.findChild<QPlainTextEdit *>()->toPlainText(), "\\x00\\xff");
    }
};

SIGHTGLASS_TEST(StatusTest)
#include "status_test.moc"
