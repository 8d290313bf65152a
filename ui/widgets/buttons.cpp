#include "ui/widgets/buttons.h"

#include "ui/widgets/key_names.h"

#include <QKeyEvent>

namespace sightglass {
namespace {

/// QToolButton answers to Space alone, and people press Enter on whatever has the focus.
class ActionButton : public QToolButton
{
protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
            QToolButton::keyPressEvent(event);
        else if (!event->isAutoRepeat())
            click();
    }
};

} // namespace

QAction *makeAction(QObject *parent, const QString &text, const QKeySequence &keys, std::optional<Icon> icon)
{
    auto *action = new QAction(text, parent);
    action->setShortcut(keys);
    action->setAutoRepeat(false);
    if (!keys.isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(text, keyName(keys)));
    if (icon)
        action->setIcon(themedIcon(*icon));
    return action;
}

QString keysText(const QAction *action)
{
    return keyHint(action->shortcut());
}

QToolButton *textButton(QAction *action, ButtonKind kind)
{
    QToolButton *button = iconButton(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setButtonKind(button, kind);
    return button;
}

QToolButton *iconButton(QAction *action)
{
    auto *button = new ActionButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

} // namespace sightglass
