#pragma once

#include "core/clients/user_message.h"

#include <QWidget>

namespace sightglass {

/// The files that will go with the next message, as chips that can be removed. Hidden while there are none.
class AttachmentBar : public QWidget
{
    Q_OBJECT

public:
    static constexpr int mostAttachments = 12;

    AttachmentBar();

    Result<> add(Attachment attachment);
    void clear();
    const QList<Attachment> &attachments() const { return m_attachments; }

signals:
    void changed();

private:
    void rebuild();

    QList<Attachment> m_attachments;
    QWidget *m_chips = nullptr;
};

} // namespace sightglass
