#include "core/clients/text_attachments.h"

#include "core/transcript/attached_text.h"

#include <QStringDecoder>

namespace sightglass {
namespace {

std::optional<QString> decodedTextOf(const Attachment &attachment)
{
    // A PDF or a bitmap may be all ASCII, and is still no text to read.
    const QString &type = attachment.mimeType;
    if (type == u"application/pdf" || (type.startsWith(u"image/") && type != u"image/svg+xml"))
        return std::nullopt;
    QStringDecoder decode(QStringDecoder::encodingForData(attachment.bytes).value_or(QStringDecoder::Utf8),
                          QStringDecoder::Flag::Stateless);
    const QString text = decode(attachment.bytes);
    return decode.hasError() || text.contains(QChar::Null) ? std::nullopt : std::optional(text);
}

} // namespace

bool isTextFile(const Attachment &attachment)
{
    return decodedTextOf(attachment).has_value();
}

UserMessage withTextFilesInline(UserMessage message)
{
    std::string text = message.text.toStdString();
    const qsizetype moved = message.attachments.removeIf([&](const Attachment &attachment) {
        const std::optional<QString> content = decodedTextOf(attachment);
        if (content)
            appendAttachedText(text, {attachment.fileName.toStdString(), content->toStdString()});
        return content.has_value();
    });
    if (moved > 0)
        message.text = QString::fromStdString(text);
    return message;
}

} // namespace sightglass
