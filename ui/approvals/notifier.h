#pragma once

#include "core/inbox/pending_approval.h"
#include "core/platform/desktop/notification.h"

#include <QObject>
#include <QTimer>

class QWidget;

namespace sightglass {

class ApprovalService;

/// Tells the desktop of requests that arrive while the window is in the background. It never raises the
/// window.
class Notifier : public QObject
{
    Q_OBJECT

public:
    /// Both must outlive it.
    Notifier(const ApprovalService &approvals, QWidget &window);

signals:
    void clicked(sightglass::ApprovalId id);

private:
    void notify();

    const ApprovalService &m_approvals;
    QWidget &m_window;
    std::vector<ApprovalId> m_arrivals;
    QTimer m_gathering;
    ApprovalId m_subject = 0;
    DesktopNotification m_notification;
};

} // namespace sightglass
