#pragma once

class QAbstractButton;
class QString;
class QWidget;

namespace sightglass {

enum class ButtonKind {
    Outlined,
    Primary, ///< Filled. One per screen.
    Danger, ///< Outlined, with text in the danger hue.
    Quiet, ///< No outline; a surface appears under the pointer.
    Link, ///< Accent text and nothing else.
};

/// Tells the style how to draw a push button or a tool button.
void setButtonKind(QAbstractButton *button, ButtonKind kind);
ButtonKind buttonKind(const QWidget *widget);

/// Names a button's key in small type after its text, as in "Stop  Esc".
void setKeyHint(QAbstractButton *button, const QString &keys);
QString keyHint(const QWidget *widget);

/// Puts a chevron after its text.
void setOpensChoices(QAbstractButton *button);
bool opensChoices(const QWidget *widget);

} // namespace sightglass
