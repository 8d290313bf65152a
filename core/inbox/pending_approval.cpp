#include "core/inbox/pending_approval.h"

#include "core/clients/messages.h"
#include "core/json/text.h"
#include "core/transcript/doubtful_calls.h"

#include <algorithm>

namespace sightglass {
namespace {

constexpr size_t mostSteps = 8;
constexpr size_t longestStep = 600;

std::optional<PendingApproval::Step> stepOf(const Row &row)
{
    using Kind = PendingApproval::Step::Kind;
    if (const auto *call = row.as<ToolRow>(); call && call->result)
        return PendingApproval::Step{Kind::Tool, call->name,
                                     abbreviated(call->facts->title.empty()
                                                     ? call->result->read(0, longestStep + 1)
                                                     : call->facts->title,
                                                 longestStep),
                                     row.startedAt};
    if (!row.as<TextRow>() || trimmed(row.text.read()).empty())
        return {};
    return PendingApproval::Step{row.speaker == Speaker::User ? Kind::User : Kind::Agent,
                                 {},
                                 abbreviated(trimmed(row.text.read()), longestStep),
                                 row.startedAt};
}

/// The last few, and the user's last message however far back it lies.
std::vector<PendingApproval::Step> stepsIn(const std::vector<Row> &rows)
{
    std::vector<PendingApproval::Step> steps;
    bool hasUser = false;
    for (auto row = rows.rbegin(); row != rows.rend() && (steps.size() < mostSteps || !hasUser); ++row) {
        const bool isUser = row->speaker == Speaker::User;
        if (const auto step = steps.size() < mostSteps || isUser ? stepOf(*row) : std::nullopt) {
            steps.insert(steps.begin(), *step);
            hasUser = hasUser || isUser;
        }
    }
    return steps;
}

} // namespace

void PendingApproval::setDelivery(DeliveryStage delivery, const std::string &detail)
{
    for (Decision &decision : decisions) {
        decision.delivery = delivery;
        decision.detail = detail;
    }
}

double PendingApproval::deadlineAfter(double now) const
{
    double deadline = 0;
    for (const Question &question : questions) {
        if (question.expiresAt > now && (deadline == 0 || question.expiresAt < deadline))
            deadline = question.expiresAt;
    }
    return deadline;
}

bool PendingApproval::hasExpired(double now) const
{
    return std::ranges::all_of(questions, [now](const Question &each) { return each.hasExpired(now); });
}

void PendingApproval::setQuestions(const std::vector<Question> &next)
{
    if (!std::ranges::equal(questions, next, {}, &Question::id, &Question::id))
        draft.clear();
    questions = next;
}

void PendingApproval::describe(const Summary &summary, const std::vector<Row> &rows)
{
    threadId = summary.threadId;
    runId = summary.run.id;
    setQuestions(summary.questions);
    steps = stepsIn(rows);
    hasDoubtfulCall = sightglass::hasDoubtfulCall(questions, rows);
    if (threadTitle.empty())
        threadTitle = summary.firstMessage;
}

bool PendingApproval::asks(const std::vector<Question> &others) const
{
    return std::ranges::is_permutation(questions, others, [](const Question &one, const Question &other) {
        return one.id == other.id && one.prompt == other.prompt && one.actions == other.actions
            && one.details == other.details;
    });
}

std::vector<Decision> blankDecisionsOn(const PendingApproval &pending)
{
    std::vector<Decision> decisions;
    for (const Question &question : pending.questions) {
        for (size_t part = 0; part < partCountOf(question); ++part) {
            const Question::Action action = question.actions.empty()
                                              ? Question::Action{.arguments = question.details}
                                              : question.actions[part];
            decisions.push_back({.connectionId = pending.connectionId.toStdString(),
                                 .address = pending.scope.connection,
                                 .agent = pending.agentName.toStdString(),
                                 .threadKey = pending.thread,
                                 .threadId = pending.threadId,
                                 .threadTitle = pending.threadTitle,
                                 .runId = pending.runId,
                                 .requestId = question.id,
                                 .tool = action.name,
                                 .prompt = question.prompt.empty() ? action.description : question.prompt,
                                 .asked = action.arguments});
        }
    }
    return decisions;
}

Json responseFor(const Question &question, const Answer &answer)
{
    if (question.kind == Question::Kind::ToolResult)
        return toolMessageOf(answer)["content"];
    const Result<Json> payload = payloadFor(question, answer);
    return payload ? *payload : Json();
}

} // namespace sightglass
