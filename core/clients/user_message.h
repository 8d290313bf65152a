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

/// Reads a file that the user chose. One that is too large to send is refused before it is read.
Result<Attachment> readAttachment(const QString &path);

struct UserMessage {
    QString text;
    QList<Attachment> attachments;
};

} // namespace sightglass
