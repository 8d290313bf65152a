#include "ui/widgets/ticker.h"

#include <QEvent>
#include <QWidget>

namespace sightglass {

Ticker::Ticker(QWidget *widget, std::chrono::milliseconds interval)
    : QObject(widget)
    , m_shown(widget->isVisible())
{
    m_timer->setInterval(interval);
    connect(m_timer, &QTimer::timeout, this, &Ticker::ticked);
    widget->installEventFilter(this);
}

void Ticker::setWanted(bool wanted)
{
    m_wanted = wanted;
    startOrStop();
}

bool Ticker::eventFilter(QObject *, QEvent *event)
{
    // These events also report a minimised window, whose widgets still call themselves visible.
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_shown = event->type() == QEvent::Show;
        startOrStop();
    }
    return false;
}

void Ticker::startOrStop()
{
    if (!m_wanted || !m_shown)
        m_timer->stop();
    else if (!m_timer->isActive())
        m_timer->start();
}

} // namespace sightglass
