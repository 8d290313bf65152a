#include "app/cli/serving.h"

#include "app/cli/terminal.h"
#include "core/replay/turns.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <csignal>
#include <iostream>

namespace sightglass {
namespace {

volatile std::sig_atomic_t exitCode = 0;

} // namespace

void declarePortOption(QCommandLineParser &parser)
{
    parser.addOption(
        {"port", "The port of 127.0.0.1 to listen on. Without it, a free one is taken.", "N", "0"});
}

void announce(const std::string &sentence)
{
    std::cout << harmlessInTerminal(sentence) << '\n' << std::flush;
}

int serveUntilStopped(const std::string &greeting)
{
    // Nothing is buffered, so nothing is left to do.
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { std::_Exit(exitCode); });
    // A script may stop reading once it has the address.
    std::signal(SIGPIPE, SIG_IGN);
    announce(greeting);
    return QCoreApplication::exec();
}

void noteFailure()
{
    exitCode = exitWrongCall;
}

} // namespace sightglass
