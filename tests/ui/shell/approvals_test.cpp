#include "core/inbox/approval_service.h"
#include "core/store/store.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/approvals/notifier.h"
#include "ui/approvals/queue_model.h"
#include "ui/requests/document_view.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QSystemTrayIcon>

using namespace sightglass;
using namespace sightglass::test;

namespace {

Reply runPausing(const QString &interrupts)
{
    return runOf({}, jsonText("{type:'interrupt',interrupts:[" + interrupts + "]}"));
}

QString review(const QString &calls)
{
    return "{id:'calls',reason:'review',metadata:{x:{raw:{actionRequests:[" + calls + "]}}}}";
}

void ask(Window &window, const ScriptedServer &server, const QString &message = "Go")
{
    window.connectTo({.name = "ops", .url = server.url()});
    window.enter(message);
    window.waitUntilIdle();
}

void openQueue(Window &window)
{
    window.press(Qt::Key_2, Qt::ControlModifier);
    for (CardModel *model : window.widget().findChildren<CardModel *>())
        new QAbstractItemModelTester(model, model);
}

QStringList rowsOf(const Window &window)
{
    const CardModel &model = window.find<CardList>()->cards();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row)
        rows << model.index(row).data().toString();
    return rows;
}

void fill(Window &window, const QString &name, const QString &text)
{
    auto *field = window.find<QLineEdit>(name);
    QVERIFY2(field, qPrintable(name));
    field->selectAll();
    QTest::keyClicks(field, text);
}

template <typename Widget>
QList<Widget *> allVisible(Window &window, const std::function<bool(const Widget &)> &fits)
{
    QList<Widget *> widgets = window.widget().findChildren<Widget *>();
    widgets.removeIf([&](const Widget *each) { return !each->isVisible() || !fits(*each); });
    return widgets;
}

/// On the page's request of that number, counted from 0.
void choose(Window &window, const QString &verb, int request = 0)
{
    allVisible<QAbstractButton>(window, [&](auto &each) { return each.isCheckable() && each.text() == verb; })
        .at(request)
        ->click();
}

QStringList pillsIn(const Window &window)
{
    QStringList pills;
    for (const Placement &row : window.find<TranscriptView>()->findChild<Scene *>()->placements()) {
        if (const std::optional<Pill> &pill = row.item->header().pill)
            pills << pill->text;
    }
    return pills;
}

std::string payloadIn(const ScriptedServer &server, size_t request)
{
    return server.input(request)["resume"].at(0)["payload"].serialize();
}

} // namespace

class ApprovalsTest : public QObject
{
    Q_OBJECT

private slots:
    void theTrayTellsOfARequestWhereTheDesktopDoesNot()
    {
        const ScriptedServer server({runPausing(review("{name:'mail',args:{}}"))});
        Window window;
        QWidget inTheBackground;
        const Notifier notifier(window.widget().approvals(), inTheBackground);
        const QSignalSpy clicks(&notifier, &Notifier::clicked);
        ask(window, server);
        QTRY_VERIFY(notifier.findChild<QSystemTrayIcon *>());
        auto *icon = notifier.findChild<QSystemTrayIcon *>();
        QVERIFY(icon->isVisible());
        emit icon->messageClicked();
        QCOMPARE(clicks.size(), 1);
        QVERIFY(window.widget().approvals().queue().find(clicks[0][0].value<ApprovalId>()));

        inTheBackground.show();
        inTheBackground.activateWindow();
        QTRY_VERIFY(!icon->isVisible());
    }

