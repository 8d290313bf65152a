#pragma once

#include <QObject>

namespace sightglass {

/// One notification of the desktop. Showing it again replaces it.
class DesktopNotification : public QObject
{
    Q_OBJECT

public:
    /// All three are plain text. `action` names what a click does.
    void show(const QString &summary, const QString &body, const QString &action);

signals:
    void clicked();

private slots:
    // Qt D-Bus connects by name only.
    void takeAction(uint id, const QString &action);

private:
    uint m_id = 0; ///< The desktop's own.
    bool m_isListening = false;
};

} // namespace sightglass
