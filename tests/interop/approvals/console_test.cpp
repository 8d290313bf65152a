#include "core/inbox/approval_service.h"
#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/approvals/card_list.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QPlainTextEdit>
#include <QUuid>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 60'000;

Connection connectionTo(const QString &graph, const QString &protocol)
{
    if (protocol == "ag-ui")
        return {.name = graph, .url = aguiUrl(graph)};
    return {.name = graph, .url = langGraphUrl(), .protocol = protocol, .agent = graph};
}

/// As another client would.
void post(const QString &path, const QString &body)
{
    QNetworkAccessManager network;
    QNetworkRequest request(langGraphUrl() + path);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    const QNetworkReply *reply = network.post(request, QString(body).replace('\'', '"').toUtf8());
    QTRY_VERIFY_WITH_TIMEOUT(reply->isFinished(), patience);
    QCOMPARE(reply->error(), QNetworkReply::NoError);
}

/// The result of each decision as it last stood.
class Results : public QObject
{
public:
    explicit Results(Window &window)
    {
        connect(&window.widget().approvals().queue(), &ApprovalQueue::decisionChanged, this,
                [this](const Decision &decision) {
                    if (threadId.empty() || decision.threadId == threadId)
                        m_names[decision.id] = QString::fromUtf8(nameOf(decision.delivery));
                });
    }

    QString text() const { return m_names.values().join(' '); }

    std::string threadId; ///< Empty for all.

private:
    QMap<qint64, QString> m_names;
};

} // namespace

