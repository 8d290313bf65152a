#include "ui/chat/composer.h"

#include "core/clients/text_attachments.h"
#include "ui/chat/attachment_bar.h"
#include "ui/chat/message_edit.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/key_names.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QBuffer>
#include <QComboBox>
#include <QDropEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>

namespace sightglass {
namespace {

QWidget *editNote(QAction *cancel)
{
    QToolButton *button = textButton(cancel, ButtonKind::Quiet);
    setKeyHint(button, keysText(cancel));
    auto *words = new Label(Type::Secondary, Color::Muted,
                            Composer::tr("Editing your message. The earlier attempt is kept."));
    return widgetOf(row({8, {4, 0, 0, 0}},
                        {new IconLabel(themedIcon(Icon::Pencil, Color::Accent), 14), Grow{words}, button}));
}

} // namespace

Composer::Composer(QWidget *chip, QComboBox *recipient, QWidget *pickers)
    : m_edit(new MessageEdit)
    , m_recipient(recipient)
    , m_attachments(new AttachmentBar)
    , m_refusal(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
    , m_attach(makeAction(this, tr("Attach files"), tr("Ctrl+Shift+A"), Icon::Paperclip))
    , m_send(makeAction(this, tr("Send"), {}, Icon::ArrowUp))
    , m_stop(makeAction(this, tr("Stop"), Qt::Key_Escape, Icon::Square))
    , m_cancelEdit(makeAction(this, tr("Cancel"), Qt::Key_Escape))
    , m_editNote(editNote(m_cancelEdit))
    , m_sendButton(textButton(m_send, ButtonKind::Primary))
    , m_stopButton(textButton(m_stop, ButtonKind::Outlined))
{
    setKeyHint(m_stopButton, keysText(m_stop));
    m_refusal->setIndent(4);
    setLayout(column({6, {10, 10, 10, 8}}, {m_editNote, m_attachments, m_edit, m_refusal,
                                            row({2}, {iconButton(m_attach), chip, Grow{pickers},
                                                      row({8}, {recipient, m_sendButton, m_stopButton})})}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setFocusProxy(m_edit);
    setAcceptDrops(true);
    connectParts();
    m_stop->setEnabled(false);
    m_stopButton->hide();
    refresh();
}

QPlainTextEdit &Composer::field() const
{
    return *m_edit;
}

void Composer::addAboveField(QWidget *part)
{
    auto *parts = static_cast<QBoxLayout *>(layout());
    parts->insertWidget(parts->indexOf(m_edit), part);
}

void Composer::replaceField(QWidget *form)
{
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    if (m_form && m_form != form)
        m_form->hide();
    m_form = form;
    refresh();
    if (hadFocus)
        setFocus();
}

void Composer::setAgentName(const QString &name)
{
    m_edit->setPlaceholderText(
        tr("Message %1").arg(m_recipient->count() > 0 ? m_recipient->currentText() : name));
}

void Composer::setAccepted(const extension::Accepts &accepted)
{
    m_accepted = accepted;
}

void Composer::setSendKey(SendKey key)
{
    m_edit->setSendKey(key);
    // Enter is what everybody tries.
    setKeyHint(m_sendButton, key == SendKey::CtrlEnter ? keyHint(Qt::CTRL | Qt::Key_Return) : QString());
}

void Composer::setRunning(bool running)
{
    if (running == m_stop->isEnabled())
        return;
    if (m_sendButton->hasFocus() || m_stopButton->hasFocus())
        setFocus();
    m_stop->setEnabled(running);
    m_sendButton->hide();
    m_stopButton->setVisible(running);
    m_sendButton->setVisible(!running);
    refresh();
}

void Composer::showRefusal(const QString &reason)
{
    m_refusal->showText(reason);
}

void Composer::takeTyping(const QString &text)
{
    setFocus();
    if (m_edit->isVisible())
        m_edit->insertPlainText(text);
}

void Composer::clear()
{
    m_edit->clear();
    m_attachments->clear();
}

QString Composer::draft() const
{
    return m_draftAside.value_or(m_edit->message());
}

void Composer::setDraft(const QString &text)
{
    if (m_draftAside)
        m_draftAside = text;
    else
        showText(text);
}

QList<Attachment> Composer::attachments() const
{
    return m_attachments->attachments();
}

void Composer::takeBack(const UserMessage &message)
{
    setDraft(message.text.isEmpty() || draft().isEmpty() ? message.text + draft()
                                                         : message.text + "\n\n" + draft());
    for (const Attachment &attachment : message.attachments) {
        if (const Result<> added = m_attachments->add(attachment); !added)
            showRefusal(QString::fromStdString(added.error().message));
    }
}

void Composer::beginEdit(const QString &text)
{
    m_draftAside = draft();
    showText(text);
    setFocus();
}

void Composer::endEdit()
{
    const QString text = draft();
    m_draftAside.reset();
    showText(text);
    setFocus();
}

void Composer::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), metrics::bubbleRadius, theme().color(Color::Raised),
             m_edit->hasFocus() ? theme().color(Color::Accent) : theme().color(Color::Control));
}

/// Enter in a form's field sends, unless the field has a use for it.
void Composer::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && m_form && m_form->isAncestorOf(focusWidget()))
        m_send->trigger();
    else
        QWidget::keyPressEvent(event);
}

