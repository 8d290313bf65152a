// The least that a Qt window with text in it can cost. It links nothing of ours.

#include "tests/bench/first_paint.h"

#include <QLabel>
#include <QMainWindow>

int main(int argc, char **argv)
{
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new QLabel("Empty"));
    window.resize(1440, 900);
    const ExitAfterFirstPaint exit(window);
    window.show();
    return QApplication::exec();
}
