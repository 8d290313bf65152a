#include "app/window/arguments.h"
#include "app/window/screenshot.h"
#include "core/inbox/approval_service.h"
#include "core/platform/desktop/display.h"
#include "core/platform/private_files.h"
#include "core/store/single_instance.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"
#include "ui/approvals/notifier.h"
#include "ui/chat/chat_view.h"
#include "ui/markdown/font_loading.h"
#include "ui/shell/main_window.h"
#include "ui/theme/bundled_fonts.h"
#include "ui/theme/style.h"

#include <QApplication>
#include <QDir>
#include <QNetworkProxyFactory>
#include <QStandardPaths>
#include <QTimer>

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

int takeScreenshot(const Arguments &arguments)
{
    Workspace workspace;
    Preferences preferences;
    preferences.setThemeChoice(arguments.theme);
    MainWindow window(workspace, preferences);
    window.resize(arguments.size);
    window.show();
    ThreadSession &file = *workspace.openFile(arguments.file);
    window.showView(arguments.view);
    screenshotWhenLoaded(window, file, arguments.screenshot,
                         [](const Result<> &result) { QApplication::exit(exitCodeOf(result)); });
    return QApplication::exec();
}

/// Words for another process, whose working directory is its own.
QStringList wordsFor(const Arguments &arguments)
{
    QStringList words{"sightglass"};
    if (arguments.demo)
        words << "--demo";
    if (const std::optional<Command> &command = arguments.command) {
        QString line;
        for (const auto &[name, value] : command->environment)
            line += name + '=' + commandLineOf({value}) + ' ';
        words << "--command" << line + commandLineOf(command->words) << "--cwd" << command->folder;
    }
    if (!arguments.url.isEmpty())
        words << arguments.url;
    if (!arguments.file.isEmpty())
        words << QFileInfo(arguments.file).absoluteFilePath();
    return words;
}

void obey(const Arguments &arguments, MainWindow &window)
{
    if (arguments.demo)
        window.chat().startDemo();
    if (arguments.command)
        window.chat().startCommand(*arguments.command);
    if (!arguments.url.isEmpty())
        window.connectTo(arguments.url);
    if (!arguments.file.isEmpty())
        window.openFile(arguments.file);
}

int showWindow(const Arguments &arguments, Scheme systemScheme)
{
    const bool isChosen = !arguments.dataDirectory.isEmpty();
    const QString directory = isChosen ? arguments.dataDirectory
                                       : QStandardPaths::writableLocation(QStandardPaths::AppDataLocation);
    const Result<> folder = makePrivateFolder(directory);
    if (!folder && isChosen)
        return exitCodeOf(folder);

    SingleInstance instance(directory);
    if (folder && !instance.claim()) {
        instance.handOver(wordsFor(arguments),
                          [](const Result<> &result) { QApplication::exit(exitCodeOf(result)); });
        return QApplication::exec();
    }

    QNetworkProxyFactory::setUseSystemConfiguration(true);
    Workspace workspace(directory, systemKeychain());
    if (const QString trouble = workspace.store().trouble(); !trouble.isEmpty())
        std::cerr << "sightglass: nothing is being saved. " << trouble.toStdString() << '\n';
    Preferences preferences(directory, systemScheme);
    MainWindow window(workspace, preferences);
    const Notifier notifier(window.approvals(), window);
    QObject::connect(&notifier, &Notifier::clicked, &window, &MainWindow::showApproval);
    window.approvals().startWatching();
    QObject::connect(&instance, &SingleInstance::argumentsReceived, &window, [&](const QStringList &words) {
        if (const Result<Arguments> later = parseArguments(words)) {
            if (later->demo || later->command || !later->file.isEmpty())
                window.showView("chat");
            obey(*later, window);
        }
        window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
        window.raise();
        window.activateWindow();
    });
    if (!arguments.demo && !arguments.command && arguments.url.isEmpty() && arguments.file.isEmpty())
        window.resume();
    obey(arguments, window);
    window.show();
    // Once the window has been painted, and before anyone can have typed a message.
    QTimer::singleShot(std::chrono::milliseconds(300), &window, preloadFonts);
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
    addBundledFonts();
    QApplication::setStyle(new Style);
    return isScreenshot ? takeScreenshot(*arguments) : showWindow(*arguments, systemScheme);
}
