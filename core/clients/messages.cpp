#include "core/clients/messages.h"

#include "core/clients/settings.h"
#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/transcript/attached_text.h"

#include <QUuid>

namespace sightglass {
namespace {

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

Json userMessageOf(Json content)
{
    return Json::object({{"id", newId()}, {"role", "user"}, {"content", std::move(content)}});
}

} // namespace

std::string newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
}

Result<Json> userMessageFor(const History &history, const UserMessage &message)
{
    if (holdUpMessages(history.questions))
        return Error{formatMessage(
            QObject::tr("The agent is waiting for an answer, which must come before another message."))};
    if (message.text.trimmed().isEmpty() && message.attachments.isEmpty())
        return Error{formatMessage(QObject::tr("The message is empty."))};
    return userMessageOf(contentOf(message));
}

Result<Json> reworded(const Json &original, const QString &text)
{
    const std::string before = textOf(original["content"]);
    std::string words = text.toStdString();
    for (const AttachedText &file : splitAttachedTexts(before).files)
        appendAttachedText(words, file);
    const bool hasText = !trimmed(words).empty();
    Json parts = Json::array();
    for (const Json &part : original["content"].items()) {
        if (!part["type"].is("text"))
            parts.append(part);
    }
    if (parts.size() == 0)
        return hasText ? Result(userMessageOf(words))
                       : Error{formatMessage(QObject::tr("The message is empty."))};
    if (hasText)
        parts.editItems().insert(parts.editItems().begin(),
                                 Json::object({{"type", "text"}, {"text", words}}));
    return userMessageOf(parts);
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

Json resumeEntriesOf(const std::vector<CheckedAnswer> &answers)
{
    Json entries = Json::array();
    for (const CheckedAnswer &checked : answers) {
        entries.append(
            Json::object({{"interruptId", checked.question.id},
                          {"status", checked.answer.kind == Answer::Kind::Dismiss ? "cancelled" : "resolved"},
                          {"payload", checked.payload}}));
    }
    return entries;
}

Json extraInputOf(const Connection &connection)
{
    const Json input = extraInputSetting.valueIn(connection.settings);
    return input.isObject() ? input : Json::object();
}

Json declarationsOf(const Connection &connection)
{
    // Servers from before 1.0, and model providers, require a schema even for a tool with no arguments.
    const Json noArguments = Json::object({{"type", "object"}, {"properties", Json::object()}});
    Json declarations = toolsSetting.valueIn(connection.settings);
    for (Json &tool : declarations.editItems()) {
        if (!tool["parameters"].hasValue())
            tool.set("parameters", noArguments);
    }
    return declarations;
}

Result<> checkFirstTurn(const History &history, const TurnStart &turn)
{
    if (history.turns.empty() || history.turns.front().run != turn.run) {
        return Error{formatMessage(
            QObject::tr("Nothing was sent: this server holds the history and cannot branch it. Only a "
                        "thread's first message can be run again, so send this as a new one."))};
    }
    return {};
}

std::optional<std::string> parentRunOf(const History &history)
{
    return history.isOlderBranch ? std::optional(history.lastRun.key) : std::nullopt;
}

} // namespace sightglass
