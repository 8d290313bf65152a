#include "core/inbox/attempt.h"

#include "core/clients/entered_secrets.h"
#include "core/journal/clock.h"
#include "core/links/http_link.h"
#include "core/platform/account.h"

namespace sightglass {
namespace {

void maskCredentials(Decision &decision, const Question &question, const Answer &answer)
{
    KnownSecrets secrets;
    for (Secret &secret : secretsIn(question, answer)) {
        secret.standIn = randomStandIn();
        secrets.add(std::move(secret));
    }
    const Json said =
        secrets.masked(Json::object({{"value", decision.choice->value}, {"response", decision.response}}));
    decision.choice->value = said["value"];
    decision.response = said["response"];
}

} // namespace

void beginAttempt(PendingApproval &pending, const std::vector<Answer> &answers,
                  std::span<const ApprovalRule> rules, const std::vector<std::string> &decidedBy)
{
    const std::vector<Denial> overruled =
        denialsAgainst(answers, pending.questions, pending.ruleContext(currentTime()), rules);
    pending.answers = answers;
    pending.held.clear();
    pending.draft.clear();
    pending.answeringRun = pending.runBeforeAnswer = 0;
    pending.decisions = blankDecisionsOn(pending);
    size_t index = 0;
    for (const Question &question : pending.questions) {
        const Answer &answer = *std::ranges::find(answers, question.id, &Answer::questionId);
        const std::vector<Choice> choices = choicesIn(question, answer);
        for (size_t part = 0; part < partCountOf(question); ++part, ++index) {
            Decision &decision = pending.decisions[index];
            decision.at = int64_t(currentTime());
            decision.person = decidedBy.empty() ? accountName() : "";
            decision.rule = decidedBy.empty() ? "" : decidedBy[index];
            for (const Denial &denial : overruled) {
                if (denial.questionId == question.id && denial.part == part)
                    decision.overruledRule = denial.rule;
            }
            decision.choice = part < choices.size() ? choices[part] : Choice{Choice::Kind::Dismiss};
            decision.response = responseFor(question, answer);
            maskCredentials(decision, question, answer);
        }
    }
    pending.setDelivery(DeliveryStage::Saved);
}

std::vector<Denial> standingDenials(const PendingApproval &pending, const std::vector<Answer> &answers,
                                    std::span<const ApprovalRule> rules)
{
    std::vector<Denial> denials =
        denialsAgainst(answers, pending.questions, pending.ruleContext(currentTime()), rules);
    std::erase_if(denials,
                  [&](const Denial &denial) { return std::ranges::count(pending.overruled, denial) > 0; });
    return denials;
}

QString warningAbout(const PendingApproval &pending)
{
    const QString detail =
        pending.decisions.empty() ? "" : QString::fromStdString(pending.decisions.front().detail);
    switch (pending.delivery()) {
    case DeliveryStage::NotSent:
        return QObject::tr("Not sent. %1").arg(detail);
    case DeliveryStage::Unknown:
        return QObject::tr("Sent, result unknown. %1 The agent may have acted on it, so find out before you "
                           "send it again.")
            .arg(detail);
    case DeliveryStage::Failed:
        return QObject::tr("Sent, and the run then failed, perhaps after acting on it. %1").arg(detail);
    default:
        return {};
    }
}

} // namespace sightglass
