#include "ui/chat/page_memory.h"

#include "core/clients/entered_secrets.h"
#include "core/threads/thread_session.h"
#include "core/workspace/thread_persistence.h"
#include "ui/chat/composer.h"
#include "ui/chat/outbox.h"
#include "ui/transcript/transcript_view.h"

#include <QCborArray>
#include <QScrollBar>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds savingDelay{300};
const QString draftNote = "draft";
const QString filesNote = "attachments";
const QString answersNote = "answers";
const QString placeNote = "place";

QByteArray packed(const QCborArray &values)
{
    return values.isEmpty() ? QByteArray() : QCborValue(values).toCbor();
}

QCborArray unpacked(const QByteArray &note)
{
    return QCborValue::fromCbor(note).toArray();
}

bool holdsACredential(const ThreadSession &thread, RowId card, const QString &answer)
{
    const auto row = std::ranges::find(thread.rows(), card, &Row::id);
    const ApprovalRow *asking = row == thread.rows().end() ? nullptr : row->as<ApprovalRow>();
    return asking && !secretsIn(asking->question, {.text = answer.toStdString()}).empty();
}

} // namespace

PageMemory::PageMemory(const ThreadSession &thread, ThreadPersistence &persistence, Composer &composer,
                       const Outbox &outbox, TranscriptView &transcript)
    : m_thread(thread)
    , m_persistence(persistence)
    , m_composer(composer)
    , m_outbox(outbox)
    , m_transcript(transcript)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(savingDelay);
    connect(&m_timer, &QTimer::timeout, this, &PageMemory::save);
    connect(&persistence, &ThreadPersistence::notesLoaded, this, &PageMemory::restore);
    connect(&composer, &Composer::draftChanged, this, &PageMemory::saveSoon);
    connect(&composer, &Composer::attachmentsChanged, this, &PageMemory::saveFilesSoon);
    connect(&outbox, &Outbox::changed, this, &PageMemory::saveFilesSoon);
    connect(&transcript, &TranscriptView::answerDraftsChanged, this, &PageMemory::saveSoon);
    connect(transcript.verticalScrollBar(), &QScrollBar::valueChanged, this, &PageMemory::saveSoon);
}

PageMemory::~PageMemory()
{
    save();
}

void PageMemory::restore()
{
    UserMessage unsent{QString::fromUtf8(m_persistence.note(draftNote))};
    for (const auto &file : unpacked(m_persistence.note(filesNote)))
        unsent.attachments.append({file[0].toString(), file[1].toString(), file[2].toByteArray()});
    m_composer.takeBack(unsent);

    QMap<RowId, QString> answers;
    for (const auto &answer : unpacked(m_persistence.note(answersNote)))
        answers[RowId(answer[0].toInteger())] = answer[1].toString();
    m_transcript.restoreAnswerDrafts(answers);

    if (const QCborArray place = unpacked(m_persistence.note(placeNote)); !place.isEmpty()) {
        const auto number = [&place](int index) { return int(place.at(index).toInteger()); };
        m_transcript.scrollTo(
            {RowId(place.at(0).toInteger()), {number(1), std::max(0, number(2)), number(3)}, number(4)});
    }
}

void PageMemory::saveSoon()
{
    if (!m_timer.isActive())
        m_timer.start();
}

void PageMemory::saveFilesSoon()
{
    m_filesHaveChanged = true;
    saveSoon();
}

void PageMemory::save()
{
    if (!m_persistence.hasNotes())
        return;
    QStringList texts;
    QCborArray files;
    for (const UserMessage &message :
         m_outbox.messages() + QList{UserMessage{m_composer.draft(), m_composer.attachments()}}) {
        if (!message.text.isEmpty())
            texts << message.text;
        for (const Attachment &file : m_filesHaveChanged ? message.attachments : QList<Attachment>())
            files.append(QCborArray{file.fileName, file.mimeType, file.bytes});
    }
    m_persistence.setNote(draftNote, texts.join("\n\n").toUtf8());
    if (std::exchange(m_filesHaveChanged, false))
        m_persistence.setNote(filesNote, packed(files));

    QCborArray answers;
    for (const auto &[row, text] : m_transcript.answerDrafts().toStdMap()) {
        if (!holdsACredential(m_thread, row, text))
            answers.append(QCborArray{qint64(row), text});
    }
    m_persistence.setNote(answersNote, packed(answers));

    const std::optional<ReadingPlace> place = m_transcript.readingPlace();
    m_persistence.setNote(placeNote, place ? packed({qint64(place->row), place->line.block, place->line.text,
                                                     place->line.offset, place->offset})
                                           : QByteArray());
}

} // namespace sightglass
