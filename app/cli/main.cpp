#include "app/cli/check_command.h"
#include "app/cli/diff_command.h"
#include "app/cli/file_commands.h"
#include "app/cli/run_command.h"
#include "app/cli/serve_command.h"
#include "app/cli/tap_command.h"
#include "app/cli/terminal.h"
#include "app/cli/test_command.h"
#include "core/json/text.h"
#include "core/platform/standard_streams.h"

#include <QCoreApplication>

#include <iostream>

using namespace sightglass;

namespace {

constexpr std::string_view usage = R"(Usage: sightglass-cli COMMAND [ARGUMENTS]

  replay FILE   Print the conversation in a recording or a capture.
  events FILE   Print its AG-UI events, one to a line.
  check FILE    List its problems. Takes several files, or an agent's URL.
  diff A B      Line up the conversations in two files, and print what differs.
  run URL       Send messages to an agent, and print the conversation.
  test FILE     Hold recorded conversations again, and fail if they go differently.
  tap URL       Stand between an app and its agent, and record their conversations.
  serve FILE    Play a recording as an AG-UI endpoint.

run, test, check and tap take --command 'PROGRAM ARGUMENTS' in place of a URL, for a coding agent.
Each command explains its options with --help.
)";

int dispatch(const QString &command, const QStringList &arguments)
{
    if (command == u"replay")
        return replayCommand(arguments);
    if (command == u"events")
        return eventsCommand(arguments);
    if (command == u"check")
        return checkCommand(arguments);
    if (command == u"diff")
        return diffCommand(arguments);
    if (command == u"run")
        return runCommand(arguments);
    if (command == u"test")
        return testCommand(arguments);
    if (command == u"tap")
        return tapCommand(arguments);
    if (command == u"serve")
        return serveCommand(arguments);
    if (command == u"--version")
        std::cout << "sightglass-cli " SIGHTGLASS_VERSION "\n";
    else if (command == u"--help" || command == u"-h" || command == u"help")
        std::cout << usage;
    else
        return refuse({"There is no command " + inQuotes(command.toStdString()) + ". Try --help."});
    return 0;
}

} // namespace

int main(int argc, char **argv)
{
    // From 6.5 Qt announces that it replaces a locale without UTF-8, which most containers and CI jobs have.
    // Standard error is for our own words, or those of a program behind the tap.
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(nullptr);
    useRawStandardStreams();
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() < 2) {
        std::cerr << usage;
        return exitWrongCall;
    }
    const int exitCode = dispatch(arguments[1], arguments.mid(2));
    return std::cout.flush() ? exitCode : refuse({"The output could not be written."});
}
