#pragma once

#include "core/result.h"

#include <QByteArray>
#include <QList>
#include <QString>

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

struct UserMessage {
    QString text;
    QList<Attachment> attachments;
    QString recipient; ///< One of Summary::recipients, or empty.
};

} // namespace sightglass
