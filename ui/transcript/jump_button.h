#pragma once

#include <QAbstractButton>

namespace sightglass {

/// The "Jump to latest" pill.
class JumpButton : public QAbstractButton
{
    Q_OBJECT

public:
    explicit JumpButton(QWidget *parent);

    /// Puts it at the foot of `column`.
    void floatOver(const QRect &column);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace sightglass
