#include "core/clients/user_message.h"

#include "core/format_message.h"
#include "core/json/text.h"
#include "core/transcript/attached_text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QMimeDatabase>
#include <QRegularExpression>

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

QString mentionOf(const QString &relativePath)
{
    static const QRegularExpression blank("\\s");
    return relativePath.contains(blank) ? "@\"" + relativePath + '"' : '@' + relativePath;
}

QStringList filesMentionedIn(const QString &text, const QString &folder)
{
    static const QRegularExpression mention(R"re((?<![^\s(])@(?:"([^"\n]+)"|(\S+)))re");
    static const QRegularExpression punctuation(R"([.,;:!?)]+$)");
    const QString root = QDir::cleanPath(QDir(folder).absolutePath());
    QStringList paths;
    // An attached file's decorators and imports mention nothing.
    const QString words = QString::fromStdString(std::string(splitAttachedTexts(text.toStdString()).words));
    for (const QRegularExpressionMatch &match : mention.globalMatch(words)) {
        const QString name = match.captured(match.lastCapturedIndex());
        for (const QString &candidate : {name, QString(name).remove(punctuation)}) {
            const QString path = QDir::cleanPath(QDir(root).absoluteFilePath(candidate));
            if (path.startsWith(root.endsWith('/') ? root : root + '/') && QFileInfo::exists(path)) {
                paths.append(path);
                break;
            }
        }
    }
    paths.removeDuplicates();
    return paths;
}

} // namespace sightglass
