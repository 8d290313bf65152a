#include "ui/approvals/notifier.h"

#include "core/inbox/approval_service.h"
#include "ui/approvals/parts.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>

namespace sightglass {
namespace {

const QString service = "org.freedesktop.Notifications";
const QString path = "/org/freedesktop/Notifications";

} // namespace

Notifier::Notifier(const ApprovalService &approvals, QWidget &window)
    : m_approvals(approvals)
    , m_window(window)
{
    // A server that is watched for the first time can have hundreds waiting.
    m_gathering.setSingleShot(true);
    m_gathering.setInterval(std::chrono::milliseconds(700));
    connect(&m_gathering, &QTimer::timeout, this, &Notifier::notify);
    connect(&approvals, &ApprovalService::asked, this, [this](ApprovalId id) {
        if (m_window.isActiveWindow())
            return;
        m_arrivals.push_back(id);
        if (!m_gathering.isActive())
            m_gathering.start();
    });
}

void Notifier::takeAction(uint notification, const QString &)
{
    if (notification == m_notification)
        emit clicked(m_subject);
}

void Notifier::notify()
{
    std::vector<ApprovalId> waiting = std::exchange(m_arrivals, {});
    std::erase_if(waiting, [this](ApprovalId id) {
        return !m_approvals.queue().find(id) || !m_approvals.queue().find(id)->isWaiting();
    });
    if (waiting.empty())
        return;
    QApplication::alert(&m_window);

    QDBusConnection bus = QDBusConnection::sessionBus();
    if (std::exchange(m_subject, waiting.front()) == 0)
        bus.connect({}, path, service, "ActionInvoked", this, SLOT(takeAction(uint, QString)));
    const PendingApproval &pending = *m_approvals.queue().find(m_subject);
    const QString summary = waiting.size() == 1 ? tr("%1 is waiting for you").arg(pending.agentName)
                                                : tr("%1 requests are waiting for you").arg(waiting.size());
    // The desktop reads the body as markup. Arguments are left out, since a locked screen may show it.
    QDBusMessage message = QDBusMessage::createMethodCall(service, path, service, "Notify");
    message << "Sightglass" << m_notification << "sightglass" << summary << titleOf(pending).toHtmlEscaped()
            << QStringList{"default", tr("Open")} << QVariantMap{{"desktop-entry", "sightglass"}} << -1;
    auto *call = new QDBusPendingCallWatcher(bus.asyncCall(message), this);
    connect(call, &QDBusPendingCallWatcher::finished, this, [this, call] {
        const QDBusPendingReply<uint> reply = *call;
        m_notification = reply.isValid() ? reply.value() : 0;
        call->deleteLater();
    });
}

} // namespace sightglass
