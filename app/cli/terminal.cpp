#include "app/cli/terminal.h"

#include "core/json/text.h"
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

Result<Format> readFormat(const QCommandLineParser &parser)
{
    const QString format = parser.isSet("format") ? parser.value("format")
                         : parser.isSet("json")   ? "json"
                                                  : "text";
    if (parser.isSet("json") && format != u"json")
        return Error{"Give --json or --format, not both."};
    if (format == u"text")
        return Format::Text;
    if (format == u"json")
        return Format::Json;
    if (format == u"junit")
        return Format::JUnit;
    return Error{"--format takes text, json or junit, not " + inQuotes(format.toStdString()) + "."};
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
