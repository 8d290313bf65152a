#include "app/window/arguments.h"

#include "core/clients/endpoint.h"
#include "core/protocols/registry.h"
#include "ui/shell/main_window.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>

namespace sightglass {
namespace {

constexpr auto help = R"(Usage: sightglass [FILE | URL | FOLDER] [--demo] [--data-dir DIR]
   or: sightglass --command 'COMMAND' [--cwd DIR]
   or: sightglass FILE --screenshot OUT.png [--view VIEW] [--theme light|dark] [--size 1440x900]

A desktop window onto running AI agents.

  FILE                  Show a recording or a captured stream, read-only.
  URL                   Start a thread with the agent at this address.
  FOLDER                Attach to the agents in a folder of %1.
  --command 'COMMAND'   Start a thread with a coding agent: its program and its arguments.
  --cwd DIR             The command's working folder; this one unless given.
  --demo                Start a thread with the built-in scripted agent.
  --data-dir DIR        Keep threads, connections and settings in DIR.
  --screenshot OUT.png  Write a picture of the window showing FILE, and exit. Needs no display.
  --view VIEW           What the picture shows: chat (unless given), approvals, debugger or compare.
  --theme light|dark    The picture's theme; light unless given.
  --size WIDTHxHEIGHT   The picture's size; 1440x900 unless given.
  -h, --help            Show this text.
  -v, --version         Show the version.
)";

Error refusal(const QString &sentence)
{
    return {sentence.toStdString()};
}

bool looksLikeUrl(const QString &word)
{
    static const QRegularExpression address(R"(^\s*([a-zA-Z][\w+.-]*://|([\w.-]+|\[[\w:]+\]):\d+(/|$)))");
    return address.match(word).hasMatch() && !QFileInfo::exists(word);
}

Result<QSize> parseSize(const QString &text)
{
    constexpr QSize smallest = MainWindow::smallestSize;
    constexpr int longestSide = 8192;
    const QSize size(text.section('x', 0, 0).toInt(), text.section('x', 1).toInt());
    if (size.expandedTo(smallest).boundedTo({longestSide, longestSide}) == size)
        return size;
    return refusal(QString("--size takes WIDTHxHEIGHT, from %1x%2 to %3x%3, not \"%4\".")
                       .arg(smallest.width())
                       .arg(smallest.height())
                       .arg(longestSide)
                       .arg(text));
}

Result<Arguments> withScreenshot(Arguments arguments, const QCommandLineParser &parser)
{
    arguments.screenshot = parser.value("screenshot");
    if (arguments.screenshot.isEmpty())
        return refusal("--screenshot needs the name of the picture to write.");
    if (arguments.file.isEmpty() || arguments.demo || arguments.command)
        return refusal("--screenshot needs a FILE to show, and takes no URL, --command or --demo.");
    arguments.view = parser.value("view");
    if (const QStringList views = MainWindow::viewNames(); !views.contains(arguments.view))
        return refusal(
            QString("There is no \"%1\" view. There are: %2.").arg(arguments.view, views.join(", ")));
    const QString theme = parser.value("theme");
    if (theme != "light" && theme != "dark")
        return refusal(QString("--theme takes light or dark, not \"%1\".").arg(theme));
    arguments.theme = theme == "dark" ? ThemeChoice::Dark : ThemeChoice::Light;
    const Result<QSize> size = parser.isSet("size") ? parseSize(parser.value("size")) : MainWindow::usualSize;
    if (!size)
        return size.error();
    arguments.size = *size;
    return arguments;
}

} // namespace

Result<Arguments> parseArguments(const QStringList &words)
{
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption({"h", "help"}, QString()),
                       QCommandLineOption({"v", "version"}, QString()),
                       QCommandLineOption("demo"),
                       {"command", {}, "COMMAND"},
                       {"cwd", {}, "DIR", "."},
                       {"data-dir", {}, "DIR"},
                       {"screenshot", {}, "OUT"},
                       {"view", {}, "VIEW", "chat"},
                       {"theme", {}, "THEME", "light"},
                       {"size", {}, "SIZE"}});
    if (!parser.parse(words))
        return refusal(parser.errorText());
    if (parser.isSet("help") || parser.isSet("version"))
        return Arguments{.reply = parser.isSet("help") ? QString(help).arg(folderProtocolTitles())
                                                       : "sightglass " SIGHTGLASS_VERSION "\n"};
    if (parser.positionalArguments().size() > 1)
        return refusal("Give one FILE or URL, not several.");

    Arguments arguments{.demo = parser.isSet("demo"), .dataDirectory = parser.value("data-dir")};
    if (parser.isSet("data-dir") && arguments.dataDirectory.isEmpty())
        return refusal("--data-dir needs the name of a directory.");
    const QString target = parser.positionalArguments().value(0);
    if (QFileInfo(target).isDir())
        arguments.url = QFileInfo(target).absoluteFilePath();
    else
        (looksLikeUrl(target) ? arguments.url : arguments.file) = target;
    if (const Result<QUrl> url = parseEndpoint(arguments.url); !arguments.url.isEmpty() && !url)
        return url.error();
    if (parser.isSet("command")) {
        const Result<Command> command = parseCommandIn(parser.value("command"), parser.value("cwd"));
        if (!command)
            return command.error();
        if (!target.isEmpty())
            return refusal("Give the whole of --command in quotes, and no FILE or URL with it.");
        arguments.command = *command;
    } else if (parser.isSet("cwd")) {
        return refusal("--cwd works only with --command.");
    }

    if (parser.isSet("screenshot"))
        return withScreenshot(arguments, parser);
    for (const QString option : {"view", "theme", "size"}) {
        if (parser.isSet(option))
            return refusal(QString("--%1 works only with --screenshot.").arg(option));
    }
    return arguments;
}

} // namespace sightglass
