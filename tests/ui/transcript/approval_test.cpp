#include "tests/support/suite.h"
#include "tests/ui/transcript/chat.h"
#include "ui/transcript/approval_form.h"

#include <QDateTime>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace sightglass;

namespace {

Question refund()
{
    return {.kind = Question::Kind::Approval, .id = "q", .actions = {{"refund", Json::object({{"eur", 5}})}}};
}

struct Asking : test::Chat {
    explicit Asking(const Question &question)
        : card(add({.kind = ApprovalRow{question}, .progress = Progress::Active}))
    {
        QObject::connect(&view, &TranscriptView::answered, &view,
                         [this](const Answer &answer) { answers.push_back(answer); });
    }

    template <typename Widget>
    QList<Widget *> shown() const
    {
        scene().ensureLayout();
        QList<Widget *> widgets = view.findChildren<Widget *>();
        widgets.removeIf([](const Widget *each) { return !each->isVisible(); });
        return widgets;
    }

    QString buttons() const
    {
        QStringList texts;
        for (const QPushButton *button : shown<QPushButton>())
            texts << button->text();
        return texts.join(", ");
    }

    void press(const QString &text) const
    {
        const QList<QPushButton *> all = shown<QPushButton>();
        const auto found = std::ranges::find(all, text, &QPushButton::text);
        QVERIFY(found != all.end());
        QTRY_VERIFY((*found)->isEnabled());
        QTest::mouseClick(*found, Qt::LeftButton);
    }

    QPlainTextEdit *field() const { return shown<QPlainTextEdit>().value(0); }

    RowId card;
    std::vector<Answer> answers;
};

} // namespace

