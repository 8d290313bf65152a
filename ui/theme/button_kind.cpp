#include "ui/theme/button_kind.h"

#include <QCoreApplication>
#include <QToolButton>

namespace sightglass {
namespace {

constexpr auto kindProperty = "sightglassButtonKind";
constexpr auto keyHintProperty = "sightglassKeyHint";
constexpr auto choicesProperty = "sightglassOpensChoices";

} // namespace

void setButtonKind(QAbstractButton *button, ButtonKind kind)
{
    button->setProperty(kindProperty, int(kind));
    if (kind == ButtonKind::Link)
        button->setCursor(Qt::PointingHandCursor);
    button->update();
}

ButtonKind buttonKind(const QWidget *widget)
{
    if (const QVariant kind = widget ? widget->property(kindProperty) : QVariant(); kind.isValid())
        return ButtonKind(kind.toInt());
    return qobject_cast<const QToolButton *>(widget) ? ButtonKind::Quiet : ButtonKind::Outlined;
}

void setKeyHint(QAbstractButton *button, const QString &keys)
{
    button->setProperty(keyHintProperty, keys);
    // A button keeps its size hint until it hears of a change.
    QEvent change(QEvent::StyleChange);
    QCoreApplication::sendEvent(button, &change);
}

QString keyHint(const QWidget *widget)
{
    return widget ? widget->property(keyHintProperty).toString() : QString();
}

void setOpensChoices(QAbstractButton *button)
{
    button->setProperty(choicesProperty, true);
}

bool opensChoices(const QWidget *widget)
{
    return widget && widget->property(choicesProperty).toBool();
}

} // namespace sightglass
