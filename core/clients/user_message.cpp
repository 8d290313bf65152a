#include "core/clients/user_message.h"

#include "core/format_message.h"
#include "core/json/text.h"

#include <QFile>
#include <QFileInfo>
#include <QMimeDatabase>

namespace sightglass {

Result<Attachment> readAttachment(const QString &path)
{
    const QFileInfo info(path);
    const auto refusal = [&](const std::string &cause) {
        return Error{formatMessage(QObject::tr("%1 cannot be attached: %2."),
                                   inQuotes(info.fileName().toStdString()), cause)};
    };
    if (!info.isFile())
        return refusal(info.exists() ? "it is not a regular file" : "there is no such file");
    if (info.size() > maxAttachmentBytes)
        return refusal("it is larger than " + std::to_string(maxAttachmentBytes / 1024 / 1024) + " MiB");

    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFileDevice::NoError)
        return refusal(file.errorString().toStdString());
    const QString mimeType = QMimeDatabase().mimeTypeForFileNameAndData(info.fileName(), bytes).name();
    return Attachment{info.fileName(), mimeType, bytes};
}

} // namespace sightglass
