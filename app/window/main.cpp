#include "app/window/arguments.h"
#include "app/window/screenshot.h"
#include "core/workspace/workspace.h"
#include "ui/chat/chat_job.h"
#include "ui/shell/main_window.h"
#include "ui/theme/style.h"

#include <QApplication>
#include <QDir>
#include <QStandardPaths>

#include <iostream>

using namespace sightglass;

namespace {

int exitCodeOf(const Result<> &result)
{
    if (result)
        return 0;
    std::cerr << "sightglass: " << result.error().message << '\n';
    return 2;
}

/// Without one, Qt would abort with advice to reinstall the application.
bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char *name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

int takeScreenshot(const Arguments &arguments)
{
    Workspace workspace;
    Preferences preferences;
    preferences.setThemeChoice(arguments.theme);
    MainWindow window(workspace, preferences);
    window.resize(arguments.size);
    window.show();
    screenshotWhenLoaded(window, *workspace.openFile(arguments.file), arguments.screenshot,
                         [](const Result<> &result) { QApplication::exit(exitCodeOf(result)); });
    return QApplication::exec();
}

int showWindow(const Arguments &arguments, Scheme systemScheme)
{
    QString directory = arguments.dataDirectory;
    if (directory.isEmpty())
        directory = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    else if (!QDir().mkpath(directory))
        return exitCodeOf(Error{"Cannot create the data directory " + directory.toStdString() + "."});

    Workspace workspace;
    Preferences preferences(directory, systemScheme);
    MainWindow window(workspace, preferences);
    if (arguments.demo)
        window.chat().startDemo();
    if (!arguments.url.isEmpty())
        window.chat().connectTo(arguments.url);
    if (!arguments.file.isEmpty())
        workspace.openFile(arguments.file);
    window.show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char **argv)
{
    const Result<Arguments> arguments = parseArguments(QStringList(argv, argv + argc));
    if (!arguments)
        return exitCodeOf(arguments.error());
    if (!arguments->reply.isEmpty()) {
        std::cout << arguments->reply.toStdString();
        return 0;
    }
    const bool isScreenshot = !arguments->screenshot.isEmpty();
    if (isScreenshot)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    if (!hasDisplay())
        return exitCodeOf(
            Error{"There is no display to open a window on. --screenshot and sightglass-cli need none."});

    const QApplication application(argc, argv);
    QApplication::setApplicationName("sightglass");
    QApplication::setDesktopFileName("sightglass");
    const Scheme systemScheme = schemeOf(QApplication::palette());
    QApplication::setStyle(new Style);
    return isScreenshot ? takeScreenshot(*arguments) : showWindow(*arguments, systemScheme);
}