    void approvesOneCorrectsOneRefusesOneAndFillsInAForm()
    {
        const ScriptedServer server(
            {runPausing(review("{name:'mail',args:{to:'Ada'}},{name:'refund',args:{amount:129.00,id:'x'}},{"
                               "name:'drop',args:{}}")
                        + ",{id:'form',reason:'input',message:'Where "
                          "to?',responseSchema:{type:'object',required:['zone','seat','fast','via'],"
                          "properties:{zone:{type:'integer',maximum:9},seat:{'$ref':'#/$defs/"
                          "Seat'},fast:{type:'boolean'},"
                          "via:{type:'array',items:{type:'string'}},note:{type:'string'}},'$defs':{Seat:{"
                          "enum:['aisle','window']}}}}"),
             runSaying("Done")});
        Window window;
        ask(window, server);
        openQueue(window);
        choose(window, "Edit", 1);
        fill(window, "amount", "124.10");
        QCOMPARE(window.find<DocumentView>("Edits")->text(), "129.00\n124.10");
        choose(window, "Reject", 2);
        fill(window, "Reason", "Keep it");
        fill(window, "zone", "12");
        QVERIFY(window.label("decisionStatus").contains("at most 9"));
        QVERIFY(!window.button("Send 4 answers")->isEnabled());
        QVERIFY(window.shows("To mail, refund, drop · "));
        fill(window, "zone", "3");
        window.find<QComboBox>("seat")->setCurrentText("window");
        window.find<QCheckBox>("fast")->click();
        window.click("Add an item");
        window.type("Oslo");

        Json shown = Json::array();
        for (auto *box : allVisible<QPlainTextEdit>(
                 window, [](auto &each) { return each.accessibleName() == "Response"; }))
            shown.append(Json::parseOrAbsent(box->toPlainText().toStdString()));
        QCOMPARE(
            shown.serialize(),
            jsonText("[{decisions:[{type:'approve'},{type:'edit',editedAction:{name:'refund',args:{amount:"
                     "124.10,id:'x'}}},"
                     "{type:'reject',message:'Keep it'}]},{zone:3,seat:'window',fast:true,via:['Oslo']}]"));
        window.click("Send 4 answers");
        QTRY_COMPARE(server.requests().size(), 2U);
        for (const size_t index : {0, 1})
            QCOMPARE(server.input(1)["resume"].at(index)["payload"].serialize(), shown.at(index).serialize());
        window.press(Qt::Key_2);
        QTRY_COMPARE(rowsOf(window).filter("Done").size(), 4);
    }

    void aSecondKeyPressOrANewArrivalDecidesNothing()
    {
        const ScriptedServer server(
            {runAsking({"a"}), runAsking({"b"}), runAsking({"c"}), runSaying("Done")});
        Window window;
        ask(window, server, "First");
        ask(window, server, "Second");
        openQueue(window);
        window.press(Qt::Key_J);
        QTRY_VERIFY(window.button("Approve")->isEnabled());
        window.press(Qt::Key_Return, Qt::ControlModifier);
        window.press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_COMPARE(rowsOf(window).size(), 2);
        QCOMPARE(server.requests().size(), 3U);
        QCOMPARE(server.input(2)["resume"].at(0)["interruptId"].string(), "b");
        QCOMPARE(window.find<CardList>()->chosenId(), window.find<CardList>()->cards().idAt(0));
        QVERIFY(window.find<CardList>()->hasFocus());
        QTRY_COMPARE(window.label("jobCount"), "2");
    }

    void anAnswerInTheChatLeavesTheQueueAndIsLogged()
    {
        const ScriptedServer server(
            {runAsking({"a"}), {.then = Reply::Then::HangUp, .status = 0}, runSaying("Done")});
        Window window;
        ask(window, server);
        window.click("Approve");
        QTRY_VERIFY(window.shows("Sent, result unknown"));
        openQueue(window);
        QCOMPARE(rowsOf(window), {"Go ahead?, question, Sent, result unknown"});
        window.click("Send again");
        QTRY_VERIFY(window.shows("Nothing is waiting for you"));
        window.press(Qt::Key_2);
        QTRY_COMPARE(rowsOf(window),
                     (QStringList{"Go, question, Done", "Go, question, Sent, result unknown"}));
        window.press(Qt::Key_T, Qt::ControlModifier);
        QVERIFY(window.transcript().contains("Done"));
    }

    void showsHiddenCharactersAndKeepsTheButtonsInReach()
    {
        const QString lines = QString("1,").repeated(500);
        const ScriptedServer server(
            {runPausing(review("{name:'rm',args:{path:'a\\u202etxt.exe',n:[" + lines + "1]}}"))});
        Window window;
        window.widget().resize(900, 600);
        ask(window, server);
        openQueue(window);
        QVERIFY(window.find<DocumentView>("Request")->text().contains("a\\u202etxt.exe"));
        const QAbstractButton *approve = window.button("Approve");
        QTRY_COMPARE(approve->visibleRegion().boundingRect(), approve->rect());
    }

