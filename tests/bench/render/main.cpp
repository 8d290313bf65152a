// Times the `history` workload from SSE frames to pixels: a long thread, then a long answer in deltas.

#include "core/replay/replay.h"
#include "ui/models/transcript_model.h"
#include "ui/theme/style.h"
#include "ui/theme/theme.h"
#include "ui/transcript/transcript_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QScrollBar>

#include <sys/resource.h>

#include <cmath>
#include <ctime>
#include <iostream>

using namespace sightglass;

namespace {

constexpr int scrollSteps = 1000;
constexpr int scrollDistance = 120;

double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double percentile99(std::vector<double> samples)
{
    std::ranges::sort(samples);
    return samples[size_t(std::ceil(0.99 * double(samples.size()))) - 1];
}

double peakResidentMiB()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef Q_OS_MACOS
    return double(usage.ru_maxrss) / 1024 / 1024;
#else
    return double(usage.ru_maxrss) / 1024;
#endif
}

Json rounded(double value)
{
    return std::round(value * 100) / 100;
}

std::vector<std::string> framesOf(QFile &file)
{
    std::vector<std::string> frames(1);
    while (!file.atEnd()) {
        const QByteArray line = file.readLine();
        frames.back().append(line.constData(), line.size());
        if (line == "\n" && !file.atEnd())
            frames.emplace_back();
    }
    return frames;
}

class Bench
{
public:
    Bench()
    {
        m_view.resize(900, 700);
        m_view.show();
        QApplication::processEvents();
        m_replay.push({.link = 1, .content = Entry::Request{.method = "POST", .url = "/agent"}});
        m_replay.push({.link = 1, .content = Entry::Response{200, {{"content-type", "text/event-stream"}}}});
    }

    void push(std::string frame) { m_replay.push({.link = 1, .content = Entry::Data{std::move(frame)}}); }
    ChangeSet takeChanges() { return m_replay.takeChanges(); }

    void show(ChangeSet changes)
    {
        m_model.apply(std::move(changes));
        paint();
    }

    void scrollUp()
    {
        m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() - scrollDistance);
        paint();
    }

private:
    /// repaint() would be put off if the last one was less than a frame ago, and so time nothing.
    void paint()
    {
        m_view.viewport()->update();
        QApplication::processEvents();
    }

    Replay m_replay{"ag-ui"};
    TranscriptModel m_model;
    TranscriptView m_view{&m_model};
};

} // namespace

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setStyle(new Style);
    setTheme(Theme(Scheme::Dark));

    QFile file(QApplication::arguments().value(1));
    std::vector<std::string> frames =
        file.open(QFile::ReadOnly) ? framesOf(file) : std::vector<std::string>();
    const auto answer = std::ranges::find_if(frames, [](const std::string &frame) {
        return frame.find("TEXT_MESSAGE_START") != std::string::npos;
    });
    if (answer == frames.end()) {
        std::cerr << "Usage: bench_render FILE.sse, where the file is an AG-UI stream with a text message.\n";
        return 2;
    }

    Bench bench;
    for (std::string &frame : std::span(frames.begin(), answer))
        bench.push(std::move(frame));
    ChangeSet history = bench.takeChanges();
    const double open = millisecondsOf([&] { bench.show(std::move(history)); });

    std::vector<double> updates;
    const std::clock_t streamStart = std::clock();
    for (std::string &frame : std::span(answer, frames.end())) {
        updates.push_back(millisecondsOf([&] {
            bench.push(std::move(frame));
            bench.show(bench.takeChanges());
        }));
    }
    const double streamSeconds = double(std::clock() - streamStart) / CLOCKS_PER_SEC;

    std::vector<double> scrolls(scrollSteps);
    std::ranges::generate(scrolls, [&] { return millisecondsOf([&] { bench.scrollUp(); }); });

    const Json result = Json::object({{"openMs", rounded(open)},
                                      {"streamCpuSeconds", rounded(streamSeconds)},
                                      {"p99UpdateMs", rounded(percentile99(updates))},
                                      {"scrollP99Ms", rounded(percentile99(scrolls))},
                                      {"rssMiB", rounded(peakResidentMiB())}});
    std::cout << result.serialize() << '\n';
    return 0;
}
