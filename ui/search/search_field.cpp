#include "ui/search/search_field.h"

#include <QKeyEvent>

namespace sightglass {

SearchField::SearchField(const QString &name)
{
    constexpr int longestQuery = 256;
    setAccessibleName(name);
    setPlaceholderText(name);
    setMaxLength(longestQuery);
}

// Escape would otherwise stop the run behind the field.
bool SearchField::event(QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent *>(event)->key() != Qt::Key_Escape)
        return QLineEdit::event(event);
    event->accept();
    return true;
}

void SearchField::keyPressEvent(QKeyEvent *event)
{
    constexpr int page = 6;
    switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        emit stepped(event->key() == Qt::Key_Up ? -1 : 1);
        break;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        emit stepped(event->key() == Qt::Key_PageUp ? -page : page);
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        emit entered(event->modifiers());
        break;
    case Qt::Key_Escape:
        emit dismissed();
        break;
    default:
        QLineEdit::keyPressEvent(event);
    }
}

} // namespace sightglass
