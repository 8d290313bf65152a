// Opens a file in the real window, and measures the CPU time of all threads until it is loaded and painted.

#include "core/workspace/workspace.h"
#include "tests/bench/timing.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/theme/style.h"

#include <QApplication>

#include <ctime>
#include <iostream>

using namespace sightglass;

int main(int argc, char **argv)
{
    const std::string_view view = argc == 3 ? argv[1] : "";
    if (view != "chat" && view != "debugger") {
        std::cerr << "Usage: bench_opening chat|debugger FILE\n";
        return 2;
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setStyle(new Style);
    Workspace workspace;
    Preferences preferences;
    MainWindow window(workspace, preferences);
    window.resize(MainWindow::usualSize);
    window.show();
    QApplication::processEvents();

    const std::clock_t start = std::clock();
    ThreadSession *thread = workspace.openFile(argv[2]);
    if (view == "debugger")
        window.debug(thread);
    while (thread->isBusy() || window.isCatchingUp())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
    window.repaint();
    std::cout << Json::object({{"cpuSeconds", double(std::clock() - start) / CLOCKS_PER_SEC},
                               {"rssMiB", peakResidentMiB()},
                               {"events", thread->summary().eventCount}})
                     .serialize()
              << '\n';
    return 0;
}
