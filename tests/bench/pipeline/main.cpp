// Times a recording or a capture from bytes in memory to rows, messages and state, as an open thread
// would get them. Reading the file and starting the program are left out, as they are for the reference.

#include "core/replay/replay.h"
#include "tests/bench/timing.h"

#include <ctime>
#include <fstream>
#include <iostream>

using namespace sightglass;

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        std::cerr << "Usage: bench_pipeline FILE [RESULT.json]\n";
        return 2;
    }
    const Result<Recording> recording = readRecordingFile(argv[1]);
    const Result<std::string> protocol = recording ? protocolOf(*recording) : recording.error();
    if (!protocol) {
        std::cerr << protocol.error().message << '\n';
        return 2;
    }

    const SharedJournal journal = journalInMemory(std::move(*entriesOf(*recording->journal)));
    const std::clock_t start = std::clock();
    Replay replay(*protocol, {.journal = journal});
    std::ignore = journal->forEach([&](const Entry &entry) {
        replay.push(entry);
        replay.takeChanges();
    });
    replay.finish();
    replay.takeChanges();
    const double cpuSeconds = double(std::clock() - start) / CLOCKS_PER_SEC;

    std::cout << Json::object({{"cpuSeconds", cpuSeconds},
                               {"rssMiB", peakResidentMiB()},
                               {"events", replay.summary().eventCount}})
                     .serialize()
              << '\n';
    if (argc == 3)
        std::ofstream(argv[2]) << replay.result().serialize();
    return 0;
}
