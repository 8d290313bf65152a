// Usage: bench_approvals DATA_DIRECTORY
// Prints how long the Approvals view takes to open and to filter, each up to the end of the paint that
// shows the result. An empty directory is first given 5,000 waiting requests and 100,000 decisions.
#include "core/inbox/approval_service.h"
#include "core/inbox/attempt.h"
#include "core/inbox/tables.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"
#include "ui/approvals/approvals_view.h"
#include "ui/approvals/card_list.h"
#include "ui/theme/style.h"

#include <QElapsedTimer>
#include <QFile>
#include <QLineEdit>

#include <iostream>

using namespace sightglass;

namespace {

constexpr int waitingCount = 5000;
constexpr int decisionCount = 100'000;

PendingApproval pauseNumber(int number)
{
    const std::string order = std::to_string(1'000'000 + number);
    const Json arguments = Json::object({{"charge", "ch_" + order},
                                         {"amount", number % 500},
                                         {"reason", "The order was charged twice."},
                                         {"notify", true}});
    const Json request = Json::object(
        {{"name", "issue_refund"}, {"args", arguments}, {"description", "A refund needs approval."}});
    const Json raw = Json::object({{"actionRequests", Json::array({request})}});
    return {
        .id = number,
        .connectionId = "billing",
        .agentName = "billing-agent",
        .scope = {"http://localhost:2024", "billing"},
        .threadId = "0194f6c2-7a1e-7c30-9d55-00000" + order,
        .threadTitle = "Refund order " + order,
        .runId = "0194f6c2-7a1e-7c30-9d55-10000" + order,
        .questions = {questionOf(Json::object({{"id", order}, {"metadata", Json::object({{"raw", raw}})}}))},
        .steps = {{.text = "Order " + order + " seems to have been billed twice. Can you sort it out?"}}};
}

void fill(Database &database)
{
    for (int number = 1; number <= decisionCount; ++number) {
        PendingApproval pending = pauseNumber(number);
        if (number <= waitingCount)
            writeApproval(database, pending);
        beginAttempt(pending, {{pending.questions.front().id, Answer::Kind::Approve}}, {});
        pending.setDelivery(DeliveryStage::Done);
        pending.decisions.front().id = number;
        writeDecision(database, pending.decisions.front());
    }
}

double millisecondsFor(const std::function<void()> &act, const std::function<bool()> &isDone)
{
    QElapsedTimer timer;
    timer.start();
    act();
    while (!isDone())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::sendPostedEvents();
    for (QWidget *window : QApplication::topLevelWidgets())
        window->repaint();
    return double(timer.nsecsElapsed()) / 1e6;
}

} // namespace

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setStyle(new Style);
    setTheme(Theme());
    const QString directory = QApplication::arguments().at(1);
    if (!QFile::exists(directory + '/' + Store::fileName))
        Store(directory).write(fill);

    Workspace workspace(directory);
    ApprovalService approvals(workspace);
    QWidget window;
    auto *job = new ApprovalsView(approvals);
    window.setLayout(column({}, {job}));
    job->hide();
    window.resize(1440, 830);
    window.show();
    Json figures;
    figures.set("loadMs", millisecondsFor([] {}, [&] { return !approvals.queue().all().empty(); }));

    const auto lists = [job](int count) {
        return [job, count] { return job->findChild<CardList *>()->cards().rowCount() == count; };
    };
    figures.set("openQueueMs", millisecondsFor([job] { job->show(); }, lists(waitingCount)));
    const QList<QLineEdit *> fields = job->findChildren<QLineEdit *>();
    QLineEdit *filter = *std::ranges::find(fields, "Filter", &QWidget::accessibleName);
    // Only the oldest entry has this, so all of them are searched.
    const auto search = [filter] { filter->setText("ch_1000001"); };
    figures.set("filterQueueMs", millisecondsFor(search, lists(1)));
    filter->clear();
    figures.set("openLogMs",
                millisecondsFor([job] { job->showSection(Section::Answered); }, [&] { return !lists(0)(); }));
    figures.set("filterLogMs", millisecondsFor(search, lists(1)));
    std::cout << figures.serialize() << '\n';
}
