#include "ui/approvals/stray_typing.h"

#include "ui/widgets/typing.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace sightglass {
namespace {

constexpr std::chrono::milliseconds longestGapInAWord{1500};

bool takesText(const QWidget *widget)
{
    const auto *box = qobject_cast<const QPlainTextEdit *>(widget);
    return box ? !box->isReadOnly() : qobject_cast<const QLineEdit *>(widget) != nullptr;
}

bool isEnter(const QKeyEvent &key)
{
    return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

bool findsItsWay(const QKeyEvent &key)
{
    return QList<int>{Qt::Key_Escape, Qt::Key_Up, Qt::Key_Down, Qt::Key_Tab, Qt::Key_Backtab}.contains(
        key.key());
}

} // namespace

StrayTyping::StrayTyping(QWidget &view)
    : QObject(&view)
    , m_view(view)
{
    m_letters.setSingleShot(true);
    view.installEventFilter(this);
}

bool StrayTyping::eventFilter(QObject *watched, QEvent *event)
{
    // Only the application's filter comes before a shortcut, wherever the focus is.
    if (watched == &m_view && event->type() == QEvent::Show) {
        qApp->installEventFilter(this);
    } else if (watched == &m_view && event->type() == QEvent::Hide) {
        qApp->removeEventFilter(this);
        end();
    }
    switch (event->type()) {
    case QEvent::MouseButtonRelease:
        end();
        return false;
    case QEvent::FocusIn:
    case QEvent::KeyPress:
    case QEvent::ShortcutOverride:
        break;
    default:
        return false;
    }
    const auto *receiver = qobject_cast<QWidget *>(watched);
    if (!receiver || receiver->window() != m_view.window())
        return false;
    if (takesText(receiver)) {
        end();
        return false;
    }
    if (event->type() == QEvent::FocusIn)
        return false;
    const auto &key = static_cast<const QKeyEvent &>(*event);
    const bool isHeldBack = event->type() == QEvent::KeyPress ? holdsBackKey(key) : holdsBackShortcut(key);
    if (isHeldBack)
        event->accept();
    return isHeldBack;
}

bool StrayTyping::holdsBackShortcut(const QKeyEvent &key)
{
    if (m_isTyping && !findsItsWay(key))
        return isTyped(key) || isEnter(key);
    if (isTyped(key)) {
        if (!m_letters.isActive())
            emit lettersBegan();
        m_letters.start(longestGapInAWord);
    } else if (findsItsWay(key) || isEnter(key)) {
        end();
    }
    return false;
}

// A letter that comes this far is no command. A lone space is left to press the button that has the focus.
bool StrayTyping::holdsBackKey(const QKeyEvent &key)
{
    if (!m_isTyping && isTyped(key) && key.key() != Qt::Key_Space) {
        m_isTyping = true;
        emit noticed();
    }
    return m_isTyping && (isTyped(key) || isEnter(key));
}

void StrayTyping::end()
{
    m_letters.stop();
    if (std::exchange(m_isTyping, false))
        emit ended();
}

} // namespace sightglass