class ConsoleTest : public QObject
{
    Q_OBJECT

private slots:
    void correctsOneCallAndRefusesAnother_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("protocol");
        for (const char *graph : {"approve", "approve_per_call", "approve_snake", "inbox"}) {
            for (const char *protocol : {"langgraph-v3", "langgraph-runs", "ag-ui"})
                QTest::addRow("%s on %s", graph, protocol) << graph << protocol;
        }
    }

    void correctsOneCallAndRefusesAnother()
    {
        QFETCH(QString, graph);
        QFETCH(QString, protocol);
        Window window;
        const Results results(window);
        window.connectTo(connectionTo(graph, protocol));
        window.enter("Email Ada and delete the draft");
        window.waitUntilIdle();
        window.press(Qt::Key_2, Qt::ControlModifier);
        QCOMPARE(window.find<CardList>()->cards().rowCount(), 1);
        window.click("Reject all");
        for (QLineEdit *field : window.widget().findChildren<QLineEdit *>()) {
            if (field->accessibleName() == "Reason")
                field->setText("Keep the draft");
        }
        const QList<QLineEdit *> fields = window.widget().findChildren<QLineEdit *>();
        QLineEdit *to = *std::ranges::find(fields, "to", &QWidget::accessibleName);
        const QWidget *card = to;
        while (!card->inherits("sightglass::RequestCard"))
            card = card->parentWidget();
        for (QAbstractButton *button : card->findChildren<QAbstractButton *>()) {
            if (button->text() == "Edit")
                button->click();
        }
        to->setText("grace@example.com");
        window.click("Send 2 answers");
        QTRY_COMPARE_WITH_TIMEOUT(results.text(), "done done", patience);

        window.waitUntilIdle();
        std::string outcomes;
        for (const Row &row : window.workspace().threads().first()->rows())
            outcomes += row.as<ToolRow>() ? row.as<ToolRow>()->result.value_or("").read() : "";
        // The batched middleware goes back to the model, and runs no call, once any is rejected.
        QVERIFY2(graph == "approve" || outcomes.find("grace@example.com") != std::string::npos,
                 outcomes.c_str());
        QVERIFY2(outcomes.find("Keep the draft") != std::string::npos, outcomes.c_str());
    }

    void answersParallelQuestionsTogether_data()
    {
        QTest::addColumn<QString>("protocol");
        for (const char *protocol : {"langgraph-v3", "langgraph-runs", "ag-ui"})
            QTest::newRow(protocol) << protocol;
    }

    void answersParallelQuestionsTogether()
    {
        QFETCH(QString, protocol);
        Window window;
        const Results results(window);
        window.connectTo(connectionTo("ask_parallel", protocol));
        window.enter("Sign");
        window.waitUntilIdle();
        window.press(Qt::Key_2, Qt::ControlModifier);
        int number = 0;
        for (QPlainTextEdit *box : window.widget().findChildren<QPlainTextEdit *>()) {
            if (box->accessibleName() == "Answer" && box->isVisible())
                box->setPlainText(QString("signature %1").arg(++number));
        }
        window.click("Send 2 answers");
        QTRY_COMPARE_WITH_TIMEOUT(results.text(), "done done", patience);
        window.press(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(window.transcript().contains(QRegularExpression("Sign-offs.*signature.*signature")));
    }

    void sharesAQueueWithOtherClients_data()
    {
        QTest::addColumn<bool>("isAnsweredHere");
        QTest::newRow("answered here") << true;
        QTest::newRow("answered by the other") << false;
    }

    void sharesAQueueWithOtherClients()
    {
        using namespace std::chrono_literals;
        QFETCH(bool, isAnsweredHere);
        const QString id = QUuid::createUuid().toString(QUuid::WithoutBraces);
        post("/threads", "{'thread_id':'" + id + "'}");
        post("/threads/" + id + "/commands",
             "{'id':1,'method':'run.start','params':{'assistant_id':'approve','input':{'messages':[{'role':'"
             "user','content':'Email Ada'}]}}}");

        Window window;
        Results results(window);
        results.threadId = id.toStdString();
        ApprovalService &approvals = window.widget().approvals();
        window.workspace().connections().save(connectionTo("chat", "langgraph"));
        approvals.startWatching({100ms, 200ms, 200ms});
        const auto pending = [&] {
            return approvals.queue().ofServerThread(addressOf(langGraphUrl()), id.toStdString());
        };
        QTRY_VERIFY_WITH_TIMEOUT(pending(), patience);
        window.widget().showApproval(pending()->id);
        QVERIFY(window.shows("started by another client"));
        if (isAnsweredHere)
            window.click("Approve");
        else
            post("/threads/" + id + "/runs/wait",
                 "{'assistant_id':'approve','command':{'resume':{'decisions':[{'type':'approve'}]}}}");
        QTRY_COMPARE_WITH_TIMEOUT(results.text(), isAnsweredHere ? "done" : "elsewhere", patience);
        QTRY_VERIFY(!pending());
    }

    void continuesAnotherClientsBreakpointByHandAlone()
    {
        using namespace std::chrono_literals;
        Window window;
        ApprovalService &approvals = window.widget().approvals();
        approvals.setRules(
            {{.connection = "*", .agent = "*", .tool = "*", .arguments = "*", .coversOtherClients = true}});
        const QString id = QUuid::createUuid().toString(QUuid::WithoutBraces);
        post("/threads", "{'thread_id':'" + id + "'}");
        post("/threads/" + id + "/runs/wait", "{'assistant_id':'tools','interrupt_before':['tools'],'input':{"
                                              "'messages':[{'role':'user','content':'Weather in Oslo?'}]}}");

        Results results(window);
        results.threadId = id.toStdString();
        window.workspace().connections().save(connectionTo("chat", "langgraph"));
        approvals.startWatching({100ms, 200ms, 200ms});
        const auto count = [&] {
            return std::ranges::count_if(approvals.queue().all(), [&](const auto &entry) {
                return entry.second.threadId == results.threadId;
            });
        };
        QTRY_COMPARE_WITH_TIMEOUT(count(), 1, patience);
        window.widget().showApproval(
            approvals.queue().ofServerThread(addressOf(langGraphUrl()), results.threadId)->id);
        QVERIFY(window.shows("Paused at a breakpoint before tools."));
        QCOMPARE(results.text(), "");
        window.click("Continue");
        QTRY_COMPARE_WITH_TIMEOUT(results.text(), "done", patience);
        QTRY_COMPARE(count(), 0);
    }
};

SIGHTGLASS_TEST(ConsoleTest)
#include "console_test.moc"