    void aCardThatCannotShowAllOpensTheWholeRequest()
    {
        const QString call = "{name:'write',description:'**New**',args:{path:'a.py',content:'%1'}}";
        const ScriptedServer server(
            {runPausing(review(call.arg(QString("x\\n").repeated(500)))), runSaying("Done")});
        Window window;
        ask(window, server);
        QTRY_VERIFY(window.button("Review all…"));
        QVERIFY(!window.button("Approve"));
        window.click("Review all…");
        const auto *request = window.find<DocumentView>("Request");
        QVERIFY(request->text().startsWith("New\n"));
        QVERIFY(!request->document().isCut());
        window.click("Approve");
        QTRY_COMPARE(server.requests().size(), 2U);

        window.press(Qt::Key_2);
        QTRY_VERIFY(window.find<DocumentView>("Arguments asked for"));
        QCOMPARE(window.find<DocumentView>("Arguments asked for")->document().blockAt(0).label, "a.py");
    }

    void editInTheChatOpensTheFormWithTheKeyboardInIt()
    {
        const ScriptedServer server(
            {runPausing(review("{name:'mail',args:{body:'Ada" + QString("\\n.").repeated(60) + "'}}")),
             runSaying("Done")});
        Window window;
        ask(window, server);
        window.click("Edit…");
        const QWidget *body = window.widget().focusWidget();
        QTRY_VERIFY(body->height() > 300 && body->visibleRegion().boundingRect() == body->rect());
        window.type("Dr ");
        window.click("Approve with edits");
        QTRY_COMPARE(server.requests().size(), 2U);
        QVERIFY(payloadIn(server, 1).find("Dr Ada") != std::string::npos);
    }

    void sendsTheOptionThatIsChosen_data()
    {
        QTest::addColumn<bool>("isInTheQueue");
        QTest::newRow("chat") << false;
        QTest::newRow("queue") << true;
    }
    void sendsTheOptionThatIsChosen()
    {
        QFETCH(bool, isInTheQueue);
        const ScriptedServer server(
            {runPausing("{id:'q',reason:'input',metadata:{x:{raw:{question:'Go?',options:['yes','no']}}}}"),
             runSaying("Done")});
        Window window;
        ask(window, server);
        if (isInTheQueue)
            openQueue(window);
        QTRY_VERIFY(window.button("yes") && !window.button("Approve"));
        window.button("yes")->click();
        window.click("Send answer");
        QTRY_COMPARE(server.requests().size(), 2U);
        QCOMPARE(payloadIn(server, 1), "\"yes\"");
    }

    void aFormInTheChatIsCheckedAndOutlastsTheWindow()
    {
        const ScriptedServer server(
            {runPausing("{id:'q',reason:'input',responseSchema:{type:'object',required:['zone','seat'],"
                        "properties:{zone:{type:'integer'},seat:{enum:['aisle','window']}}}}"),
             runSaying("Done")});
        const QTemporaryDir folder;
        {
            Window window(folder.path());
            ask(window, server);
            QTRY_VERIFY(window.find<QLineEdit>("zone"));
            fill(window, "zone", "3");
            window.click("Send answer");
            QTRY_VERIFY(window.shows("lacks \"seat\""));
        }
        Window window(folder.path());
        window.waitUntilIdle();
        QTRY_VERIFY(window.find<QComboBox>("seat"));
        window.find<QComboBox>("seat")->setCurrentText("window");
        window.click("Send answer");
        QTRY_COMPARE(server.requests().size(), 2U);
        QCOMPARE(payloadIn(server, 1), jsonText("{zone:3,seat:'window'}"));
    }

