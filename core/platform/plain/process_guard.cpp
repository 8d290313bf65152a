#include "core/platform/process_guard.h"

#include <QProcess>
#include <QTimer>

namespace sightglass {

// Qt can reach only the program itself. After a crash of ours it is left with the end of its input.
Result<ProcessGuard> guardProcess(QProcess &process)
{
    return ProcessGuard{[&process] {
        process.terminate();
        QTimer::singleShot(std::chrono::seconds(1), &process, &QProcess::kill);
    }};
}

} // namespace sightglass
