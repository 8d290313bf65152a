#include "core/transcript/huge_text.h"
#include "tests/bench/threads/bench.h"
#include "ui/search/find_bar.h"
#include "ui/transcript/scene.h"
#include "ui/transcript/transcript_view.h"

#include <QApplication>
#include <QClipboard>
#include <QDeadlineTimer>

#include <ctime>

namespace sightglass::bench {
namespace {

/// The longest that the GUI thread has gone without looking for input.
class StallWatch : public QObject
{
public:
    StallWatch()
    {
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.callOnTimeout(this, &StallWatch::note);
        m_clock.start();
        m_timer.start(2);
    }

    qint64 longestMs() const { return m_longest; }
    /// The same without the time that other processes took.
    double longestCpuMs() const { return m_longestCpu; }

private:
    static double cpuMs()
    {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
    }

    void note()
    {
        m_longest = std::max(m_longest, m_clock.restart());
        const double before = std::exchange(m_cpu, cpuMs());
        m_longestCpu = std::max(m_longestCpu, m_cpu - before);
    }

    QTimer m_timer;
    QElapsedTimer m_clock;
    qint64 m_longest = 0;
    double m_cpu = cpuMs();
    double m_longestCpu = 0;
};

void letPaint()
{
    const QDeadlineTimer end(50);
    waitUntil([&end] { return end.hasExpired(); });
}

} // namespace

Json readHugeText(const QString &folder, const QUrl &agent)
{
    Session session(folder);
    ThreadSession &thread = *session.workspace.newThread({.url = agent, .protocol = "ag-ui"});
    waitUntil([&] { return session.window.isActiveWindow() && !thread.isBusy(); });
    Scene &scene = *session.window.findChild<TranscriptView *>()->findChild<Scene *>();
    session.window.repaint();

    StallWatch watch;
    say(thread, "Go");
    waitUntil([&] { return !thread.isBusy(); });
    const Row row = thread.rows().at(1);
    const size_t size = hugeTextsOf(row).at(0).size();
    for (const Hotspot::Action action : {Hotspot::Action::Fold, Hotspot::Action::ShowAll}) {
        scene.activate(row.id, {action});
        letPaint();
    }
    session.window.findChild<FindBar *>()->openAt(row.id, "needle");
    waitUntil([&] { return !scene.selection().isEmpty(); });
    letPaint();
    waitForStore(session.workspace);
    Json figures = Json::object({{"stallMs", watch.longestMs()},
                                 {"stallCpuMs", watch.longestCpuMs()},
                                 {"peakMB", statusKiB("VmHWM") * 1024 / 1e6},
                                 {"bytes", size}});

    if (scene.selection().text() != u"needle")
        qFatal("The search has found something else.");
    scene.activate(row.id, {Hotspot::Action::Copy});
    if (QApplication::clipboard()->text().toUtf8().size() < qsizetype(size))
        qFatal("Not all of it was copied.");
    return figures;
}

} // namespace sightglass::bench