    void aFieldThatMayBeNullIsAPlainOne()
    {
        const QString orNull = "{anyOf:[%1,{type:'null'}],default:null,description:'In **euros**'}";
        const ScriptedServer server(
            {runPausing("{id:'q',reason:'input',message:'Pay "
                        "**now**?',responseSchema:{type:'object',properties:{cap:"
                        + orNull.arg("{type:'integer'}") + ",seat:" + orNull.arg("{'$ref':'#/$defs/Seat'}")
                        + ",note:{type:['string','null'],default:null}},'$defs':{Seat:{enum:['aisle']}}}}"),
             runSaying("Done")});
        Window window;
        ask(window, server);
        openQueue(window);
        QVERIFY(window.shows("Pay now?"));
        QCOMPARE(window.find<DocumentView>("About cap")->text(), "In euros");
        fill(window, "cap", "3");
        window.find<QComboBox>("seat")->setCurrentText("aisle");
        fill(window, "note", "x");
        window.find<QLineEdit>("note")->clear();
        window.click("Send answer");
        QTRY_COMPARE(server.requests().size(), 2U);
        QCOMPARE(payloadIn(server, 1), jsonText("{cap:3,seat:'aisle',note:null}"));
    }

    void anUnsentEditIsStoredAsItIsTyped()
    {
        const ScriptedServer server(
            {runPausing(review("{name:'refund',args:{to:'Ada',eur:5}}")), runSaying("Done")});
        const QTemporaryDir folder;
        {
            Window window(folder.path());
            ask(window, server);
            openQueue(window);
            window.press(Qt::Key_E, Qt::ControlModifier);
            window.type("Dr ");
            fill(window, "eur", "7x");
        }
        Window window(folder.path());
        QTRY_VERIFY(!window.widget().approvals().queue().all().empty());
        openQueue(window);
        window.click("Approve with edits");
        QTRY_COMPARE(server.requests().size(), 2U);
        QVERIFY(payloadIn(server, 1).find(jsonText("{to:'Dr Ada',eur:7}")) != std::string::npos);
    }

    void aDraftNeverPassesToAnotherQuestion()
    {
        PendingApproval pending{.questions = {{.id = "a"}, {.id = "b"}}, .draft = {Choice(), std::nullopt}};
        pending.setQuestions({{.id = "a"}, {.id = "b"}});
        QCOMPARE(pending.draft.size(), 2U);
        pending.setQuestions({{.id = "b"}, {.id = "a"}});
        QVERIFY(pending.draft.empty());
    }

    void anUnsentCredentialIsNotStored_data() { sendsTheOptionThatIsChosen_data(); }
    void anUnsentCredentialIsNotStored()
    {
        QFETCH(bool, isInTheQueue);
        const ScriptedServer server({runPausing("{id:'q',reason:'input',responseSchema:{type:'object',"
                                                "properties:{pin:{type:'string',format:'password'}}}}")});
        const QTemporaryDir folder;
        for (const bool isFirstStart : {true, false}) {
            Window window(folder.path());
            if (isFirstStart)
                ask(window, server);
            QTRY_VERIFY(!window.widget().approvals().queue().all().empty());
            window.waitUntilIdle();
            if (isInTheQueue)
                openQueue(window);
            QTRY_VERIFY(window.find<QLineEdit>("pin"));
            QCOMPARE(window.find<QLineEdit>("pin")->text(), "");
            fill(window, "pin", "correct-horse");
        }
    }

    void aPasswordIsSentAndNeverShown_data()
    {
        QTest::addColumn<bool>("isInTheQueue");
        QTest::addColumn<QString>("schema");
        const QString text = "{type:'string',format:'password'}";
        QTest::newRow("the whole answer") << false << text;
        QTest::newRow("a field") << true << "{type:'object',properties:{pin:" + text + "}}";
        QTest::newRow("an optional field")
            << true << "{type:'object',properties:{pin:{anyOf:[" + text + ",{type:'null'}],default:null}}}";
        QTest::newRow("a field of two kinds")
            << true
            << "{type:'object',properties:{pin:{writeOnly:true,anyOf:[{type:'string'},{type:'integer'}]}}}";
    }
    void aPasswordIsSentAndNeverShown()
    {
        QFETCH(bool, isInTheQueue);
        QFETCH(QString, schema);
        const ScriptedServer server(
            {runPausing("{id:'q',reason:'input',responseSchema:" + schema + '}'), runSaying("Done")});
        Window window;
        ask(window, server);
        if (isInTheQueue)
            openQueue(window);
        const QString name = isInTheQueue ? "pin" : "Answer";
        QTRY_VERIFY(window.find<QLineEdit>(name));
        fill(window, name, "correct-horse");
        QVERIFY(!window.find<QLineEdit>(name)->displayText().contains("horse"));
        QVERIFY(allVisible<QPlainTextEdit>(window, [](auto &each) {
                    return each.toPlainText().contains("horse");
                }).empty());
        window.click("Send answer");
        QTRY_COMPARE(server.requests().size(), 2U);
        QVERIFY(payloadIn(server, 1).find("\"correct-horse\"") != std::string::npos);
    }

