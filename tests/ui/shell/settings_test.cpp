#include "tests/support/suite.h"
#include "tests/support/window/window.h"

#include <QSettings>
#include <QTemporaryDir>

using namespace sightglass;
using namespace sightglass::test;

namespace {

QColor barColor(Window &window)
{
    return window.widget().grab().toImage().pixelColor(2, 2);
}

} // namespace

class SettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void choicesApplyAtOnceAndOutliveTheWindow()
    {
        const QTemporaryDir data;
        {
            Window window(data.path());
            window.click("Try the scripted demo");
            QCOMPARE(barColor(window), Theme(Scheme::Light).color(Color::Chrome));
            window.chooseSetting("Dark");
            QCOMPARE(barColor(window), Theme(Scheme::Dark).color(Color::Chrome));
            window.chooseSetting("Fold intermediate text");
            window.press(Qt::Key_Equal, Qt::ControlModifier);
            window.press(Qt::Key_B, Qt::ControlModifier);
            QVERIFY(!window.find("Threads"));
        }
        setTheme(Theme());

        Window window(data.path());
        QCOMPARE(theme(), Theme(Scheme::Dark, 1.1));
        QVERIFY(!window.find("Threads"));
        QVERIFY(window.find("Agents"));
        QVERIFY(Preferences(data.path()).foldsIntermediateText());
    }

    void systemFollowsTheDesktopsPalette()
    {
        QCOMPARE(Preferences({}, schemeOf(QPalette(Qt::black))).chosenTheme().scheme(), Scheme::Dark);
        QCOMPARE(Preferences({}, schemeOf(QPalette(Qt::white))).chosenTheme().scheme(), Scheme::Light);
    }

    void nonsenseInTheFileGivesTheDefaults()
    {
        const QTemporaryDir data;
        {
            QSettings file(data.filePath("settings.ini"), QSettings::IniFormat);
            file.setValue("appearance/theme", "mauve");
            file.setValue("appearance/zoomPercent", "huge");
        }
        QCOMPARE(Preferences(data.path(), Scheme::Dark).chosenTheme(), Theme(Scheme::Dark, 1));
    }
};

SIGHTGLASS_TEST(SettingsTest)
#include "settings_test.moc"
