#include "core/protocols/aisdk/client/chat_request.h"

#include "core/clients/messages.h"
#include "core/format_message.h"
#include "core/protocols/aisdk/ui_message.h"

#include <algorithm>

namespace sightglass::aisdk {
namespace {

constexpr std::string_view submit = "submit-message";
constexpr std::string_view regenerate = "regenerate-message";

/// `which` is a member of the native history. A thread that began as a guess has none until it has an answer.
std::vector<Json> messagesOf(const History &history, std::string_view which = "messages")
{
    Json messages = history.native.exists() ? history.native[which]
                                            : uiMessagesIn(Json::object({{"messages", history.messages}}));
    return std::move(messages.editItems());
}

Json bodyOf(const History &history, std::vector<Json> messages, std::string_view trigger,
            const Json &messageId = {})
{
    return Json::object({{"id", history.threadId.empty() ? newId() : history.threadId},
                         {"messages", Json::array(std::move(messages))},
                         {"trigger", trigger},
                         {"messageId", messageId}});
}

Json continuationOf(const History &history, std::vector<Json> messages)
{
    const Json id = messages.back()["id"];
    return bodyOf(history, std::move(messages), submit, id);
}

bool isUnfinished(const Json &part)
{
    return isToolPart(part) && (!hasOutcome(part) || part["preliminary"].isTrue());
}

void giveUp(Json &part)
{
    // Nothing can have run without a yes.
    if (part["approval"].exists() && !part["approval"]["approved"].isTrue()) {
        part.edit("approval")->set("approved", false);
        return part.set("state", state::denied);
    }
    part.take("output");
    part.take("preliminary");
    part.set("state", state::failed);
    part.set("errorText", "The run ended before this tool gave its result.");
}

/// A route fails on a history with a call that has no outcome, as a run leaves one when it is stopped.
void settleCalls(Json &message)
{
    if (std::ranges::none_of(message["parts"].items(), isUnfinished))
        return;
    std::vector<Json> &parts = message.edit("parts")->editItems();
    std::erase_if(parts,
                  [](const Json &part) { return isToolPart(part) && part["state"].is(state::streaming); });
    for (Json &part : parts) {
        if (isUnfinished(part))
            giveUp(part);
    }
}

std::vector<Json> settled(std::vector<Json> messages)
{
    std::ranges::for_each(messages, settleCalls);
    std::erase_if(messages, [](const Json &message) { return message["parts"].size() == 0; });
    return messages;
}

Json withResult(Json part, const Answer &answer)
{
    const Json error = toolMessageOf(answer)["error"];
    const Json typed = Json::parseOrAbsent(answer.text);
    part.set("state", error.exists() ? state::failed : state::returned);
    part.set(error.exists() ? "errorText" : "output", error.exists()   ? error
                                                      : typed.exists() ? typed
                                                                       : answer.text);
    return part;
}

/// A dismissal has no payload, and counts as a no.
Json withDecision(Json part, const Json &payload)
{
    part.set("state", state::answered);
    part.edit("approval")->set("approved", payload["approved"].isTrue());
    part.edit("approval")->set("reason", Json::unlessEmpty(payload["reason"].string()));
    if (payload["approved"].isTrue() && payload["editedArgs"].exists())
        part.set("input", payload["editedArgs"]);
    return part;
}

} // namespace

Result<Json> bodyForMessage(const History &history, const UserMessage &message)
{
    const Result<Json> said = userMessageFor(history, message);
    if (!said)
        return said.error();
    std::vector<Json> messages = settled(messagesOf(history));
    messages.push_back(uiMessageOf(*said));
    return bodyOf(history, std::move(messages), submit);
}

Result<Json> bodyForAnswers(const History &history, const std::vector<Answer> &answers, double now)
{
    const auto all = checkAnswers(history.questions, answers, now);
    if (!all)
        return all.error();
    std::vector<Json> messages = messagesOf(history);
    const Json asked = messages.empty() ? Json() : messages.back()["parts"];
    messages = settled(std::move(messages));
    for (const auto &[question, answer, payload] : *all) {
        const std::string &callId = question.interrupt["toolCallId"].string();
        const std::optional<size_t> position = positionOfCall(asked, callId);
        const bool isResult = question.kind == Question::Kind::ToolResult;
        if (!position || !asked.at(*position)["state"].is(isResult ? state::called : state::asked))
            return Error{
                formatMessage(QObject::tr("The call that this answers is no longer in the history."))};
        Json &parts = *messages.back().edit("parts");
        parts.exchange(positionOfCall(parts, callId).value_or(0),
                       isResult ? withResult(asked.at(*position), answer)
                                : withDecision(asked.at(*position), payload));
    }
    return continuationOf(history, std::move(messages));
}

Result<Json> bodyForRetry(const History &history)
{
    std::vector<Json> sent = messagesOf(history, "sent");
    if (sent.empty())
        return Error{formatMessage(QObject::tr("Nothing has been sent yet."))};
    if (!sent.back()["role"].is("assistant"))
        return bodyOf(history, std::move(sent), history.lastRun.hasStarted ? regenerate : submit);
    if (!history.lastRun.hasStarted)
        return continuationOf(history, std::move(sent));
    if (!history.questions.empty())
        return Error{formatMessage(QObject::tr("The agent is waiting for an answer."))};

    // The answers have been acted on, and would be again. So it goes on from the last outcome.
    std::vector<Json> messages = settled(messagesOf(history));
    std::vector<Json> &parts = messages.back().edit("parts")->editItems();
    if (const auto last = std::find_if(parts.rbegin(), parts.rend(), isToolPart); last != parts.rend())
        parts.erase(last.base(), parts.end());
    return continuationOf(history, std::move(messages));
}

Result<Json> bodyForRestart(const History &history, const TurnStart &turn, const Json &message)
{
    if (turn.uneditedState.exists())
        return Error{formatMessage(QObject::tr("Nothing was sent: this protocol has no state to change."))};
    std::vector<Json> messages = messagesOf(history);
    const Json &id = turn.message["id"];
    const auto original = std::ranges::find_if(messages, [&](const Json &each) { return each["id"] == id; });
    if (original == messages.end())
        return Error{formatMessage(
            QObject::tr("This message was added in the middle of an answer, so it cannot be run again."))};
    const bool isEdited = message != turn.message;
    if (isEdited)
        original->set("parts", uiMessageOf(message)["parts"]);
    messages.erase(std::next(original), messages.end());
    return bodyOf(history, settled(std::move(messages)), isEdited ? submit : regenerate, id);
}

} // namespace sightglass::aisdk
