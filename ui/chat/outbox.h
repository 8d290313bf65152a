#pragma once

#include "core/clients/user_message.h"

#include <QWidget>

namespace sightglass {

class Composer;
class ThreadSession;

/// The messages that wait for a run to end. Each leaves in its turn, once the thread has settled.
/// If a run fails or is stopped, they all go back to the composer instead.
class Outbox : public QWidget
{
    Q_OBJECT

public:
    Outbox(ThreadSession &thread, Composer &composer);

    Result<> sendOrQueue(const UserMessage &message);
    const QList<UserMessage> &messages() const { return m_messages; }

signals:
    void changed();

private:
    void sendNext();
    void giveAllBack();
    void rebuild();
    QLayout *lineFor(int index);

    ThreadSession &m_thread;
    Composer &m_composer;
    QList<UserMessage> m_messages;
    QWidget *m_lines = nullptr;
    bool m_followsRun = false; ///< Otherwise the first message waits only for the thread to load.
};

} // namespace sightglass
