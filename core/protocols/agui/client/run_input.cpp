#include "core/protocols/agui/client/run_input.h"

#include "core/clients/messages.h"
#include "core/format_message.h"
#include "core/protocols/agui/announced_interrupts.h"

#include <algorithm>

namespace sightglass::agui {
namespace {

// Empty members are sent too, since servers from before 1.0 require them.
Json continuationOf(const History &history, const Connection &connection)
{
    const Json &context = connection.settings[appInputKey]["context"];
    return Json::object({{"threadId", history.threadId.empty() ? newId() : history.threadId},
                         {"runId", newId()},
                         {"protocolVersion", "1.0"},
                         {"state", history.state.hasValue() ? history.state : Json::object()},
                         {"messages", history.messages.isArray() ? history.messages : Json::array()},
                         {"tools", declarationsOf(connection)},
                         {"context", context.isArray() ? context : Json::array()},
                         {"forwardedProps", extraInputOf(connection)}});
}

Json newTurnOf(const History &history, const Connection &connection)
{
    Json input = continuationOf(history, connection);
    const Json &ofApp = connection.settings[appInputKey];
    for (const auto &[key, value] : ofApp["state"].members())
        input.edit("state")->set(key, value);
    std::vector<Json> &messages = input.edit("messages")->editItems();
    for (const Json &instruction : ofApp["instructions"].items()) {
        const auto known =
            std::ranges::find(messages, instruction["id"], [](const Json &each) { return each["id"]; });
        if (known == messages.end())
            messages.push_back(instruction);
        else
            *known = instruction;
    }
    return input;
}

// Model providers refuse a history in which anything but other results parts a call from its result.
void addToolResult(std::vector<Json> &messages, const CheckedAnswer &checked)
{
    const auto isTheCall = [&](const Json &call) { return call["id"].is(checked.question.id); };
    // An earlier call may have had the same id.
    const auto caller = std::find_if(messages.rbegin(), messages.rend(), [&](const Json &message) {
        return std::ranges::any_of(message["toolCalls"].items(), isTheCall);
    });
    const auto position =
        std::find_if(caller == messages.rend() ? messages.end() : caller.base(), messages.end(),
                     [](const Json &message) { return !message["role"].is("tool"); });
    messages.insert(position, toolMessageOf(checked.answer));
}

bool isDismissal(const CheckedAnswer &checked)
{
    return checked.answer.kind == Answer::Kind::Dismiss;
}

/// For announced interrupts: a map by interrupt id, or the bare answer where the agent gave no ids.
Result<Json> resumeCommandOf(const std::vector<CheckedAnswer> &answers)
{
    Json byId = Json::object();
    bool hasIds = true;
    bool allAlike = true;
    for (const CheckedAnswer &checked : answers) {
        byId.set(checked.question.id, checked.payload);
        hasIds = hasIds && !checked.question.id.starts_with(mintedIdPrefix);
        allAlike = allAlike && checked.payload == answers.front().payload;
    }
    if (!hasIds && !allAlike)
        return Error{formatMessage(
            QObject::tr("The agent gave its questions no ids, so they can only all get the same answer."))};
    return Json::object({{"resume", hasIds ? byId : answers.front().payload}});
}

} // namespace

Result<Json> inputForMessage(const History &history, const Connection &connection, const UserMessage &message)
{
    const Result<Json> said = userMessageFor(history, message);
    if (!said)
        return said.error();
    Json input = newTurnOf(history, connection);
    input.edit("messages")->append(*said);
    return input;
}

Result<Json> inputForAction(const History &history, const Connection &connection, const Json &payload)
{
    if (holdUpMessages(history.questions))
        return Error{
            formatMessage(QObject::tr("The agent is waiting for an answer, which must come first."))};
    Json input = newTurnOf(history, connection);
    input.edit("forwardedProps")->set("a2uiAction", payload);
    return input;
}

Result<Json> inputForRestart(const History &history, const Connection &connection, const TurnStart &turn,
                             const Json &message)
{
    Json input = continuationOf(history, connection);
    std::vector<Json> &messages = input.edit("messages")->editItems();
    const auto original = std::find_if(messages.rbegin(), messages.rend(),
                                       [&](const Json &each) { return each["id"] == turn.message["id"]; });
    if (turn.action.exists())
        messages.assign(turn.messagesBefore.items().begin(), turn.messagesBefore.items().end());
    else if (original == messages.rend())
        return Error{formatMessage(QObject::tr(
            "The agent has removed this message from the thread, so its turn cannot be run again."))};
    else
        messages.erase(std::prev(original.base()), messages.end());
    if (turn.action.exists() && message == turn.message)
        input.edit("forwardedProps")->set("a2uiAction", turn.action);
    else
        messages.push_back(message);
    input.set("state", turn.state);
    // An agent that keeps threads itself would add this to the attempt that it has, whatever history it is
    // sent.
    input.set("threadId", newId());
    return input;
}

Result<Json> inputForAnswers(const History &history, const Connection &connection,
                             const std::vector<Answer> &answers, double now)
{
    const auto all = checkAnswers(history.questions, answers, now);
    if (!all)
        return all.error();
    Json input = continuationOf(history, connection);
    std::vector<CheckedAnswer> toInterrupts;
    for (const CheckedAnswer &checked : *all) {
        if (checked.question.kind == Question::Kind::ToolResult)
            addToolResult(input.edit("messages")->editItems(), checked);
        else
            toInterrupts.push_back(checked);
    }
    if (toInterrupts.empty())
        return input;

    // A command has no word for a dismissal, and the adapter that wants one also reads resume entries.
    if (!agui::wasAnnounced(toInterrupts.front().question.interrupt)
        || std::ranges::any_of(toInterrupts, isDismissal)) {
        input.set("resume", resumeEntriesOf(toInterrupts));
        return input;
    }
    const Result<Json> command = resumeCommandOf(toInterrupts);
    if (!command)
        return command.error();
    input.edit("forwardedProps")->set("command", *command);
    return input;
}

Result<Json> inputForRetry(const History &history, const Connection &connection, double now)
{
    if (!history.lastInput.isObject())
        return Error{formatMessage(QObject::tr("Nothing has been sent yet."))};
    for (const Json &entry : history.lastInput["resume"].items()) {
        const auto asked = std::ranges::find(history.questions, entry["interruptId"].string(), &Question::id);
        if (asked != history.questions.end() && asked->hasExpired(now) && entry["status"].is("resolved"))
            return Error{formatMessage(
                QObject::tr("The request that this run answered has expired, so it can only be dismissed."))};
    }
    Json input = history.lastInput;
    input.set("runId", newId());
    input.set("tools", declarationsOf(connection));
    return input;
}

} // namespace sightglass::agui
