#pragma once

#include <QTimer>

class QWidget;

namespace sightglass {

/// A timer for a widget's animation or clock. It runs only while it is wanted and the widget is on screen.
class Ticker : public QObject
{
    Q_OBJECT

public:
    Ticker(QWidget *widget, std::chrono::milliseconds interval);

    void setWanted(bool wanted);

signals:
    void ticked();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void startOrStop();

    QTimer *m_timer = new QTimer(this);
    bool m_wanted = false;
    bool m_shown = false;
};

} // namespace sightglass
