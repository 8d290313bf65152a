#pragma once

#include <QApplication>
#include <QTimer>
#include <QWidget>

#include <cstdlib>

/// Ends the process once its window has been painted, so that the life of the process is the figure.
class ExitAfterFirstPaint : public QObject
{
public:
    explicit ExitAfterFirstPaint(QWidget &window) { window.installEventFilter(this); }

    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::Paint)
            QTimer::singleShot(0, this, [] { std::_Exit(0); });
        return false;
    }
};
