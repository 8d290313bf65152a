#include "core/platform/desktop/notification.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>

namespace sightglass {

void DesktopNotification::show(const QString &summary, const QString &body, const QString &action)
{
    const QString service = "org.freedesktop.Notifications";
    const QString path = "/org/freedesktop/Notifications";
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (!std::exchange(m_isListening, true))
        bus.connect({}, path, service, "ActionInvoked", this, SLOT(takeAction(uint, QString)));
    // The desktop reads the body as markup.
    QDBusMessage message = QDBusMessage::createMethodCall(service, path, service, "Notify");
    message << "Sightglass" << m_id << "sightglass" << summary << body.toHtmlEscaped()
            << QStringList{"default", action} << QVariantMap{{"desktop-entry", "sightglass"}} << -1;
    auto *call = new QDBusPendingCallWatcher(bus.asyncCall(message), this);
    connect(call, &QDBusPendingCallWatcher::finished, this, [this, call] {
        const QDBusPendingReply<uint> reply = *call;
        m_id = reply.isValid() ? reply.value() : 0;
        call->deleteLater();
    });
}

void DesktopNotification::takeAction(uint id, const QString &)
{
    if (id == m_id)
        emit clicked();
}

} // namespace sightglass
