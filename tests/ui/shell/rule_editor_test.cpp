#include "core/inbox/approval_service.h"
#include "core/journal/clock.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/approvals/card_list.h"

#include <QComboBox>
#include <QPlainTextEdit>

using namespace sightglass;
using namespace sightglass::test;

namespace {

Reply runAskingToRun(const QString &command)
{
    return runOf(
        {}, jsonText("{type:'interrupt',interrupts:[{id:'a',reason:'review',metadata:{raw:{actionRequests:["
                     "{name:'shell',args:{command:'"
                     + command + "'}}]}}}]}"));
}

void startThread(Window &window, const ScriptedServer &server)
{
    window.connectTo({.name = "ops", .url = server.url()});
    window.say("Go");
}

void makeRule(Window &window, const QString &command)
{
    window.press(Qt::Key_2, Qt::ControlModifier);
    window.click("Make a rule");
    window.find<QPlainTextEdit>("Argument pattern")
        ->setPlainText(jsonText("{command:'" + command + "'}").c_str());
}

} // namespace

class RuleEditorTest : public QObject
{
    Q_OBJECT

private slots:
    void previewsWaitingAndPastCalls()
    {
        const ScriptedServer server({runAskingToRun("git push"), runAskingToRun("git log; ls"),
                                     runAskingToRun("ls"), runAskingToRun("git status")});
        Window window;
        ApprovalService &approvals = window.widget().approvals();
        startThread(window, server);
        for (const Answer::Kind kind : {Answer::Kind::Reject, Answer::Kind::Approve, Answer::Kind::Approve}) {
            const ApprovalId id = approvals.queue().all().begin()->first;
            QVERIFY(approvals.decide(id, {{"a", kind}}));
            QTRY_VERIFY(!approvals.queue().find(id) && !approvals.queue().all().empty());
        }
        makeRule(window, "git *");
        QTRY_VERIFY(window.shows("1 of 1 waiting and 1 of the last 3 answered. It would leave 1 more"));
        QTRY_VERIFY(window.shows("git push"));

        window.find<QPlainTextEdit>("Argument pattern")->setPlainText("{");
        QTRY_VERIFY(window.shows("once the rule can be read"));
        QVERIFY(!window.shows("git push"));
        QVERIFY(approvals.rules().empty());
    }

    void keepsARuleToItsThreadAndItsTime()
    {
        const ScriptedServer server(
            {runAskingToRun("git a"), runAskingToRun("git b"), runSaying("Done"), runAskingToRun("git c")});
        Window window;
        ApprovalService &approvals = window.widget().approvals();
        startThread(window, server);
        makeRule(window, "git *");
        window.click("Only for this thread");
        window.click("Also for runs that other clients start");
        window.find<QComboBox>("Expires")->setCurrentText("In 1 hour");
        const double before = currentTime();
        window.click("Save rule");
        const ApprovalRule rule = approvals.rules().at(0);
        QVERIFY(!rule.hasExpired(before + 3'599'999) && rule.hasExpired(currentTime() + 3'600'000));

        QVERIFY(approvals.decide(approvals.queue().all().begin()->first, {{"a", Answer::Kind::Approve}}));
        QTRY_VERIFY(server.requests().size() == 3 && approvals.queue().all().empty());
        window.press(Qt::Key_1, Qt::ControlModifier);
        const QSignalSpy asked(&approvals, &ApprovalService::asked);
        startThread(window, server);
        QTRY_COMPARE(asked.size(), 1);

        window.press(Qt::Key_2, Qt::ControlModifier);
        window.press(Qt::Key_4);
        QCOMPARE(window.find<CardList>()->cards().entryAt(0).title, "Allow in one thread for any client");
        QVERIFY(!window.button("Save rule") || !window.button("Save rule")->isEnabled());
        window.find<QComboBox>("Expires")->setCurrentText("Never");
        window.click("Save rule");
        QCOMPARE(approvals.rules().at(0).expiresAt, 0);
        QCOMPARE(approvals.rules().at(0).threadId, rule.threadId);
    }
};

SIGHTGLASS_TEST(RuleEditorTest)
#include "rule_editor_test.moc"