class ApprovalTest : public QObject
{
    Q_OBJECT

private slots:
    void hasAButtonForEachAnswerThatTheAgentNames()
    {
        const Asking chat(
            questionOf(Json::parseOrAbsent(R"({"id": "q", "metadata": {"sightglass": {"options": [
            {"id": "y", "kind": "approve"}, {"id": "all", "label": "Always"}, {"id": "n", "kind": "reject"}]}}})")));
        QCOMPARE(chat.buttons(), "Open in Approvals, Always, Reject, Approve");
        chat.press("Always");
        QCOMPARE(chat.answers.at(0).kind, Answer::Kind::Respond);
        QCOMPARE(chat.answers.at(0).text, R"("all")");
    }

    void aCardWithinARunStandsForItsCallUntilItIsAnswered()
    {
        test::Chat chat;
        const RowId call = chat.add({.kind = ToolRow{"c", "refund"}, .progress = Progress::Active});
        Question question = refund();
        question.isWithinRun = true;
        question.interrupt = Json::object({{"toolCallId", "c"}});
        QVERIFY(!chat.rectOf(call).isEmpty());
        const RowId card = chat.add({.kind = ApprovalRow{question}, .progress = Progress::Active});
        QVERIFY(chat.rectOf(call).isEmpty());
        chat.change(card, [](Row &row) { row.progress = Progress::Stopped; });
        QVERIFY(!chat.rectOf(call).isEmpty());
    }

    void aChangedFileOpensItsDiff()
    {
        test::Chat chat;
        const RowId file = chat.add(
            {.kind = FileRow{Json::parseOrAbsent(R"([{"path": "a.txt", "before": "red", "after": "blue"}])")},
             .text = "a.txt"});
        QCOMPARE(chat.shownText(file), "Changed a.txt");
        chat.click(chat.hotspot(file, Hotspot::Action::Fold).value());
        QVERIFY(chat.shownText(file).endsWith("red\nblue"));
    }

    void offersWhatTheQuestionAllows_data()
    {
        using enum Question::Kind;
        QTest::addColumn<Question>("question");
        QTest::addColumn<QString>("buttons");
        QTest::newRow("approval") << refund() << "Write an answer…, Open in Approvals, Reject, Approve";
        QTest::newRow("no rejecting") << Question{.kind = Approval, .canReject = false}
                                      << "Write an answer…, Open in Approvals, Approve";
        QTest::newRow("input") << Question{.kind = Input, .canApprove = false, .canReject = false}
                               << "Open in Approvals, Send answer";
        QTest::newRow("tool result") << Question{.kind = ToolResult}
                                     << "Open in Approvals, Reject, Send result";
        QTest::newRow("expired") << Question{.kind = Approval, .expiresAt = 1} << "Dismiss";
    }
    void offersWhatTheQuestionAllows()
    {
        QFETCH(Question, question);
        Asking chat(question);
        QTEST(chat.buttons(), "buttons");
        QCOMPARE(QApplication::focusWidget(), &chat.view);
        chat.view.setReadOnly(true);
        QCOMPARE(chat.buttons(), "");
    }

    void answersOnceAndThenShowsTheVerdict()
    {
        Asking chat(refund());
        chat.press("Approve");
        QTest::mouseClick(chat.shown<QPushButton>().last(), Qt::LeftButton);
        QCOMPARE(chat.answers.size(), 1);
        QCOMPARE(chat.answers[0].questionId, std::string("q"));
        QCOMPARE(chat.answers[0].kind, Answer::Kind::Approve);
        chat.change(chat.card,
                    [](Row &row) { row.kind.edit<ApprovalRow>().verdict = Answer::Kind::Approve; });
        QCOMPARE(chat.shownText(chat.card), "Approved refund");
        QCOMPARE(chat.buttons(), "");
    }

    void showsWhyAnAnswerWasNotSentAndTakesAnother()
    {
        Asking chat(refund());
        chat.press("Write an answer…");
        QTest::keyClicks(chat.field(), "too much");
        chat.press("Send answer");
        chat.view.showAnswerError("q", "<b>Not JSON</b>");
        const QLabel *error = chat.shown<QLabel>().value(0);
        QCOMPARE(error->text(), "<b>Not JSON</b>");
        QCOMPARE(error->textFormat(), Qt::PlainText);
        chat.press("Reject");
        QCOMPARE(chat.answers.size(), 2);
        QCOMPARE(chat.answers[1].kind, Answer::Kind::Reject);
        QCOMPARE(chat.answers[1].text, std::string("too much"));
    }

    void isLockedForAsLongAsItsAnswerIsHeld()
    {
        Asking chat(refund());
        chat.press("Approve");
        chat.view.setHeldAnswers(chat.answers);
        QCOMPARE(chat.buttons(), "");
        QCOMPARE(chat.scene().placementOf(chat.card)->item->header().pill->text, "Approved");
        chat.view.setHeldAnswers({});
        chat.press("Reject");
        QCOMPARE(chat.answers.size(), 2);
    }

    void keepsTypedTextWhenScrolledAway()
    {
        Asking chat({.id = "q"});
        chat.field()->setFocus();
        QTest::keyClicks(QApplication::focusWidget(), "forty");
        chat.sayMany(200);
        QVERIFY(chat.rectOf(chat.card).isEmpty());
        QTest::keyClicks(QApplication::focusWidget(), "-two");
        chat.view.setFocus();
        chat.sayMany(1);
        QVERIFY(!chat.field());
        QTest::keyClick(&chat.view, Qt::Key_Home);
        chat.press("Send answer");
        QCOMPARE(chat.answers.at(0).text, std::string("forty-two"));
    }

    void approvesLongArgumentsOnlyOnceShownAndKeepsItsButtonsInSight()
    {
        Question question = refund();
        question.actions[0].arguments = Json::array(std::vector<Json>(500, 1));
        Asking chat(question);
        QCOMPARE(chat.buttons(), "Write an answer…, Open in Approvals, Reject, Review all…");
        chat.click(chat.hotspot(chat.card, Hotspot::Action::ShowAll).value());
        QVERIFY(chat.rectOf(chat.card).height() > 5000);
        const QPushButton *approve = chat.shown<QPushButton>().last();
        QCOMPARE(approve->text(), "Approve");
        QTRY_COMPARE(chat.view.childAt(approve->mapTo(&chat.view, approve->rect().center())), approve);
    }

    void neverCoversTheEndOfItsRequest()
    {
        test::Chat chat;
        chat.sayMany(20);
        const RowId card = chat.add({.kind = ApprovalRow{refund()}, .progress = Progress::Active});
        chat.scrollBy(-100);
        QVERIFY(chat.rectOf(card).bottom() > chat.view.viewport()->height());
        QCOMPARE(chat.view.findChild<ApprovalForm *>()->geometry().bottom() + 1, chat.rectOf(card).bottom());
    }

    void expiresWhileOnScreen()
    {
        Question question = refund();
        Asking chat(question);
        question.expiresAt = double(QDateTime::currentMSecsSinceEpoch() + 100);
        chat.change(chat.card, [&](Row &row) { row.kind = ApprovalRow{question}; });
        QTRY_COMPARE(chat.buttons(), "Dismiss");
    }
};

SIGHTGLASS_TEST(ApprovalTest)
#include "approval_test.moc"
