#pragma once

#include <QIcon>
#include <QStyleOption>

/// The pieces that Style is made of.
namespace sightglass::parts {

/// What a push button and a tool button have in common.
struct ButtonFace {
    QString text;
    QIcon icon;
    const QWidget *widget = nullptr;
};
ButtonFace faceOf(const QStyleOptionButton &option, const QWidget *widget);
ButtonFace faceOf(const QStyleOptionToolButton &option, const QWidget *widget);
QSize buttonSize(const ButtonFace &face);
void paintButton(QPainter &painter, const QStyleOption &option, const ButtonFace &face);

void paintInputFrame(QPainter &painter, const QStyleOption &option, const QColor &fill);
void paintComboBox(QPainter &painter, const QStyleOption &option);
void paintCheckBox(QPainter &painter, const QStyleOption &option);
void paintRadioButton(QPainter &painter, const QStyleOption &option);
QRect scrollBarRect(const QStyleOptionSlider &option, QStyle::SubControl part);
void paintScrollBar(QPainter &painter, const QStyleOptionSlider &option);
void paintTab(QPainter &painter, const QStyleOptionTab &option);
void paintHeaderSection(QPainter &painter, const QStyleOption &option);

QSize menuItemSize(const QStyleOptionMenuItem &option);
void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &option);
QSize menuBarItemSize(const QStyleOptionMenuItem &option);
void paintMenuBarItem(QPainter &painter, const QStyleOptionMenuItem &option);

/// A button's or a menu item's text without the ampersand that marks its mnemonic.
QString withoutMnemonic(QString text);

} // namespace sightglass::parts
