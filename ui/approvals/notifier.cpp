#include "ui/approvals/notifier.h"

#include "core/inbox/approval_service.h"
#include "ui/approvals/parts.h"
#include "ui/approvals/tray_notification.h"

namespace sightglass {

Notifier::Notifier(const ApprovalService &approvals, QWidget &window)
    : m_approvals(approvals)
    , m_window(window)
{
    // A server that is watched for the first time can have hundreds waiting.
    m_gathering.setSingleShot(true);
    m_gathering.setInterval(std::chrono::milliseconds(700));
    connect(&m_gathering, &QTimer::timeout, this, &Notifier::notify);
    auto *tray = new TrayNotification(window, this);
    const auto open = [this] { emit clicked(m_subject); };
    connect(&m_notification, &DesktopNotification::clicked, this, open);
    connect(&m_notification, &DesktopNotification::failed, tray, &TrayNotification::show);
    connect(tray, &TrayNotification::clicked, this, open);
    connect(&approvals, &ApprovalService::asked, this, [this](ApprovalId id) {
        if (m_window.isActiveWindow())
            return;
        m_arrivals.push_back(id);
        if (!m_gathering.isActive())
            m_gathering.start();
    });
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

    m_subject = waiting.front();
    const PendingApproval &pending = *m_approvals.queue().find(m_subject);
    const QString summary = waiting.size() == 1 ? tr("%1 is waiting for you").arg(pending.agentName)
                                                : tr("%1 requests are waiting for you").arg(waiting.size());
    // Arguments are left out, since a locked screen may show it.
    m_notification.show(summary, titleOf(pending), tr("Open"));
}

} // namespace sightglass
