#pragma once

#include <QTimer>

namespace sightglass {

class Composer;
class Outbox;
class ThreadSession;
class ThreadPersistence;
class TranscriptView;

/// Keeps what is unsent in a thread, and where it is scrolled to, in the thread's notes.
/// Queued messages come back as part of the draft: after a restart nothing is sent unasked.
class PageMemory : public QObject
{
    Q_OBJECT

public:
    /// All of these must outlive it.
    PageMemory(const ThreadSession &thread, ThreadPersistence &persistence, Composer &composer,
               const Outbox &outbox, TranscriptView &transcript);
    ~PageMemory() override;

private:
    void restore();
    void saveSoon();
    void saveFilesSoon();
    void save();

    const ThreadSession &m_thread;
    ThreadPersistence &m_persistence;
    Composer &m_composer;
    const Outbox &m_outbox;
    TranscriptView &m_transcript;
    QTimer m_timer;
    bool m_filesHaveChanged = false;
};

} // namespace sightglass
