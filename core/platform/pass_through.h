#pragma once

#include "core/result.h"

#include <QStringList>

#include <functional>
#include <string_view>

namespace sightglass {

class ChildProcess;

enum class StandardStream { Input, Output, Errors };

struct ProgramEnd {
    int exitCode = 0;
    int signal = 0; ///< The one that ended it, if any.
    bool wasSignalled = false; ///< A signal that this process got was passed on to it.
};

/// Sees bytes before they pass. It is called from other threads, but never twice at once.
using StreamObserver = std::function<void(StandardStream, std::string_view bytes)>;

/// Runs a program in the place of this process, and returns once it has ended. Its standard streams become
/// ours, with their back-pressure and their ends. On Linux it gets the signals that we get, and elsewhere its
/// input passes in lines. The error is the system's reason why it could not be started.
Result<ProgramEnd> passThrough(ChildProcess &process, const QString &program, const QStringList &arguments,
                               const StreamObserver &observe);

/// Ends this process as the program ended.
[[noreturn]] void endAs(const ProgramEnd &end);

} // namespace sightglass
