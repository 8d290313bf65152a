#include "core/platform/desktop/notification.h"

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#endif

namespace sightglass {

#ifdef QT_DBUS_LIB
void DesktopNotification::show(const QString &summary, const QString &body, const QString &action)
{
    const QString service = "org.freedesktop.Notifications";
    const QString path = "/org/freedesktop/Notifications";
    QDBusConnection bus = QDBusConnection::sessionBus();
    // Qt makes the same connection only once.
    bus.connect({}, path, service, "ActionInvoked", this, SLOT(takeAction(uint, QString)));
    // The desktop reads the body as markup.
    QDBusMessage message = QDBusMessage::createMethodCall(service, path, service, "Notify");
    message << "Sightglass" << m_id << "sightglass" << summary << body.toHtmlEscaped()
            << QStringList{"default", action} << QVariantMap{{"desktop-entry", "sightglass"}} << -1;
    if (!bus.isConnected()) {
        emit failed(summary, body);
        return;
    }
    auto *call = new QDBusPendingCallWatcher(bus.asyncCall(message), this);
    connect(call, &QDBusPendingCallWatcher::finished, this, [this, call, summary, body] {
        const QDBusPendingReply<uint> reply = *call;
        m_id = reply.isValid() ? reply.value() : 0;
        call->deleteLater();
        if (reply.isError())
            emit failed(summary, body);
    });
}
#else
void DesktopNotification::show(const QString &summary, const QString &body, const QString &)
{
    emit failed(summary, body);
}
#endif

void DesktopNotification::takeAction(uint id, const QString &)
{
    if (id == m_id)
        emit clicked();
}

} // namespace sightglass
