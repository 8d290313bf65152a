// Usage: desk_victim DATA_DIRECTORY URL STAGE
// Says something to an agent and approves its request. It dies, with no chance to tidy up, once the store
// holds that stage of the delivery; "none" is before the decision.
#include "core/inbox/approval_service.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"

#include <QCoreApplication>

using namespace sightglass;

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const std::string stage = arguments.at(3).toStdString();
    Workspace workspace(arguments.at(1));
    ApprovalService approvals(workspace);
    const auto die = [&] { workspace.store().commit(&approvals, [] { std::_Exit(1); }); };

    QObject::connect(&approvals, &ApprovalService::asked, &approvals, [&](ApprovalId id) {
        if (stage == "none")
            die();
        else
            std::ignore = approvals.decide(id, {{"a", Answer::Kind::Approve}});
    });
    QObject::connect(&approvals.queue(), &ApprovalQueue::decisionChanged, &approvals,
                     [&](const Decision &decision) {
                         if (nameOf(decision.delivery) == stage)
                             die();
                     });
    ThreadSession *thread =
        workspace.newThread(workspace.connections().save({.name = "ops", .url = arguments.at(2)}));
    return thread->send({"Go"}) ? QCoreApplication::exec() : 2;
}
