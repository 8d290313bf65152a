#pragma once

#include "core/result.h"
#include "core/transcript/row.h"

#include <QObject>

namespace sightglass {

class Composer;
class ThreadSession;
class TranscriptModel;
class TranscriptView;

/// Makes further attempts at a thread's turns, by an edit, a rerun or a fork, and switches between them.
class Attempts : public QObject
{
    Q_OBJECT

public:
    /// `composer` is null for a file, whose attempts can only be switched.
    Attempts(ThreadSession &thread, const TranscriptModel &model, TranscriptView &view, Composer *composer,
             QObject *parent);

    void editLastMessage();
    void regenerateLastAnswer();

signals:
    void refused(const QString &reason);

private:
    void beginEdit(RowId id);
    void sendEdit(const QString &text);
    void endEdit();
    void fork(RowId id);
    void follow(const Result<> &started);
    void report(const Result<> &result);
    QString textOfMessageAt(int index) const;

    ThreadSession &m_thread;
    const TranscriptModel &m_model;
    TranscriptView &m_view;
    Composer *m_composer;
    RowId m_edited = 0;
};

} // namespace sightglass
