#pragma once

#include <QObject>

class QSystemTrayIcon;
class QWidget;

namespace sightglass {

/// A notification from an icon in the tray, which stays there until `window` is active again.
class TrayNotification : public QObject
{
    Q_OBJECT

public:
    TrayNotification(QWidget &window, QObject *parent);

    /// Both are plain text.
    void show(const QString &summary, const QString &body);

signals:
    void clicked();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget &m_window;
    QSystemTrayIcon *m_icon = nullptr;
};

} // namespace sightglass
