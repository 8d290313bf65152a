#pragma once

#include <QTimer>

namespace sightglass {

class Composer;
class Outbox;
class Thread;
class ThreadKeeper;
class TranscriptView;

/// Keeps what is unsent in a thread, and where it is scrolled to, in the thread's notes.
/// Queued messages come back as part of the draft: after a restart nothing is sent unasked.
class PageMemory : public QObject
{
    Q_OBJECT

public:
    /// All of these must outlive it.
    PageMemory(const Thread &thread, ThreadKeeper &keeper, Composer &composer, const Outbox &outbox,
               TranscriptView &transcript);
    ~PageMemory() override;

private:
    void restore();
    void saveSoon();
    void saveFilesSoon();
    void save();

    const Thread &m_thread;
    ThreadKeeper &m_keeper;
    Composer &m_composer;
    const Outbox &m_outbox;
    TranscriptView &m_transcript;
    QTimer m_timer;
    bool m_filesHaveChanged = false;
};

} // namespace sightglass