    void aDenyRuleHoldsInTheChatUntilItIsOverruled()
    {
        const ScriptedServer server({runPausing(review("{name:'rm',args:{}},{name:'ls',args:{}}")),
                                     runPausing(review("{name:'rm',args:{}}")), runSaying("Done")});
        Window window;
        ask(window, server);
        window.widget().approvals().setRules({{.effect = ApprovalRule::Effect::Deny, .tool = "rm"}});
        QTRY_VERIFY(window.button("Overrule…"));
        QVERIFY(!window.button("Approve"));
        window.click("Overrule…");
        QTRY_VERIFY(window.button("Send 2 answers")->isEnabled());
        choose(window, "Approve");
        QVERIFY(!window.button("Approve all 2")->isEnabled());
        window.button("Overrule the rule")->click();
        window.click("Approve all 2");
        QTRY_COMPARE(server.requests().size(), 3U);
        QCOMPARE(payloadIn(server, 1), jsonText("{decisions:[{type:'approve'},{type:'approve'}]}"));

        window.press(Qt::Key_2);
        QTRY_COMPARE(rowsOf(window).size(), 3);
        window.press(Qt::Key_End);
        QVERIFY(window.shows("Overruled") && window.shows("Deny rm"));
        window.press(Qt::Key_1, Qt::ControlModifier);
        QTRY_COMPARE(pillsIn(window), (QStringList{"Rule overruled", "By a rule"}));
    }

    void listsTheOldestFirstWheneverItWasFound()
    {
        Store store;
        ApprovalQueue queue(store);
        QueueModel model(queue, QueueModel::Shows::Waiting);
        const QAbstractItemModelTester tester(&model);
        for (const double askedAt : {20, 30, 10})
            queue.put({.askedAt = askedAt, .questions = {Question()}});
        QCOMPARE((QList{model.idAt(0), model.idAt(1), model.idAt(2)}), (QList<qint64>{3, 1, 2}));
    }

    void aUrlFromOutsideIsShownWhileTheQueueIs()
    {
        Window window;
        openQueue(window);
        window.widget().connectTo(ScriptedServer::closedUrl().toString());
        QTRY_VERIFY(window.shows("Nothing is listening"));
    }

    void aRuleMadeFromACardDecidesTheNextRequest()
    {
        const QString call = "{name:'read',args:{path:'docs/%1'}}";
        const ScriptedServer server({runPausing(review(call.arg("a"))), runPausing(review(call.arg("b"))),
                                     runPausing(review("{name:'read',args:{path:'keys'}}"))});
        Window window;
        ask(window, server);
        openQueue(window);
        window.click("Make a rule");
        window.find<QPlainTextEdit>("Argument pattern")->setPlainText(jsonText("{path:'docs/*'}").c_str());
        window.click("Save rule");
        window.click("Approve");
        QTRY_COMPARE(server.requests().size(), 3U);
        QTRY_COMPARE(rowsOf(window).size(), 1);
        QVERIFY(window.shows("Nothing is chosen"));

        window.press(Qt::Key_2);
        window.press(Qt::Key_Slash);
        window.type("rule");
        QTRY_COMPARE(rowsOf(window).size(), 1);
        window.press(Qt::Key_Return);
        QTRY_VERIFY(window.shows("Allow read"));
        window.find<QLineEdit>("Filter")->clear();
        window.press(Qt::Key_4);
        window.find<QCheckBox>()->click();
        QCOMPARE(rowsOf(window), {"Allow, read, Off"});
    }
};

SIGHTGLASS_TEST(ApprovalsTest)
#include "approvals_test.moc"
