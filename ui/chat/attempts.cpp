#include "ui/chat/attempts.h"

#include "core/threads/thread_session.h"
#include "core/transcript/attached_text.h"
#include "ui/chat/composer.h"
#include "ui/models/transcript_model.h"
#include "ui/transcript/transcript_view.h"

namespace sightglass {

Attempts::Attempts(ThreadSession &thread, const TranscriptModel &model, TranscriptView &view,
                   Composer *composer, QObject *parent)
    : QObject(parent)
    , m_thread(thread)
    , m_model(model)
    , m_view(view)
    , m_composer(composer)
{
    connect(&view, &TranscriptView::attemptRequested, this, [this](RowId id, size_t number) {
        // A click can come before the last one's attempt is on screen.
        if (m_thread.status() != ThreadStatus::Loading)
            report(m_thread.showAttempt(id, number));
    });
    if (!composer)
        return;
    connect(&view, &TranscriptView::editRequested, this, &Attempts::beginEdit);
    connect(&view, &TranscriptView::regenerateRequested, this,
            [this](RowId id) { follow(m_thread.attempt({.row = id})); });
    connect(&view, &TranscriptView::forkRequested, this, &Attempts::fork);
    connect(composer, &Composer::lastMessageRequested, this, &Attempts::editLastMessage);
    connect(composer, &Composer::editSubmitted, this, &Attempts::sendEdit);
    connect(composer, &Composer::editCancelled, this, &Attempts::endEdit);
}

void Attempts::editLastMessage()
{
    if (m_thread.isBusy() || m_edited != 0)
        return;
    for (int index = m_model.rowCount() - 1; index >= 0; --index) {
        if (const Row &row = m_model.rowAt(index); row.speaker == Speaker::User && !row.as<NoticeRow>()) {
            beginEdit(row.id);
            return;
        }
    }
}

void Attempts::regenerateLastAnswer()
{
    if (m_model.rowCount() > 0 && m_edited == 0)
        follow(m_thread.attempt({.row = m_model.rowAt(m_model.rowCount() - 1).id}));
}

void Attempts::beginEdit(RowId id)
{
    m_edited = id;
    m_view.setEditedRow(id);
    m_composer->beginEdit(textOfMessageAt(m_model.indexOf(id)));
}

void Attempts::sendEdit(const QString &text)
{
    if (const Result<> sent = m_thread.attempt({.row = m_edited, .text = text}); !sent) {
        m_composer->showRefusal(QString::fromStdString(sent.error().message));
        return;
    }
    endEdit();
    m_view.jumpToLatest();
}

void Attempts::endEdit()
{
    m_edited = 0;
    m_view.setEditedRow(0);
    m_composer->endEdit();
}

void Attempts::fork(RowId id)
{
    follow(m_thread.attempt(
        {.row = id, .checkpoint = m_model.rowAt(m_model.indexOf(id)).as<CheckpointRow>()->checkpointId}));
}

void Attempts::follow(const Result<> &started)
{
    report(started);
    if (!started)
        return;
    m_view.jumpToLatest();
    m_composer->setFocus();
}

void Attempts::report(const Result<> &result)
{
    if (!result)
        emit refused(QString::fromStdString(result.error().message));
}

/// A message with attachments has several rows.
QString Attempts::textOfMessageAt(int index) const
{
    const std::string &messageId = m_model.rowAt(index).messageId;
    while (index > 0 && m_model.rowAt(index - 1).messageId == messageId)
        --index;
    QStringList parts;
    for (; index < m_model.rowCount() && m_model.rowAt(index).messageId == messageId; ++index) {
        if (m_model.rowAt(index).as<TextRow>())
            parts << QString::fromUtf8(splitAttachedTexts(m_model.rowAt(index).text.read()).words);
    }
    return parts.join('\n');
}

} // namespace sightglass
