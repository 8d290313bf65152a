#include "ui/requests/decision_guard.h"

#include <QAbstractButton>
#include <QApplication>

namespace sightglass {

DecisionGuard::DecisionGuard(QObject *parent)
    : QObject(parent)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &DecisionGuard::armedChanged);
}

void DecisionGuard::restart()
{
    constexpr int shortest = 500;
    m_isClickValid = false;
    m_timer.start(std::max(shortest, QApplication::doubleClickInterval()));
    emit armedChanged();
}

void DecisionGuard::watch(QAbstractButton *button)
{
    button->installEventFilter(this);
}

bool DecisionGuard::eventFilter(QObject *watched, QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        m_isClickValid = isArmed() && event->type() == QEvent::MouseButtonPress;
        break;
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        break;
    default:
        return false;
    }
    if (!m_isClickValid)
        static_cast<QAbstractButton *>(watched)->setDown(false);
    return !m_isClickValid;
}

} // namespace sightglass
