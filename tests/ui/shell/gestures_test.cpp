#include "core/inbox/approval_service.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/approvals/approval_sheet.h"
#include "ui/approvals/card_list.h"
#include "ui/approvals/stray_typing.h"
#include "ui/chat/chat_view.h"
#include "ui/requests/decision_guard.h"
#include "ui/transcript/approval_form.h"
#include "ui/transcript/transcript_view.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QRandomGenerator>

using namespace sightglass;
using namespace sightglass::test;

// Whatever a person clicks and types, and whatever arrives meanwhile, the agent gets only the decisions
// that were made, each for the request that was in front when its gesture began.
namespace {

/// Each begins like a command, or holds the space that presses a button.
const QStringList strayWords{"jira first", "kk no", "edit it", "ok go", "2 days", "jj 4 x", "a b", "1st"};

Reply runAskingAbout(const QStringList &ids)
{
    const Json schema = Json::parseOrAbsent(
        jsonText("{properties:{approved:{type:'boolean'},reason:{type:'string'},editedArgs:{}}}"));
    Json interrupts = Json::array();
    std::vector<std::string> events;
    for (const QString &id : ids) {
        const std::string name = id.toStdString();
        events.push_back(Json::object({{"type", "TOOL_CALL_CHUNK"},
                                       {"toolCallId", name},
                                       {"toolCallName", "rm"},
                                       {"delta", jsonText("{path:'x'}")}})
                             .serialize());
        interrupts.append(Json::object(
            {{"id", name}, {"reason", "approval"}, {"toolCallId", name}, {"responseSchema", schema}}));
    }
    return runOf(events, Json::object({{"type", "interrupt"}, {"interrupts", interrupts}}).serialize());
}

QString decision(const std::string &id, const Json &payload)
{
    return QString::fromStdString(id + ' ' + payload.serialize());
}

QString approval(const QString &id)
{
    return decision(id.toStdString(), Json::object({{"approved", true}}));
}

QString rejection(const QString &id, const QString &reason = {})
{
    return decision(id.toStdString(),
                    Json::object({{"approved", false}, {"reason", Json::unlessEmpty(reason.toStdString())}}));
}

/// An agent that asks again after every answer, and a person in front of the window.
class Session
{
public:
    Session(quint32 seed, int requestsPerRun)
        : m_random(seed + 100 * quint32(qEnvironmentVariableIntValue("SIGHTGLASS_SEED")))
    {
        for (int run = 0; run < 200; ++run) {
            QStringList ids;
            for (int request = 0; request < requestsPerRun; ++request)
                ids << QString("r%1.%2").arg(run).arg(request);
            m_server.add(runAskingAbout(ids));
        }
    }

    int below(qsizetype count) { return m_random.bounded(int(count)); }
    template <typename T>
    T anyOf(const QList<T> &items)
    {
        return items[below(items.size())];
    }

    ThreadSession *addThread()
    {
        window.connectTo({.name = "ops", .url = m_server.url()});
        return window.widget().chat().currentThread();
    }

    /// Makes the thread ask, or if it is asking, answers behind the person's back so that it asks anew.
    void bringRequest(ThreadSession &thread)
    {
        std::vector<Answer> dismissals;
        for (const Question &question : thread.summary().questions)
            dismissals.push_back({question.id, Answer::Kind::Dismiss});
        QVERIFY(dismissals.empty() ? thread.send({"Go"}) : thread.answerAll(dismissals));
        settle();
    }

    void settle()
    {
        const auto isSettled = [this] {
            return std::ranges::none_of(window.workspace().threads(), &ThreadSession::isBusy)
                && std::ranges::all_of(window.widget().approvals().queue().all(),
                                       [](const auto &entry) { return entry.second.isWaiting(); });
        };
        QVERIFY(QTest::qWaitFor(isSettled));
        QCoreApplication::processEvents();
    }

    /// Ends what `Waiter` is waiting for, as a second or two would.
    template <typename Waiter>
    void letTimePass()
    {
        for (const Waiter *waiter : window.widget().findChildren<Waiter *>()) {
            if (auto *timer = waiter->template findChild<QTimer *>(); timer->isActive()) {
                timer->start(0);
                QVERIFY(QTest::qWaitFor([timer] { return !timer->isActive(); }));
            }
        }
        QCoreApplication::processEvents();
    }

    /// What follows comes at once, however slow the machine is.
    void stopTheClock()
    {
        for (const DecisionGuard *guard : window.widget().findChildren<DecisionGuard *>()) {
            if (!guard->isArmed())
                guard->findChild<QTimer *>()->start(std::chrono::hours(1));
        }
    }

    // These go through the window, so that they meet the focus, the shortcuts and the mouse grab.
    void type(const QString &words)
    {
        for (const QChar letter : words)
            QTest::keyClick(window.widget().windowHandle(), letter.toLatin1());
    }
    QPoint middleOf(const QWidget *widget)
    {
        return widget->mapTo(&window.widget(), widget->rect().center());
    }
    void mouse(QTest::MouseAction action, QPoint point)
    {
        QTest::mouseEvent(action, window.widget().windowHandle(), Qt::LeftButton, {}, point);
    }

