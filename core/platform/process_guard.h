#pragma once

#include "core/result.h"

#include <functional>

class QProcess;

namespace sightglass {

/// What sees to it that a ChildProcess ends.
struct ProcessGuard {
    /// Asks the program to end, and kills it a second later. Call it once at most.
    std::function<void()> endProgram;
    /// Whether it goes on with that after this process has ended.
    bool isIndependent = false;
};

/// For a process that is about to start. The error is the system's.
Result<ProcessGuard> guardProcess(QProcess &process);

} // namespace sightglass
