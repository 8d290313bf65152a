#include "tests/support/suite.h"
#include "ui/theme/icons.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QMetaEnum>
#include <QTextDocumentFragment>

#include <cmath>

using namespace sightglass;

namespace {

constexpr std::array hues{Color::Accent, Color::Success,   Color::Warning,
                          Color::Danger, Color::Reasoning, Color::Tool};

double luminance(const QColor &color)
{
    const auto linear = [](double c) {
        return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
}

/// As WCAG 2 defines it.
double contrast(const QColor &one, const QColor &other)
{
    const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return std::max(ratio, 1 / ratio);
}

bool hasPixel(const QImage &image, const QColor &color)
{
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixelColor(x, y) == color)
                return true;
        }
    }
    return false;
}

} // namespace

class ThemeTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup() { setTheme(Theme()); }

    void hasEnoughContrast_data()
    {
        QTest::addColumn<QColor>("ink");
        QTest::addColumn<QColor>("surface");
        QTest::addColumn<double>("least");
        for (const Theme &look : {Theme(Scheme::Light), Theme(Scheme::Dark)}) {
            const auto add = [&look](Color ink, const QColor &surface, double least) {
                QTest::addRow("%s on %s, token %d", qPrintable(look.color(ink).name()),
                              qPrintable(surface.name()), int(ink))
                    << look.color(ink) << surface << least;
            };
            for (const Color surface :
                 {Color::Chrome, Color::Canvas, Color::Raised, Color::Hover, Color::Selected}) {
                for (const Color ink : {Color::Text, Color::Muted, Color::Faint})
                    add(ink, look.color(surface), 4.5);
                for (const Color hue : hues)
                    add(hue, look.color(surface), 4.5);
            }
            for (const Color surface : {Color::Chrome, Color::Canvas, Color::Raised})
                add(Color::Control, look.color(surface), 3);
            for (const Color hue : hues)
                add(hue, look.tint(hue), 4.5);
            add(Color::Muted, look.tint(Color::Muted), 4.5);
            add(Color::Text, look.textSelection(), 4.5);
            add(Color::OnAccentFill, look.color(Color::AccentFill), 4.5);
        }
    }

    void hasEnoughContrast()
    {
        QFETCH(QColor, ink);
        QFETCH(QColor, surface);
        QFETCH(double, least);
        QCOMPARE_GE(contrast(ink, surface), least);
    }

    void zoomScalesTypeAndLengthsWithinLimits()
    {
        const Theme large(Scheme::Light, 1.5);
        QCOMPARE(large.font(Type::Prose).pixelSize(), 21);
        QCOMPARE(large.lineHeight(Type::Prose), 33);
        QCOMPARE(large.px(16), 24);
        QCOMPARE(Theme(Scheme::Light, 90).zoom(), Theme::maximumZoom);
    }

    void followersHearOfChangesWhileTheyLive()
    {
        QList<Scheme> seen;
        {
            const QObject follower;
            followTheme(&follower, [&seen] { seen << theme().scheme(); });
            setTheme(Theme(Scheme::Dark));
            QCOMPARE(QApplication::palette().color(QPalette::Window), theme().color(Color::Canvas));
        }
        setTheme(Theme(Scheme::Light));
        QCOMPARE(seen, QList({Scheme::Light, Scheme::Dark}));
    }

    void everyIconIsDrawnInTheCurrentTheme()
    {
        const QMetaEnum all = QMetaEnum::fromType<Icon>();
        for (int index = 0; index < all.keyCount(); ++index) {
            const QIcon icon = themedIcon(Icon(all.value(index)), Color::Danger);
            for (const Scheme scheme : {Scheme::Dark, Scheme::Light}) {
                setTheme(Theme(scheme));
                QVERIFY2(hasPixel(icon.pixmap(48).toImage(), theme().color(Color::Danger)), all.key(index));
            }
        }
    }

    void wordsDurations_data()
    {
        QTest::addColumn<double>("milliseconds");
        QTest::addColumn<QString>("text");
        QTest::newRow("under a second") << 412.0 << "412 ms";
        QTest::newRow("rounds up to a second") << 999.7 << "1.0 s";
        QTest::newRow("seconds") << 9640.0 << "9.6 s";
        QTest::newRow("rounds up to a minute") << 59'990.0 << "1 min 0 s";
        QTest::newRow("hours") << 3'780'000.0 << "1 h 3 min";
        QTest::newRow("clocks that disagree") << -5.0 << "0 ms";
        QTest::newRow("not a number") << std::nan("") << "0 ms";
    }

    void wordsDurations()
    {
        QFETCH(double, milliseconds);
        QTEST(durationText(milliseconds), "text");
    }

    void toolTipsKeepMarkupAsText()
    {
        const QString markup = "<img src=\"picture.png\"> &amp; <b>bold</b>";
        QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(markup)).toPlainText(), markup);
    }
};

SIGHTGLASS_TEST(ThemeTest)
#include "theme_test.moc"
