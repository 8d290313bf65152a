#include "core/platform/signals.h"

#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace sightglass {

void exitWhenStopped(int code)
{
    static volatile std::sig_atomic_t exitCode = 0;
    exitCode = code;
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { std::_Exit(exitCode); });
}

void surviveClosedPipes()
{
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

} // namespace sightglass
