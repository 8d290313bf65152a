#pragma once

#include "core/json/json.h"
#include "core/result.h"

#include <QByteArray>
#include <QList>
#include <QStringList>

namespace sightglass {

struct Attachment {
    QString fileName;
    QString mimeType;
    QByteArray bytes;
};

/// An attachment is part of the history, which is sent again with every later message.
inline constexpr qint64 maxAttachmentBytes = 20 * 1024 * 1024;

/// Reads a file that the user chose. One that is too large to send is refused before it is read.
Result<Attachment> readAttachment(const QString &path);

/// How a message names a file of the working folder: `@src/main.cpp`, or `@"my notes.txt"`.
QString mentionOf(const QString &relativePath);
/// The absolute path of each file or folder inside `folder` that `text` names in that way.
QStringList filesMentionedIn(const QString &text, const QString &folder);

struct UserMessage {
    QString text;
    QList<Attachment> attachments;
    QString recipient; ///< One of Summary::recipients, or empty.
    Json input; ///< An object to run with, in place of all the above. See takesRunInput().
};

} // namespace sightglass
