#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/chat/chat_view.h"
#include "ui/search/palette_choices.h"

#include <QDialog>
#include <QLabel>
#include <QMenuBar>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Opens it, as a click on its title would.
QMenu *openMenu(Window &window, const QString &title)
{
    auto *bar = window.find<QMenuBar>();
    for (QAction *action : bar->actions()) {
        if (action->text().remove('&') == title)
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(action).center());
    }
    return window.find<QMenu>();
}

QStringList namesIn(const QMenu &menu)
{
    QStringList names;
    for (const QAction *action : menu.actions()) {
        if (!action->isSeparator())
            names << commandName(*action).section('\t', 0, 0).replace("&&", "&");
    }
    return names;
}

void closeMenu(Window &window, QMenu &menu)
{
    menu.close();
    window.find<QMenuBar>()->setActiveAction(nullptr);
    window.widget().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window.widget()));
}

/// Each line of the sheet that F1 opens, as "meaning: keys".
QStringList linesOfKeySheet(Window &window)
{
    window.press(Qt::Key_F1);
    const auto *sheet = window.find<QDialog>();
    if (!sheet)
        return {};
    const QList<QLabel *> keys = sheet->findChildren<QLabel *>("keys");
    QStringList lines;
    for (const QLabel *meaning : sheet->findChildren<QLabel *>("meaning"))
        lines << meaning->text() + ": " + keys.at(lines.size())->text();
    window.choose("Close");
    return lines;
}

} // namespace

class DesktopTest : public QObject
{
    Q_OBJECT

private slots:
    void theMenusAndTheKeySheetHaveEveryCommandOfThePalette()
    {
        Window window;
        window.workspace().newThread(*window.workspace().startDemo());
        window.say("Why?");
        for (const QString &view : MainWindow::viewNames()) {
            window.widget().showView(view);
            QTRY_VERIFY(!window.widget().isCatchingUp());
            QStringList inMenus;
            for (const char *title : {"File", "View", "Commands", "Settings", "Help"}) {
                QMenu *menu = openMenu(window, title);
                QVERIFY2(menu, title);
                inMenus << title << namesIn(*menu);
                closeMenu(window, *menu);
            }
            const QStringList sheet = linesOfKeySheet(window);
            for (const QAction *command : commandsOf(window.widget())) {
                const QString name = commandName(*command);
                const QString keys = command->shortcut().toString().replace("Return", "Enter");
                QVERIFY2(inMenus.contains(name) && name != "&File", qPrintable(view + ": " + name));
                QVERIFY2(keys.isEmpty() || !sheet.filter(name + ": " + keys).isEmpty(), qPrintable(name));
            }
        }
    }

    void aMenuGivesItsCommandFromAnyView()
    {
        Window window;
        window.workspace().newThread(*window.workspace().startDemo());
        window.say("Why?");
        QVERIFY(openMenu(window, "Commands"));
        window.choose("Problems\tF8");
        QVERIFY(window.button("Back to the chat"));

        window.widget().showView("debugger");
        QVERIFY(openMenu(window, "File"));
        window.choose("New thread");
        QVERIFY(window.find("Message"));
        QCOMPARE(window.transcript(), "");

        QVERIFY(openMenu(window, "Help"));
        window.choose("About Sightglass");
        QVERIFY(window.shows("MIT licence"));
    }

    void recentFilesAreThoseThatOpenedNewestFirst()
    {
        const QTemporaryDir data;
        {
            Window window(data.path());
            for (const char *name : {"R&D, one.sse", "two.sse", "R&D, one.sse"}) {
                QFile file(data.filePath(name));
                QVERIFY(file.open(QIODevice::WriteOnly) && file.write(runSaying(name).body.c_str()) > 0);
                file.close();
                Window::drop(&window.widget(), file.fileName());
                window.waitUntilIdle();
            }
            Window::drop(&window.widget(), data.filePath("missing.sse"));
            QTRY_VERIFY(window.shows("No such file"));
        }
        Window window(data.path());
        QMenu *file = openMenu(window, "File");
        QVERIFY(file);
        const QMenu *recent = file->findChild<QMenu *>();
        QCOMPARE(namesIn(*recent),
                 QStringList({data.filePath("R&D, one.sse"), data.filePath("two.sse"), "Clear this list"}));
        closeMenu(window, *file);
        recent->actions().at(1)->trigger();
        QTRY_COMPARE(window.transcript(), "two.sse");

        recent->actions().last()->trigger();
        QVERIFY(openMenu(window, "File"));
        QVERIFY(!recent->isEnabled());
    }

    void theSendKeyIsAChoiceThatIsKept()
    {
        const QTemporaryDir data;
        const ScriptedServer server({runSaying("Thanks")});
        {
            Window window(data.path());
            window.connectTo({.name = "Agent", .url = server.url()});
            QVERIFY(linesOfKeySheet(window).contains("Send: Enter"));
            window.chooseSetting("Ctrl+Enter");
            window.enter("one");
            window.type("two");
            QCOMPARE(window.draft(), "one\ntwo");
            window.press(Qt::Key_Return, Qt::ControlModifier);
            window.waitUntilIdle();
            QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), "one\ntwo");
        }
        Window window(data.path());
        window.waitUntilIdle();
        QVERIFY(linesOfKeySheet(window).contains("Send: Ctrl+Enter"));
        window.find("Message")->setFocus();
        window.enter("three");
        QCOMPARE(window.draft(), "three\n");
    }
};

SIGHTGLASS_TEST(DesktopTest)
#include "desktop_test.moc"