    /// Presses, and lets go only after `thread` has asked something else and the guard has run out.
    void clickAcrossAnArrival(QPoint point, ThreadSession &thread)
    {
        mouse(QTest::MousePress, point);
        bringRequest(thread);
        letTimePass<DecisionGuard>();
        mouse(QTest::MouseMove, point + QPoint(1, 0));
        mouse(QTest::MouseRelease, point);
    }

    /// What has reached the agent since the last call, as "id payload", apart from dismissals.
    QStringList newDecisions()
    {
        settle();
        QStringList decisions;
        for (; m_requestsSeen < m_server.requests().size(); ++m_requestsSeen) {
            const Json input = m_server.input(m_requestsSeen);
            for (const Json &answer : input["resume"].items()) {
                if (answer["payload"].exists())
                    decisions << decision(answer["interruptId"].string(), answer["payload"]);
            }
        }
        return decisions;
    }

    QString requestInFront() const
    {
        const auto *sheet = window.find<ApprovalSheet>();
        return sheet ? QString::fromStdString(sheet->pending().questions.front().id) : QString();
    }

    QAbstractButton *choice(const QString &text) const
    {
        for (QAbstractButton *button : window.find<ApprovalSheet>()->findChildren<QAbstractButton *>()) {
            if (button->text() == text)
                return button;
        }
        return nullptr;
    }

private:
    QRandomGenerator m_random;
    ScriptedServer m_server;
    size_t m_requestsSeen = 0;

public:
    Window window;
};

void addSeeds()
{
    QTest::addColumn<quint32>("seed");
    for (const quint32 seed : {1, 2})
        QTest::addRow("seed %u", seed) << seed;
}

} // namespace

class GesturesTest : public QObject
{
    Q_OBJECT

private slots:
    void aReasonTypedAfterAClickGoesWithThatRejection()
    {
        Session session(0, 1);
        for (int count = 0; count < 2; ++count)
            session.bringRequest(*session.addThread());
        session.window.press(Qt::Key_2, Qt::ControlModifier);
        session.letTimePass<DecisionGuard>();
        session.mouse(QTest::MouseClick, session.middleOf(session.choice("Reject")));
        session.type("jira first");
        session.window.press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(session.newDecisions(), {rejection("r0.0", "jira first")});
    }

