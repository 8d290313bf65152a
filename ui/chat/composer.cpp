#include "ui/chat/composer.h"

#include "ui/chat/attachment_bar.h"
#include "ui/chat/message_edit.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"

#include <QBuffer>
#include <QDropEvent>
#include <QPainter>
#include <QRegularExpression>

namespace sightglass {

Composer::Composer(QAction *editConnection)
    : m_edit(new MessageEdit)
    , m_attachments(new AttachmentBar)
    , m_refusal(new Label(Type::Secondary, Color::Danger, {}, Label::Overflow::Wrap))
    , m_editConnection(editConnection)
    , m_attach(makeAction(this, tr("Attach files"), tr("Ctrl+Shift+A"), Icon::Paperclip))
    , m_send(makeAction(this, tr("Send"), {}, Icon::ArrowUp))
    , m_stop(makeAction(this, tr("Stop"), Qt::Key_Escape, Icon::Square))
    , m_sendButton(textButton(m_send, ButtonKind::Primary))
    , m_stopButton(textButton(m_stop, ButtonKind::Outlined))
{
    setKeyHint(m_stopButton, keysText(m_stop));
    m_refusal->setIndent(4);
    setLayout(column({6, {10, 10, 10, 8}},
                     {m_attachments, m_edit, m_refusal,
                      row({2}, {iconButton(m_attach), textButton(editConnection, ButtonKind::Quiet),
                                Stretch{}, m_sendButton, m_stopButton})}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setFocusProxy(m_edit);
    setAcceptDrops(true);
    connectParts();
    m_stop->setEnabled(false);
    m_stopButton->hide();
    draftChanged();
}

void Composer::setAgentName(const QString &name)
{
    constexpr int longestName = 32;
    m_edit->setPlaceholderText(tr("Message %1").arg(name));
    m_editConnection->setIconText(name.left(longestName).replace('&', "&&"));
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
    showRefusal({});
}

void Composer::showRefusal(const QString &reason)
{
    m_refusal->showText(reason);
}

void Composer::takeTyping(const QString &text)
{
    setFocus();
    m_edit->insertPlainText(text);
}

void Composer::clear()
{
    m_edit->clear();
    m_attachments->clear();
}

void Composer::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), metrics::bubbleRadius, theme().color(Color::Raised),
             m_edit->hasFocus() ? theme().color(Color::Accent) : theme().color(Color::Control));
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
    connect(m_edit, &MessageEdit::textChanged, this, &Composer::draftChanged);
    connect(m_attachments, &AttachmentBar::changed, this, &Composer::draftChanged);
    connect(m_stop, &QAction::triggered, this, &Composer::stopRequested);
    connect(m_send, &QAction::triggered, this,
            [this] { emit sendRequested({m_edit->message(), m_attachments->attachments()}); });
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
    // A good file that follows a bad one in the same drop must not wipe out the complaint.
    const QString earlier = m_refusal->text();
    const Result<> added = attachment ? m_attachments->add(std::move(*attachment)) : attachment.error();
    showRefusal(added ? earlier : QString::fromStdString(added.error().message));
    setFocus();
}

void Composer::draftChanged()
{
    static const QRegularExpression anyWord("\\S");
    m_send->setEnabled(!m_attachments->attachments().isEmpty()
                       || !m_edit->document()->find(anyWord).isNull());
    showRefusal({});
}

} // namespace sightglass
