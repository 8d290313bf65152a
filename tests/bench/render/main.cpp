// Times the `history` workload from SSE frames to pixels: a long thread, then a long answer in deltas.

#include "tests/bench/timing.h"
#include "tests/bench/transcript_bench.h"

#include <QApplication>
#include <QFile>

#include <ctime>
#include <iostream>

using namespace sightglass;

namespace {

constexpr int scrollSteps = 1000;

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

} // namespace

int main(int argc, char **argv)
{
    const auto application = offscreenApplication(argc, argv);

    QFile file(QApplication::arguments().value(1));
    std::vector<std::string> frames =
        file.open(QFile::ReadOnly) ? framesOf(file) : std::vector<std::string>();
    const auto answer = std::ranges::find_if(frames, [](const std::string &frame) {
        return frame.find("TEXT_MESSAGE_START") != std::string::npos;
    });
    if (answer == frames.end()) {
        std::cerr << "Usage: bench_render FILE.sse [--no-scrolling], where the file is an AG-UI stream with "
                     "a text message.\n";
        return 2;
    }

    TranscriptBench bench;
    for (std::string &frame : std::span(frames.begin(), answer))
        bench.push(std::move(frame));
    const ChangeSet history = bench.takeChanges();
    const double open = millisecondsOf([&] { bench.show(history); });

    std::vector<double> updates;
    const std::clock_t streamStart = std::clock();
    for (std::string &frame : std::span(answer, frames.end())) {
        updates.push_back(millisecondsOf([&] {
            bench.push(std::move(frame));
            bench.show(bench.takeChanges());
        }));
    }
    const double streamSeconds = double(std::clock() - streamStart) / CLOCKS_PER_SEC;

    std::vector<double> scrolls(QApplication::arguments().contains("--no-scrolling") ? 1 : scrollSteps);
    std::ranges::generate(scrolls, [&] { return millisecondsOf([&] { bench.scrollUp(); }); });

    const Json result = Json::object({{"openMs", rounded(open)},
                                      {"streamCpuSeconds", streamSeconds},
                                      {"p99UpdateMs", rounded(percentile(updates, 0.99))},
                                      {"scrollP99Ms", rounded(percentile(scrolls, 0.99))},
                                      {"rssMiB", rounded(peakResidentMiB())}});
    std::cout << result.serialize() << '\n';
    return 0;
}
