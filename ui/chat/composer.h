#pragma once

#include "core/clients/user_message.h"
#include "core/events/session_events.h"
#include "ui/chat/send_key.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QPlainTextEdit;
class QToolButton;

namespace sightglass {

class AttachmentBar;
class Label;
class MessageEdit;

/// Where the next message is written. It keeps the draft until its owner calls clear().
class Composer : public QWidget
{
    Q_OBJECT

public:
    /// The current text of `recipient` is whom a message goes to.
    Composer(QWidget *chip, QComboBox *recipient, QWidget *pickers);

    QPlainTextEdit &field() const;

    void addAboveField(QWidget *part);
    /// Shows one of those parts in place of the field, or with null the field again. The draft is kept, and
    /// what is sent meanwhile is empty.
    void replaceField(QWidget *form);

    void setAgentName(const QString &name);
    void setAccepted(const extension::Accepts &accepted);
    void setSendKey(SendKey key);
    /// Stop takes the place of Send. Typing goes on.
    void setRunning(bool running);
    /// Says why the draft is still here, until it changes or the run does.
    void showRefusal(const QString &reason);
    /// Takes the focus, and adds what was typed elsewhere to the draft.
    void takeTyping(const QString &text);
    void clear();

    /// The text of the next message, also while an earlier one is being edited.
    QString draft() const;
    void setDraft(const QString &text);
    QList<Attachment> attachments() const;
    /// Puts a message that was not sent in front of the draft, with its files.
    void takeBack(const UserMessage &message);

    /// Puts the draft aside and an earlier message in its place, until endEdit().
    void beginEdit(const QString &text);
    void endEdit();

signals:
    void sendRequested(const sightglass::UserMessage &message);
    void stopRequested();
    void draftChanged();
    void attachmentsChanged();
    void lastMessageRequested();
    void editSubmitted(const QString &text);
    void editCancelled();

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void connectParts();
    void attachFile(const QString &path);
    void attachImage(const QImage &image);
    void attach(Result<Attachment> attachment);
    Result<> checkAccepted(const Attachment &attachment) const;
    void submit();
    void showText(const QString &text);
    void refresh();

    std::optional<QString> m_draftAside; ///< Has a value during an edit.
    extension::Accepts m_accepted;
    MessageEdit *m_edit;
    QComboBox *m_recipient;
    AttachmentBar *m_attachments;
    Label *m_refusal;
    QWidget *m_form = nullptr;
    QAction *m_attach;
    QAction *m_send;
    QAction *m_stop;
    QAction *m_cancelEdit;
    QWidget *m_editNote;
    QToolButton *m_sendButton;
    QToolButton *m_stopButton;
};

} // namespace sightglass
