#pragma once

#include "core/debugger/debug_session.h"
#include "ui/theme/theme.h"

#include <QWidget>

class QPlainTextEdit;

namespace sightglass {

/// A part of the debugger that shows the moment at the cursor. It does no work while it is hidden.
class SessionPane : public QWidget
{
    Q_OBJECT

public:
    explicit SessionPane(DebugSession &session);

protected:
    DebugSession &session() const { return m_session; }
    const Timeline &timeline() const { return m_session.timeline(); }
    Position cursorPosition() const { return m_session.cursor(); }

    virtual void refresh() = 0;
    void showEvent(QShowEvent *event) override;

private:
    DebugSession &m_session;
};

Color hueOf(Family family);
QString textOf(std::string_view bytes);
/// "88 B", "4.6 kB", "1.2 MB".
QString sizeText(size_t bytes);
inline constexpr size_t longestSummary = 240;
/// Adds a frame's words, which say more of it than its ids and numbers. Those tend to come first.
void appendWords(std::string &summary, const Json &object);
/// A box for bytes or JSON, in the font for data.
QPlainTextEdit *dataBox(const QString &accessibleName);
/// Keeps the reader's selection and place if the text is the same.
void setBoxText(QPlainTextEdit *box, const QString &text);
void copyBytes(const std::string &bytes);

} // namespace sightglass
