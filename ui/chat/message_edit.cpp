#include "ui/chat/message_edit.h"

#include "ui/theme/theme.h"
#include "ui/widgets/file_choice.h"

#include <QKeyEvent>
#include <QMimeData>
#include <QtMath>

namespace sightglass {

MessageEdit::MessageEdit()
{
    setAccessibleName(tr("Message"));
    setFrameShape(QFrame::NoFrame);
    setTabChangesFocus(true);
    viewport()->setAutoFillBackground(false);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &MessageEdit::fitToText);
    followTheme(this, [this] {
        setFont(theme().font(Type::Prose));
        fitToText();
    });
}

QString MessageEdit::message() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

bool MessageEdit::event(QEvent *event)
{
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        emit focusChanged();
    return QPlainTextEdit::event(event);
}

void MessageEdit::keyPressEvent(QKeyEvent *event)
{
    const bool sends = !event->modifiers().testFlag(Qt::ShiftModifier)
                    && (m_sendKey == SendKey::Enter || event->modifiers().testFlag(Qt::ControlModifier));
    if (event->matches(QKeySequence::MoveToPreviousLine) && document()->isEmpty()) {
        emit lastMessageRequested();
    } else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (m_composing) {
        // While an input method is composing, Enter picks its candidate.
        event->accept();
    } else if (sends) {
        emit submitted();
    } else {
        insertPlainText("\n");
        ensureCursorVisible();
    }
}

void MessageEdit::inputMethodEvent(QInputMethodEvent *event)
{
    m_composing = !event->preeditString().isEmpty();
    QPlainTextEdit::inputMethodEvent(event);
}

bool MessageEdit::canInsertFromMimeData(const QMimeData *source) const
{
    return source->hasText() || source->hasImage();
}

void MessageEdit::insertFromMimeData(const QMimeData *source)
{
    const QStringList paths = localFiles(source);
    for (const QString &path : paths)
        emit fileOffered(path);
    if (!paths.isEmpty())
        return;
    // Spreadsheets put a picture of the cells beside their text; browsers put a picture's address beside it.
    if (source->hasImage() && (!source->hasText() || source->hasUrls()))
        emit imageOffered(source->imageData().value<QImage>());
    else
        QPlainTextEdit::insertFromMimeData(source);
}

void MessageEdit::fitToText()
{
    constexpr int mostLines = 10;
    // A plain text document measures its height in lines.
    const int lines = std::clamp(int(document()->size().height()), 1, mostLines);
    setVerticalScrollBarPolicy(lines == mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(lines * qCeil(QFontMetricsF(font()).lineSpacing()) + 2 * int(document()->documentMargin())
                   + 2);
}

} // namespace sightglass
