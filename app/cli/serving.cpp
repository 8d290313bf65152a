#include "app/cli/serving.h"

#include "app/cli/terminal.h"
#include "core/platform/signals.h"
#include "core/replay/turns.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <iostream>

namespace sightglass {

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
    exitWhenStopped(0);
    // A script may stop reading once it has the address.
    surviveClosedPipes();
    announce(greeting);
    return QCoreApplication::exec();
}

void noteFailure()
{
    exitWhenStopped(exitWrongCall);
}

} // namespace sightglass
