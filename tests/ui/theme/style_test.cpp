#include "tests/support/suite.h"
#include "ui/theme/button_kind.h"
#include "ui/theme/style.h"
#include "ui/theme/theme.h"

#include <QPushButton>
#include <QScrollBar>

using namespace sightglass;

class StyleTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyAnEnabledPrimaryButtonIsFilled()
    {
        Style style;
        QPushButton button("Approve");
        button.setStyle(&style);
        button.adjustSize();
        const auto surface = [&button] { return button.grab().toImage().pixelColor(5, button.height() / 2); };
        QCOMPARE(button.height(), metrics::controlHeight);
        QCOMPARE(surface(), theme().color(Color::Raised));
        setButtonKind(&button, ButtonKind::Primary);
        QCOMPARE(surface(), theme().color(Color::AccentFill));
        button.setEnabled(false);
        QCOMPARE(surface(), theme().color(Color::Hover));
    }

    void scrollBarPagesAndDragsWithoutArrows()
    {
        Style style;
        QScrollBar bar(Qt::Vertical);
        bar.setStyle(&style);
        bar.setRange(0, 900);
        bar.setPageStep(100);
        bar.resize(10, 400);
        QTest::mouseClick(&bar, Qt::LeftButton, {}, {5, 398});
        QCOMPARE(bar.value(), 100);
        QTest::mousePress(&bar, Qt::LeftButton, {}, {5, 60});
        QTest::mouseMove(&bar, {5, 399});
        QTest::mouseRelease(&bar, Qt::LeftButton, {}, {5, 399});
        QCOMPARE(bar.value(), 900);
    }
};

SIGHTGLASS_TEST(StyleTest)
#include "style_test.moc"
