#include "core/workspace/workspace.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "ui/chat/problems_view.h"
#include "ui/chat/thread_list_model.h"
#include "ui/chat/thread_status.h"
#include "ui/widgets/entry_list.h"

#include <QAbstractItemModelTester>
#include <QAction>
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
        QTEST(pillOf(statusOf({.run = run}, Source::Agent, false)).text, "status");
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
        const auto detail = [&model](int row) {
            return model.index(row).data(ListEntry::role).value<ListEntry>().detail;
        };

        Thread *older = workspace.newThread({"ops", server.url()});
        Thread *newer = workspace.newThread({"ops", server.url()});
        QVERIFY(older->send({"Deploy"}));
        QCOMPARE(detail(0), "ops");
        QCOMPARE(detail(1), "Thinking");
        QTRY_COMPARE(detail(1), "Needs approval");
        workspace.closeThread(newer);
        QCOMPARE(model.rowCount(), 1);
        QCOMPARE(model.index(0).data().toString(), "Deploy");
    }

    void aNewProblemDoesNotMoveTheSelection()
    {
        static constexpr Rule warning{"warning", Level::Warn};
        static constexpr Rule lint{"lint", Level::Lint};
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
