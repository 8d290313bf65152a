#include "app/cli/terminal.h"

#include "core/replay/turns.h"

#include <QCommandLineParser>

#include <iostream>

namespace sightglass {

void complain(std::string sentence)
{
    std::ranges::replace(sentence, '\n', ' ');
    std::cerr << "sightglass-cli: " << harmlessInTerminal(sentence) << '\n';
}

int refuse(const Error &error)
{
    complain(error.message);
    return exitWrongCall;
}

std::optional<int> parseArguments(QCommandLineParser &parser, const QString &command,
                                  const QStringList &arguments)
{
    const QCommandLineOption help({"h", "help"}, "Show this help.");
    parser.addOption(help);
    if (!parser.parse(QStringList(command) + arguments))
        return refuse({parser.errorText().toStdString()});
    if (!parser.isSet(help))
        return std::nullopt;
    std::cout << parser.helpText().replace(" [options]", ' ' + command + " [options]").toStdString();
    return 0;
}

} // namespace sightglass
