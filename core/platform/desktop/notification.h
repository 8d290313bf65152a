#pragma once

#include <QObject>

namespace sightglass {

/// One notification of a desktop that takes them over D-Bus. Showing it again replaces it.
class DesktopNotification : public QObject
{
    Q_OBJECT

public:
    /// All three are plain text. `action` names what a click does.
    void show(const QString &summary, const QString &body, const QString &action);

signals:
    void clicked();
    /// The desktop takes none, or this build has no D-Bus.
    void failed(const QString &summary, const QString &body);

private slots:
    // Qt D-Bus connects by name only.
    void takeAction(uint id, const QString &action);

private:
    uint m_id = 0; ///< The desktop's own.
};

} // namespace sightglass
