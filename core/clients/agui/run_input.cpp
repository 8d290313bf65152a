#include "core/clients/agui/run_input.h"

#include "core/clients/checked_answer.h"

#include <QUuid>

#include <algorithm>

namespace sightglass::agui {
namespace {

// The LangGraph adapter fails a run whose thread id is anything but a UUID.
std::string newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
}

Json declarationsOf(const QList<ClientTool> &tools)
{
    // Servers from before 1.0, and model providers, require a schema even for a tool with no arguments.
    const Json noArguments = Json::object({{"type", "object"}, {"properties", Json::object()}});
    Json declarations = Json::array();
    for (const ClientTool &tool : tools) {
        declarations.append(
            Json::object({{"name", tool.name.toStdString()},
                          {"description", tool.description.toStdString()},
                          {"parameters", tool.parameters.hasValue() ? tool.parameters : noArguments}}));
    }
    return declarations;
}

// Empty members are sent too, for the same servers.
Json continuationOf(const History &history, const QList<ClientTool> &tools)
{
    return Json::object({{"threadId", history.threadId.empty() ? newId() : history.threadId},
                         {"runId", newId()},
                         {"protocolVersion", "1.0"},
                         {"state", history.state.hasValue() ? history.state : Json::object()},
                         {"messages", history.messages.isArray() ? history.messages : Json::array()},
                         {"tools", declarationsOf(tools)},
                         {"context", Json::array()},
                         {"forwardedProps", Json::object()}});
}

Json partOf(const Attachment &attachment)
{
    const QString family = attachment.mimeType.section(u'/', 0, 0);
    const bool hasOwnType = family == u"image" || family == u"audio" || family == u"video";
    const Json source = Json::object({{"type", "data"},
                                      {"value", attachment.bytes.toBase64().toStdString()},
                                      {"mimeType", attachment.mimeType.toStdString()}});
    return Json::object({{"type", hasOwnType ? family.toStdString() : "document"},
                         {"source", source},
                         {"metadata", Json::object({{"filename", attachment.fileName.toStdString()}})}});
}

Json contentOf(const UserMessage &message)
{
    if (message.attachments.isEmpty())
        return message.text.toStdString();
    Json parts = Json::array();
    if (!message.text.trimmed().isEmpty())
        parts.append(Json::object({{"type", "text"}, {"text", message.text.toStdString()}}));
    for (const Attachment &attachment : message.attachments)
        parts.append(partOf(attachment));
    return parts;
}

Json toolMessageOf(const Answer &answer)
{
    const bool failed = answer.kind == Answer::Kind::Reject || answer.kind == Answer::Kind::Dismiss;
    // A result is text already, so one that was typed as a JSON string loses its quotation marks.
    const Json typed = Json::parseOrAbsent(answer.text);
    std::string content = typed.isString() ? typed.string() : answer.text;
    if (failed && content.empty())
        content = "The user declined to run this tool.";
    return Json::object({{"id", newId()},
                         {"role", "tool"},
                         {"toolCallId", answer.questionId},
                         {"content", content},
                         {"error", failed ? Json(content) : Json()}});
}

// Model providers refuse a history in which anything but other results parts a call from its result.
void addToolResult(std::vector<Json> &messages, const CheckedAnswer &checked)
{
    const auto isTheCall = [&](const Json &call) { return call["id"].is(checked.question.id); };
    auto position = std::ranges::find_if(messages, [&](const Json &message) {
        return std::ranges::any_of(message["toolCalls"].items(), isTheCall);
    });
    if (position != messages.end())
        position = std::find_if(position + 1, messages.end(),
                                [](const Json &message) { return !message["role"].is("tool"); });
    messages.insert(position, toolMessageOf(checked.answer));
}

bool isDismissal(const CheckedAnswer &checked)
{
    return checked.answer.kind == Answer::Kind::Dismiss;
}

Json resumeEntriesOf(const std::vector<CheckedAnswer> &answers)
{
    Json entries = Json::array();
    for (const CheckedAnswer &checked : answers) {
        entries.append(Json::object({{"interruptId", checked.question.id},
                                     {"status", isDismissal(checked) ? "cancelled" : "resolved"},
                                     {"payload", checked.payload}}));
    }
    return entries;
}

/// The older convention: a map by interrupt id, or the bare answer where the agent gave no ids.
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
        return Error{"The agent gave its questions no ids, so they can only all get the same answer."};
    return Json::object({{"resume", hasIds ? byId : answers.front().payload}});
}

} // namespace

Result<Json> inputForMessage(const History &history, const QList<ClientTool> &tools,
                             const UserMessage &message)
{
    if (!history.questions.empty())
        return Error{"The agent is waiting for an answer, which must come before another message."};
    if (message.text.trimmed().isEmpty() && message.attachments.isEmpty())
        return Error{"The message is empty."};
    Json input = continuationOf(history, tools);
    input.edit("messages")
        ->append(Json::object({{"id", newId()}, {"role", "user"}, {"content", contentOf(message)}}));
    return input;
}

Result<Json> inputForAnswers(const History &history, const QList<ClientTool> &tools,
                             const std::vector<Answer> &answers, double now)
{
    const auto all = checkAnswers(history.questions, answers, now);
    if (!all)
        return all.error();
    Json input = continuationOf(history, tools);
    std::vector<CheckedAnswer> toInterrupts;
    for (const CheckedAnswer &checked : *all) {
        if (checked.question.kind == Question::Kind::ToolResult)
            addToolResult(input.edit("messages")->editItems(), checked);
        else
            toInterrupts.push_back(checked);
    }
    if (toInterrupts.empty())
        return input;

    // The older convention has no word for a dismissal, and its adapter also reads resume entries.
    if (!history.asksByCustomEvent || std::ranges::any_of(toInterrupts, isDismissal)) {
        input.set("resume", resumeEntriesOf(toInterrupts));
        return input;
    }
    const Result<Json> command = resumeCommandOf(toInterrupts);
    if (!command)
        return command.error();
    input.edit("forwardedProps")->set("command", *command);
    return input;
}

Result<Json> inputForRetry(const History &history, const QList<ClientTool> &tools, double now)
{
    if (!history.lastInput.isObject())
        return Error{"Nothing has been sent yet."};
    for (const Json &entry : history.lastInput["resume"].items()) {
        const auto asked = std::ranges::find(history.questions, entry["interruptId"].string(), &Question::id);
        if (asked != history.questions.end() && asked->hasExpired(now) && entry["status"].is("resolved"))
            return Error{"The request that this run answered has expired, so it can only be dismissed."};
    }
    Json input = history.lastInput;
    input.set("runId", newId());
    input.set("tools", declarationsOf(tools));
    return input;
}

} // namespace sightglass::agui
