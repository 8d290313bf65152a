#pragma once

#include "core/approvals/decision.h"
#include "core/approvals/rule.h"
#include "core/store/thread_record.h"

namespace sightglass {

struct Row;
struct Summary;

using ApprovalId = int64_t;
/// A choice for each part of a pause, in order, where one has been made.
using Draft = std::vector<std::optional<Choice>>;

/// The requests that one run has stopped on, which are answered together, or one that it waits for. It holds
/// all that is needed to decide them without opening the thread.
struct PendingApproval {
    /// Something that happened on the way here.
    struct Step {
        enum class Kind { User, Agent, Tool };

        Kind kind = Kind::User;
        std::string tool;
        std::string text;
        double at = 0;
    };

    ApprovalId id = 0;
    QString connectionId;
    QString agentName; ///< What the window calls it.
    RuleScope scope;
    ThreadKey thread = 0; ///< 0 for a thread that only its server has.
    std::string threadId;
    std::string threadTitle;
    std::string runId;
    size_t runNumber = 0; ///< 0 until the thread's journal has the pause.
    double askedAt = 0;
    std::vector<Question> questions;
    std::vector<Step> steps;
    bool isOwnRun = false; ///< The work that paused was started here.
    bool hasDoubtfulCall = false;
    std::string ruleNote; ///< Why rules that match have not decided it.
    /// False once the thread has stopped asking, when it is only kept for the sake of Retry.
    bool isOpen = true;
    std::vector<Answer> held; ///< Given in the chat, and waiting for the rest. Not stored.
    std::vector<Denial> overruled; ///< Not stored.
    Draft draft; ///< What has been chosen and typed in the queue since the last attempt.

    // The last attempt to answer.
    std::vector<Answer> answers;
    std::vector<Decision> decisions;
    size_t runBeforeAnswer = 0;
    size_t answeringRun = 0; ///< 0 until that run has been seen.

    DeliveryStage delivery() const
    {
        return decisions.empty() ? DeliveryStage::None : decisions.front().delivery;
    }
    void setDelivery(DeliveryStage delivery, const std::string &detail = {});
    bool isWithinRun() const { return !questions.empty() && questions.front().isWithinRun; }
    /// Whether a person could answer it now.
    bool isWaiting() const { return isOpen && !isUnderWay(delivery()); }
    /// When the next of its requests expires; 0 if none will.
    double deadlineAfter(double now) const;
    /// All of its requests have.
    bool hasExpired(double now) const;
    RuleContext ruleContext(double now) const { return {scope, threadId, isOwnRun, askedAt, now}; }

    /// The draft stays only if they come in the same order.
    void setQuestions(const std::vector<Question> &next);
    /// Takes the questions, and what led to them, from a thread that is paused.
    void describe(const Summary &summary, const std::vector<Row> &rows);
    /// Whether a person would see the same requests in `others`.
    bool asks(const std::vector<Question> &others) const;
};

/// An entry for each part of each question, as yet without an id, an author or a choice.
std::vector<Decision> blankDecisionsOn(const PendingApproval &pending);
/// What the agent gets for an answer that is fit to be sent; absent for a dismissal.
Json responseFor(const Question &question, const Answer &answer);

Json toJson(const PendingApproval &pending);
PendingApproval pendingApprovalFrom(const Json &json);

} // namespace sightglass
