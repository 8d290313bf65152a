#include "core/protocols/acp/client/prompt.h"

#include "core/clients/user_message.h"
#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"

#include <QDir>
#include <QUrl>

namespace sightglass::acp {
namespace {

Result<Json> blockOf(const Json &part, const Json &takes)
{
    const std::string &type = part["type"].string();
    const Json &source = part["source"];
    const std::string &name = part["metadata"]["filename"].string();
    const bool hasOwnBlock = type == "image" || type == "audio";
    if (!takes[hasOwnBlock ? type : "embeddedContext"].isTrue())
        return Error{
            formatMessage(QObject::tr("Nothing was sent, because this agent does not take files such as %1."),
                          inQuotes(name))};
    if (hasOwnBlock)
        return Json::object({{"type", type}, {"data", source["value"]}, {"mimeType", source["mimeType"]}});

    const std::string bytes =
        QByteArray::fromBase64(QByteArray::fromStdString(source["value"].string())).toStdString();
    const bool isText = isValidUtf8(bytes) && bytes.find('\0') == std::string::npos;
    const Json resource = Json::object(
        {{"uri", "attachment:///" + QByteArray::fromStdString(name).toPercentEncoding().toStdString()},
         {"mimeType", source["mimeType"]},
         {isText ? "text" : "blob", isText ? Json(bytes) : source["value"]}});
    return Json::object({{"type", "resource"}, {"resource", resource}});
}

} // namespace

Result<Json> promptOf(const Json &message, const QString &folder, const Json &agent)
{
    const std::string text = textOf(message["content"]);
    Json blocks = Json::array();
    if (!text.empty())
        blocks.append(Json::object({{"type", "text"}, {"text", text}}));
    for (const QString &path : filesMentionedIn(QString::fromStdString(text), folder)) {
        blocks.append(Json::object({{"type", "resource_link"},
                                    {"uri", QUrl::fromLocalFile(path).toEncoded().toStdString()},
                                    {"name", QDir(folder).relativeFilePath(path).toStdString()}}));
    }
    for (const Json &part : message["content"].items()) {
        if (part["type"].is("text"))
            continue;
        const Result<Json> block = blockOf(part, agent["agentCapabilities"]["promptCapabilities"]);
        if (!block)
            return block.error();
        blocks.append(*block);
    }
    return blocks;
}

} // namespace sightglass::acp
