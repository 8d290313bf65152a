#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/window/window.h"
#include "ui/search/palette_choices.h"

#include <QAccessible>
#include <QClipboard>
#include <QTabWidget>
#include <QToolButton>
#include <QTranslator>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// Marks each string that asks to be translated.
class MarkingTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char *, const char *source, const char *, int) const override
    {
        return QString::fromUtf8(source) + mark;
    }

    static constexpr QChar mark{0x200b};
};

/// Calls `inspect` on each page of the window, with the demo's pause and its form to show.
void tour(Window &window, const std::function<void()> &inspect)
{
    inspect();
    for (const char *message : {"form", "Why?"}) {
        window.workspace().newThread(*window.workspace().startDemo());
        window.say(message);
        window.widget().repaint();
        inspect();
    }
    for (const QString &view : MainWindow::viewNames()) {
        window.widget().showView(view);
        QTRY_VERIFY(!window.widget().isCatchingUp());
        inspect();
        auto *tabs = window.find<QTabWidget>();
        for (int tab = 0; tabs && tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            inspect();
        }
    }
}

QString describe(const QWidget *widget)
{
    return QString("%1 \"%2\" in %3")
        .arg(widget->metaObject()->className(), widget->property("text").toString(),
             widget->parentWidget()->metaObject()->className());
}

QStringList itemsOf(QWidget *widget)
{
    const QAccessibleInterface *holder = QAccessible::queryAccessibleInterface(widget);
    QStringList items;
    for (int index = 0; index < holder->childCount() && !holder->child(index)->object(); ++index)
        items << holder->child(index)->text(QAccessible::Name);
    return items;
}

} // namespace

class AccessTest : public QObject
{
    Q_OBJECT

private slots:
    void everyControlHasANameAndAWayByKeyboard()
    {
        Window window;
        QStringList faults;
        tour(window, [&] {
            const QList<QPointer<QAction>> commands = commandsOf(window.widget());
            for (QWidget *widget : window.widget().findChildren<QWidget *>()) {
                if (!widget->isVisible() || !widget->isEnabled() || widget->focusProxy())
                    continue;
                const bool isInTabOrder = widget->focusPolicy() & Qt::TabFocus;
                const bool isButton = qobject_cast<QAbstractButton *>(widget);
                const auto *tool = qobject_cast<QToolButton *>(widget);
                const bool isInPalette =
                    tool && std::ranges::any_of(commands, [tool](const QAction *command) {
                        return tool->defaultAction() && command->text() == tool->defaultAction()->text();
                    });
                if ((isInTabOrder || isButton)
                    && QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                    faults << "no name: " + describe(widget);
                if (isButton && !isInTabOrder && !isInPalette)
                    faults << "no way by keyboard: " + describe(widget);
            }
        });
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void everyCommandIsTranslated()
    {
        MarkingTranslator translator;
        QApplication::installTranslator(&translator);
        Window window;
        QStringList untranslated;
        tour(window, [&] {
            for (const QAction *command : commandsOf(window.widget())) {
                if (!command->text().contains(MarkingTranslator::mark))
                    untranslated << command->text();
            }
        });
        QCOMPARE(untranslated, QStringList());
    }

    void theDebuggerReadsOutItsSpansAndItsState()
    {
        Window window;
        window.workspace().newThread(*window.workspace().startDemo());
        window.say("Why?");
        window.press(Qt::Key_3, Qt::ControlModifier);
        QTRY_VERIFY(window.find("Waterfall") && itemsOf(window.find("Waterfall")).contains("deploy_fix"));
        QWidget *waterfall = window.find("Waterfall");
        QCOMPARE(itemsOf(waterfall).first(2), QStringList({"Run 1", "Find the regression"}));

        const QAccessibleInterface *tree = QAccessible::queryAccessibleInterface(waterfall);
        const QAccessibleInterface *step = tree->child(1);
        QCOMPARE(tree->role(), QAccessible::Tree);
        QCOMPARE(step->role(), QAccessible::TreeItem);
        QVERIFY(step->text(QAccessible::Description).startsWith("Step, level 2") && step->state().expanded);
        window.press(Qt::Key_5, Qt::AltModifier);
        QVERIFY(window.find("Request") && !window.find("State at the cursor"));
        window.press(Qt::Key_1, Qt::AltModifier);
        QTRY_VERIFY(window.find("State at the cursor")
                    && itemsOf(window.find("State at the cursor")).contains("\"phase\": \"waiting\","));
    }

    void keepsTextOfAnyScriptWhole_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("emoji sequences") << "👩🏽‍💻 👨‍👩‍👧 🇯🇵 1️⃣";
        QTest::newRow("CJK") << "日本語の文章、中文，한국어";
        QTest::newRow("right to left") << "مرحبا بالعالم 123 שלום";
    }
    void keepsTextOfAnyScriptWhole()
    {
        QFETCH(QString, text);
        const ScriptedServer server({runSaying(text.toStdString())});
        Window window;
        window.connectTo({.name = "Agent", .url = server.url()});
        QInputMethodEvent committed;
        committed.setCommitString(text);
        QApplication::sendEvent(window.widget().focusWidget(), &committed);
        window.press(Qt::Key_Return);
        window.waitUntilIdle();
        QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), text.toStdString());
        QWidget *transcript = window.find("Conversation");
        QCOMPARE(itemsOf(transcript), QStringList({text, text}));
        transcript->setFocus();
        window.press(Qt::Key_End);
        window.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), text);
    }
};

SIGHTGLASS_TEST(AccessTest)
#include "access_test.moc"