void Composer::mousePressEvent(QMouseEvent *)
{
    setFocus();
}

void Composer::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!localFiles(event->mimeData()).isEmpty());
}

void Composer::dropEvent(QDropEvent *event)
{
    for (const QString &path : localFiles(event->mimeData()))
        attachFile(path);
}

void Composer::connectParts()
{
    connect(m_edit, &MessageEdit::submitted, m_send, &QAction::trigger);
    connect(m_edit, &MessageEdit::fileOffered, this, &Composer::attachFile);
    connect(m_edit, &MessageEdit::imageOffered, this, &Composer::attachImage);
    connect(m_edit, &MessageEdit::focusChanged, this, qOverload<>(&QWidget::update));
    connect(m_edit, &MessageEdit::lastMessageRequested, this, &Composer::lastMessageRequested);
    connect(m_edit, &MessageEdit::textChanged, this, &Composer::refresh);
    connect(m_edit, &MessageEdit::textChanged, this, &Composer::draftChanged);
    connect(m_attachments, &AttachmentBar::changed, this, &Composer::refresh);
    connect(m_attachments, &AttachmentBar::changed, this, &Composer::attachmentsChanged);
    connect(m_cancelEdit, &QAction::triggered, this, &Composer::editCancelled);
    connect(m_stop, &QAction::triggered, this, &Composer::stopRequested);
    connect(m_send, &QAction::triggered, this, &Composer::submit);
    connect(m_attach, &QAction::triggered, this, [this] {
        chooseFilesToOpen(this, m_attach->text(), [this](const QString &path) { attachFile(path); });
    });
}

void Composer::attachFile(const QString &path)
{
    attach(readAttachment(path));
}

void Composer::attachImage(const QImage &image)
{
    QBuffer png;
    if (png.open(QIODevice::WriteOnly) && image.save(&png, "PNG"))
        attach(Attachment{"pasted-image.png", "image/png", png.data()});
    else
        showRefusal(tr("That picture could not be read."));
}

void Composer::attach(Result<Attachment> attachment)
{
    if (m_draftAside) {
        showRefusal(tr("An edited message keeps the attachments that it had."));
        return;
    }
    // A good file that follows a bad one in the same drop must not wipe out the complaint.
    const QString earlier = m_refusal->text();
    const Result<> accepted = attachment ? checkAccepted(*attachment) : attachment.error();
    const Result<> added = accepted ? m_attachments->add(std::move(*attachment)) : accepted;
    showRefusal(added ? earlier : QString::fromStdString(added.error().message));
    setFocus();
}

Result<> Composer::checkAccepted(const Attachment &attachment) const
{
    const auto [isAccepted, refusal] =
        attachment.mimeType.startsWith("image/")
            ? std::pair(m_accepted.images, tr("This agent takes no images."))
        : attachment.mimeType.startsWith("audio/")
            ? std::pair(m_accepted.audio, tr("This agent takes no audio."))
            : std::pair(m_accepted.otherFiles, tr("This agent takes no files of that kind."));
    if (isAccepted || isTextFile(attachment))
        return {};
    return Error{tr("“%1” was not attached. %2").arg(attachment.fileName, refusal).toStdString()};
}

void Composer::submit()
{
    if (m_draftAside)
        emit editSubmitted(m_edit->message());
    else if (m_form)
        emit sendRequested({});
    else
        emit sendRequested({m_edit->message(), m_attachments->attachments(), m_recipient->currentText()});
}

void Composer::showText(const QString &text)
{
    m_edit->setPlainText(text);
    m_edit->moveCursor(QTextCursor::End);
    refresh();
}

void Composer::refresh()
{
    static const QRegularExpression anyWord("\\S");
    const bool isEditing = m_draftAside.has_value();
    const bool showsForm = m_form && !isEditing;
    if (m_form)
        m_form->setVisible(showsForm);
    m_edit->setVisible(!showsForm);
    if (QWidget *field = showsForm ? m_form : m_edit; field != focusProxy())
        setFocusProxy(field);
    const bool hasFiles = !isEditing && !showsForm && !m_attachments->attachments().isEmpty();
    m_send->setEnabled(showsForm || hasFiles || !m_edit->document()->find(anyWord).isNull());
    m_attach->setEnabled(!isEditing && !showsForm);
    m_attachments->setVisible(hasFiles);
    m_editNote->setVisible(isEditing);
    // Stop has the same key, and the first claim to it.
    m_cancelEdit->setEnabled(!m_stop->isEnabled());
    showRefusal({});
}

} // namespace sightglass
