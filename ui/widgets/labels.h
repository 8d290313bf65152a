#pragma once

#include "ui/theme/painting.h"

#include <QLabel>

namespace sightglass {

/// Plain text in a type and a colour of the theme. Anyone's text is safe in it, at any length.
class Label : public QLabel
{
    Q_OBJECT

public:
    /// What happens to text that is wider than the label.
    enum class Overflow { Elide, Wrap };

    explicit Label(Type type, Color color, const QString &text = {}, Overflow overflow = Overflow::Elide);

    void setColor(Color color);
    /// Sets the text, and hides the label if there is none.
    void showText(const QString &text);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void applyTheme();

    Type m_type;
    Color m_color;
};

/// A status as a word on a tint. It is hidden while it has no text.
class PillLabel : public QLabel
{
    Q_OBJECT

public:
    PillLabel();

    void setPill(const Pill &pill);

    QSize sizeHint() const override { return pillSize(m_pill); }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Pill m_pill;
};

class IconLabel : public QWidget
{
    Q_OBJECT

public:
    explicit IconLabel(QIcon icon, int side = metrics::iconSize);

    void setIcon(const QIcon &icon);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

} // namespace sightglass
