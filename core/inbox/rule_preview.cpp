#include "core/inbox/rule_preview.h"

#include "core/inbox/approval_service.h"
#include "core/inbox/tables.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"

namespace sightglass {
namespace {

// An answer that is being saved waits behind a preview.
constexpr size_t mostEntriesPreviewed = 1000;
constexpr size_t mostBytesPreviewed = 1 << 20;

/// The log has the name that the window shows, which is the connection's for its usual agent.
std::string agentOf(const Decision &decision, const QList<Connection> &connections)
{
    const auto connection =
        std::ranges::find(connections, QString::fromStdString(decision.connectionId), &Connection::id);
    const bool isUsual = connection != connections.end() && connection->name.toStdString() == decision.agent;
    return isUsual ? connection->agent.toStdString() : decision.agent;
}

void addIfMatching(RulePreview &preview, const ApprovalRule &rule, const RuleContext &context,
                   RulePreview::Call call)
{
    ++(call.isWaiting ? preview.waitingCount : preview.pastCount);
    call.match = matchOf(rule, context, call.action);
    // The log does not say whose run it was.
    if (call.isWaiting && !context.isOwnRun && !rule.coversOtherClients)
        call.match = std::min(call.match, Match::Doubtful);
    if (call.match != Match::No)
        preview.calls.push_back(std::move(call));
}

} // namespace

void previewRule(const ApprovalService &approvals, const ApprovalRule &rule, QObject *context,
                 const std::function<void(Result<RulePreview>)> &take)
{
    std::vector<std::pair<RuleContext, RulePreview::Call>> waiting;
    for (const auto &[id, pending] : approvals.queue().all()) {
        for (const Question &question : pending.questions) {
            if (!pending.isWaiting() || question.kind == Question::Kind::ToolResult)
                continue;
            for (const Question::Action &action : question.actions)
                waiting.push_back(
                    {pending.ruleContext(0),
                     {.action = action, .threadTitle = pending.threadTitle, .isWaiting = true}});
        }
    }
    const auto preview = std::make_shared<RulePreview>();
    const auto statements = [preview, rule, waiting,
                             connections = approvals.workspace().connections().all()](Database &database) {
        for (const auto &[origin, call] : waiting)
            addIfMatching(*preview, rule, origin, call);
        size_t entries = 0;
        size_t bytes = 0;
        readDecisions(database, {}, INT64_MAX, [&](const Decision &decision) {
            // What was not sent is asked again, and would count twice.
            if (!decision.tool.empty() && decision.asked.exists()
                && decision.delivery != DeliveryStage::NotSent) {
                addIfMatching(*preview, rule,
                              {{decision.address, agentOf(decision, connections)}, decision.threadId},
                              {.action = {decision.tool, decision.asked},
                               .threadTitle = decision.threadTitle,
                               .choice = decision.choice});
            }
            bytes += decision.asked.weight();
            return ++entries < mostEntriesPreviewed && bytes < mostBytesPreviewed;
        });
    };
    approvals.workspace().store().read(statements, context, [preview, take](const Result<> &read) {
        read ? take(std::move(*preview)) : take(read.error());
    });
}

} // namespace sightglass
