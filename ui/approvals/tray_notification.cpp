#include "ui/approvals/tray_notification.h"

#include <QEvent>
#include <QSystemTrayIcon>
#include <QWidget>

namespace sightglass {

TrayNotification::TrayNotification(QWidget &window, QObject *parent)
    : QObject(parent)
    , m_window(window)
{
}

void TrayNotification::show(const QString &summary, const QString &body)
{
    // Not before, since making one asks the desktop for its tray and waits for the answer.
    if (!m_icon) {
        m_icon = new QSystemTrayIcon(m_window.windowIcon(), this);
        m_icon->setToolTip(tr("Sightglass is waiting for you"));
        connect(m_icon, &QSystemTrayIcon::messageClicked, this, &TrayNotification::clicked);
        connect(m_icon, &QSystemTrayIcon::activated, this, &TrayNotification::clicked);
        m_window.installEventFilter(this);
    }
    m_icon->show();
    m_icon->showMessage(summary, body, m_icon->icon());
}

bool TrayNotification::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::WindowActivate)
        m_icon->hide();
    return false;
}

} // namespace sightglass
