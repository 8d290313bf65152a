#include "core/approvals/question.h"

#include "core/approvals/convention.h"
#include "core/events/extension_events.h"
#include "core/json/text.h"

#include <QDateTime>
#include <QTimeZone>

#include <algorithm>

namespace sightglass {

const Convention &conventionOf(const Json &interrupt)
{
    if (extension::hasMark(interrupt["metadata"], extension::Mark::WantsResult))
        return freeForm;
    for (const Convention *convention : {&atBreakpoint, &namedOptions, &batchedReview, &singleReview,
                                         &agentInbox, &approvedFlag, &yesOrNo}) {
        if (convention->matches(interrupt))
            return *convention;
    }
    return freeForm;
}

const Json &pausedValueOf(const Json &interrupt)
{
    for (const Json::Member &vendor : interrupt["metadata"].members()) {
        if (vendor.value["raw"].exists())
            return vendor.value["raw"];
    }
    return interrupt["metadata"]["raw"];
}

Json typedValueOf(const Answer &answer)
{
    const Json parsed = Json::parseOrAbsent(answer.text);
    return parsed.exists() ? parsed : Json(answer.text);
}

Answer plainAnswerOf(const Choice &choice)
{
    if (choice.kind == Choice::Kind::Respond)
        return {.text = choice.value.toText()};
    return {.kind = choice.kind == Choice::Kind::Reject ? Answer::Kind::Reject : Answer::Kind::Approve,
            .text = choice.reason};
}

JsonSchema textSchema()
{
    return JsonSchema(Json::object({{"type", "string"}}));
}

Question resultQuestion(const std::string &callId, bool isOptional)
{
    return {.kind = Question::Kind::ToolResult,
            .id = callId,
            .prompt = isOptional ? "This tool may still be working. Give its last result, or write a message "
                                   "to go on without one."
                                 : "",
            .canApprove = false,
            .isOptional = isOptional};
}

bool holdUpMessages(const std::vector<Question> &questions)
{
    return !std::ranges::all_of(questions, &Question::isOptional);
}

Question questionOf(const Json &interrupt)
{
    if (extension::hasMark(interrupt["metadata"], extension::Mark::WantsResult)) {
        Question question = resultQuestion(interrupt["id"].string());
        question.interrupt = interrupt;
        return question;
    }
    Question question{
        .id = interrupt["id"].string(), .prompt = interrupt["message"].string(), .interrupt = interrupt};
    question.isWithinRun = interrupt["metadata"]["sightglass"]["withinRun"].isTrue();
    QDateTime expiry =
        QDateTime::fromString(QString::fromStdString(interrupt["expiresAt"].string()), Qt::ISODateWithMs);
    if (expiry.isValid()) {
        // Without an offset the result would depend on where the recording is opened.
        if (expiry.timeSpec() == Qt::LocalTime)
            expiry.setTimeZone(QTimeZone::utc());
        question.expiresAt = std::max(1.0, static_cast<double>(expiry.toMSecsSinceEpoch()));
    }
    conventionOf(interrupt).describe(question);
    return question;
}

Result<Json> payloadFor(const Question &question, const Answer &answer)
{
    if (answer.kind == Answer::Kind::Dismiss)
        return Json();
    const bool isAtBreakpoint = question.kind == Question::Kind::Breakpoint;
    const bool goesOn = answer.kind == Answer::Kind::Continue || answer.kind == Answer::Kind::Step;
    if (goesOn && !isAtBreakpoint)
        return Error{"The agent is not at a breakpoint. It has asked something, and needs an answer."};
    if (isAtBreakpoint && !goesOn && answer.kind != Answer::Kind::Respond)
        return Error{"The agent is at a breakpoint, where the answer is continue or step."};
    if (answer.kind == Answer::Kind::Approve && !question.canApprove)
        return Error{"This request cannot be approved as it is. Type an answer instead."};
    if (answer.kind == Answer::Kind::Reject && !question.canReject)
        return Error{"The agent does not allow this request to be rejected."};
    if (question.kind == Question::Kind::ToolResult)
        return Json(answer.text);
    if (answer.kind == Answer::Kind::Respond && trimmed(answer.text).empty())
        return Error{"The answer is empty."};
    return conventionOf(question.interrupt).payload(question, answer);
}

Answer::Kind verdictOf(const Question &question, const Json &payload)
{
    return payload.exists() ? conventionOf(question.interrupt).verdict(payload) : Answer::Kind::Dismiss;
}

} // namespace sightglass
