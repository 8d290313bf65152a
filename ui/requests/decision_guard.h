#pragma once

#include <QTimer>

class QAbstractButton;

namespace sightglass {

/// Keeps a gesture that was meant for one request from landing on the one that has taken its place.
class DecisionGuard : public QObject
{
    Q_OBJECT

public:
    explicit DecisionGuard(QObject *parent);

    /// Another request is in front. For a moment nothing may be sent, and a click that has begun is void.
    void restart();
    bool isArmed() const { return !m_timer.isActive(); }
    /// The button then takes only a single click that began while armed, with the same request in front.
    void watch(QAbstractButton *button);

signals:
    void armedChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QTimer m_timer{this};
    bool m_isClickValid = false;
};

} // namespace sightglass
