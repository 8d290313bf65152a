#pragma once

#include "ui/chat/send_key.h"

#include <QPlainTextEdit>

namespace sightglass {

/// The composer's text field. It grows with its text, and hands files and pictures on instead of inserting
/// them.
class MessageEdit : public QPlainTextEdit
{
    Q_OBJECT

public:
    MessageEdit();

    /// Exactly what was typed: toPlainText() would turn no-break spaces into spaces.
    QString message() const;
    void setSendKey(SendKey key) { m_sendKey = key; }

signals:
    void submitted();
    /// Up was pressed in the empty field.
    void lastMessageRequested();
    void fileOffered(const QString &path);
    void imageOffered(const QImage &image);
    void focusChanged();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    bool canInsertFromMimeData(const QMimeData *source) const override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    void fitToText();

    SendKey m_sendKey = SendKey::Enter;
    bool m_composing = false;
};

} // namespace sightglass