    void strayTypingDoesNothingAndSaysSo_data()
    {
        QTest::addColumn<QString>("words");
        for (const QString &words : strayWords)
            QTest::newRow(qPrintable(words)) << words;
    }
    void strayTypingDoesNothingAndSaysSo()
    {
        QFETCH(QString, words);
        Session session(0, 1);
        for (int count = 0; count < 3; ++count)
            session.bringRequest(*session.addThread());
        session.window.press(Qt::Key_2, Qt::ControlModifier);
        session.window.press(Qt::Key_Down);
        session.type(words);
        session.letTimePass<DecisionGuard>();
        session.window.press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(session.newDecisions(), QStringList());
        QVERIFY(session.window.shows("that typing did nothing"));

        session.window.press(Qt::Key_Escape);
        session.window.press(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(session.newDecisions(), {approval("r1.0")});
    }

    void theQueueSendsOnlyWhatWasDecided_data() { addSeeds(); }
    void theQueueSendsOnlyWhatWasDecided()
    {
        enum Gesture {
            ClickRow,
            Step,
            Reject,
            Approve,
            Type,
            Arrival,
            SendKey,
            SendClicks,
            SlowClick,
            Count
        };
        QFETCH(quint32, seed);
        Session session(seed, 1);
        Window &window = session.window;
        const QList<ThreadSession *> threads{session.addThread(), session.addThread(), session.addThread()};
        session.bringRequest(*threads.front());
        window.press(Qt::Key_2, Qt::ControlModifier);
        const auto *list = window.find<CardList>();
        QHash<QString, QString> reasons; // Of the requests that the person has turned down.
        bool isGivingReason = false;
        qsizetype decisionCount = 0;

        for (int turn = 0; turn < 70; ++turn) {
            if (session.below(3) > 0)
                session.letTimePass<DecisionGuard>();
            const QString front = session.requestInFront();
            const QString meant =
                reasons.contains(front) ? rejection(front, reasons[front]) : approval(front);
            const int gesture =
                front.isEmpty() ? session.anyOf<int>({ClickRow, Type, SendKey}) : session.below(Count);
            const QAbstractButton *send =
                window.button(reasons.contains(front) ? "Send rejection" : "Approve");
            switch (gesture) {
            case ClickRow: {
                const QRect row =
                    list->visualRect(list->cards().index(session.below(list->cards().rowCount())));
                session.mouse(QTest::MouseClick, list->mapTo(&window.widget(), row.center()));
                break;
            }
            case Step:
                window.press(Qt::Key_Escape);
                window.press(session.anyOf<Qt::Key>({Qt::Key_J, Qt::Key_K, Qt::Key_Down, Qt::Key_Up}));
                session.letTimePass<StrayTyping>();
                break;
            case Reject:
                if (session.below(2) == 0)
                    window.press(Qt::Key_R, Qt::ControlModifier);
                else
                    session.mouse(QTest::MouseClick, session.middleOf(session.choice("Reject")));
                window.find<QLineEdit>("Reason")->clear();
                reasons[front] = "";
                break;
            case Approve:
                session.mouse(QTest::MouseClick, session.middleOf(session.choice("Approve")));
                reasons.remove(front);
                break;
            case Type: {
                const QString words = session.anyOf(strayWords);
                session.type(words);
                if (isGivingReason)
                    reasons[front] += words;
                QCOMPARE(session.requestInFront(), front);
                break;
            }
            case Arrival:
                session.bringRequest(*session.anyOf(threads));
                QVERIFY(session.requestInFront() == front || session.requestInFront().isEmpty());
                break;
            case SendKey:
                for (int presses = 1 + session.below(2); presses > 0; --presses) {
                    window.press(Qt::Key_Return, Qt::ControlModifier);
                    session.stopTheClock();
                }
                break;
            case SendClicks:
                session.mouse(session.anyOf<QTest::MouseAction>({QTest::MouseClick, QTest::MouseDClick}),
                              session.middleOf(send));
                break;
            default:
                session.clickAcrossAnArrival(session.middleOf(send), *session.anyOf(threads));
            }

            const QStringList sent = session.newDecisions();
            if (!sent.isEmpty()) {
                QVERIFY2(gesture >= SendKey, qPrintable(sent.join('\n')));
                QCOMPARE(sent, {meant});
            }
            decisionCount += sent.size();
            const bool keepsKeyboard = gesture >= Type && session.requestInFront() == front;
            isGivingReason = gesture == Reject || (isGivingReason && keepsKeyboard);
        }
        QVERIFY(decisionCount >= 3);
    }

    void theChatSendsOnlyWhatWasDecided_data() { addSeeds(); }
    void theChatSendsOnlyWhatWasDecided()
    {
        enum Gesture { Click, DoubleClick, TwoClicks, SlowClick, Type, TypeOnAButton, Arrival, Count };
        QFETCH(quint32, seed);
        Session session(seed, 2);
        Window &window = session.window;
        ThreadSession &thread = *session.addThread();
        session.bringRequest(thread);
        QStringList meant;
        qsizetype decisionCount = 0;

        for (int turn = 0; turn < 50; ++turn) {
            if (session.below(3) > 0)
                session.letTimePass<DecisionGuard>();
            // A click that misses its button may have unfolded a row, and so stopped the view.
            window.find<TranscriptView>()->jumpToLatest();
            QCoreApplication::processEvents();
            QTRY_VERIFY(window.find<ApprovalForm>());
            QList<ApprovalForm *> forms = window.widget().findChildren<ApprovalForm *>();
            forms.removeIf([](const ApprovalForm *each) { return !each->isVisible(); });
            const ApprovalForm *form = session.anyOf(forms);
            const QString id = QString::fromStdString(form->question().id);
            const QString verb = session.anyOf<QString>({"Approve", "Reject"});
            const QList<QAbstractButton *> buttons = form->findChildren<QAbstractButton *>();
            QAbstractButton *button = *std::ranges::find(buttons, verb, &QAbstractButton::text);
            const QPoint point = session.middleOf(button);
            const int gesture = session.below(Count);
            if (gesture <= TwoClicks && button->isEnabled())
                meant << (verb == "Approve" ? approval(id) : rejection(id));

            switch (gesture) {
            case TwoClicks:
                session.mouse(QTest::MouseClick, point);
                session.stopTheClock();
                QCoreApplication::processEvents();
                [[fallthrough]];
            case Click:
            case DoubleClick:
                session.mouse(gesture == DoubleClick ? QTest::MouseDClick : QTest::MouseClick, point);
                break;
            case SlowClick:
                session.clickAcrossAnArrival(point, thread);
                break;
            case TypeOnAButton:
                button->setFocus(Qt::TabFocusReason);
                [[fallthrough]];
            case Type:
                session.type(session.anyOf(strayWords));
                window.press(Qt::Key_Return, Qt::ControlModifier);
                break;
            default:
                session.bringRequest(thread);
            }

            for (const QString &sent : session.newDecisions()) {
                QVERIFY2(meant.removeOne(sent), qPrintable(sent));
                ++decisionCount;
            }
        }
        QVERIFY(decisionCount >= 2);
    }
};

SIGHTGLASS_TEST(GesturesTest)
#include "gestures_test.moc"
