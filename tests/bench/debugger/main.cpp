// Opens a file in the real window's debugger, and times loading, seeking and filtering as far as the pixels.

#include "core/debugger/debug_session.h"
#include "core/workspace/workspace.h"
#include "tests/bench/timing.h"
#include "ui/debugger/debugger_page.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/theme/style.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>

#include <iostream>
#include <random>

using namespace sightglass;

namespace {

constexpr int seekCount = 200;

void waitUntil(const std::function<bool()> &isDone)
{
    while (!isDone())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
}

/// The same random positions for each call, from the quickest to the slowest.
std::vector<double> timeSeeks(Position end, const std::function<void(Position)> &seek)
{
    std::mt19937 random(end);
    std::vector<double> times(seekCount);
    for (double &time : times)
        time = millisecondsOf([&] { seek(Position(random() % end)); });
    std::ranges::sort(times);
    return times;
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2) {
        std::cerr << "Usage: bench_debugger FILE\n";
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

    QElapsedTimer clock;
    clock.start();
    ThreadSession *thread = workspace.openFile(argv[1]);
    window.debug(thread);
    auto *page = window.findChild<DebuggerPage *>();
    DebugSession &session = page->session();
    const Timeline &timeline = session.timeline();
    waitUntil([&] { return timeline.end() > 0 || session.hasCaughtUp(); });
    Json figures = Json::object({{"usableMs", clock.elapsed()}});
    waitUntil([&] { return session.hasCaughtUp(); });
    if (timeline.end() == 0) {
        std::cerr << "The file has no events.\n";
        return 2;
    }
    figures.set("loadedMs", clock.elapsed());
    figures.set("listed", timeline.end());

    const auto seekAndPaint = [&](Position position) {
        session.seek(position);
        QApplication::processEvents();
    };
    figures.set("slowestSeekMs", timeSeeks(timeline.end(), [&](Position position) {
                                     std::ignore = timeline.states().transitionAt(position);
                                     std::ignore = timeline.rows().rowsAt(position, 200);
                                 }).back());
    const std::vector<double> painted = timeSeeks(timeline.end(), seekAndPaint);
    figures.set("usualPaintedSeekMs", painted[seekCount / 2]);
    figures.set("slowestPaintedSeekMs", painted.back());

    double slowestFilter = 0;
    for (const char *text : {"e", "latency budget", "TOOL_CALL", "call-77", "no such words", ""}) {
        slowestFilter = std::max(slowestFilter, millisecondsOf([&] {
                                     page->findChild<QLineEdit *>()->setText(text);
                                     QApplication::processEvents();
                                 }));
    }
    figures.set("slowestFilterMs", slowestFilter);
    std::cout << figures.serialize() << '\n';
    return 0;
}
