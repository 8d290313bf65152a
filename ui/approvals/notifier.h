#pragma once

#include "core/desk/pause.h"

#include <QObject>
#include <QTimer>

class QWidget;

namespace sightglass {

class Desk;

/// Tells the desktop of requests that arrive while the window is in the background. It never raises the
/// window.
class Notifier : public QObject
{
    Q_OBJECT

public:
    /// Both must outlive it.
    Notifier(const Desk &desk, QWidget &window);

signals:
    void clicked(sightglass::PauseId id);

private slots:
    // Qt D-Bus connects by name only.
    void takeAction(uint notification, const QString &action);

private:
    void notify();

    const Desk &m_desk;
    QWidget &m_window;
    std::vector<PauseId> m_arrivals;
    QTimer m_gathering;
    PauseId m_subject = 0;
    uint m_notification = 0; ///< The desktop's id for the last one, which the next replaces.
};

} // namespace sightglass
