#include "tests/support/suite.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/side_panes.h"
#include "ui/widgets/ticker.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QSignalSpy>

using namespace sightglass;

class WidgetsTest : public QObject
{
    Q_OBJECT

private slots:
    void entryModelChangesOnlyWhatDiffers()
    {
        EntryModel model;
        const QAbstractItemModelTester tester(&model);
        model.setEntries({{"one"}, {"two"}, {"three"}});
        const QSignalSpy changed(&model, &EntryModel::dataChanged);
        model.setEntries({{"one"}, {"other"}});
        QCOMPARE(changed.size(), 1);
        QCOMPARE(model.rowCount(), 2);
        QCOMPARE(model.index(1).data().toString(), "other");
    }

    void rowButtonDoesNotChooseItsRow()
    {
        EntryModel model;
        model.setEntries({{"one"}, {"two"}});
        EntryList list(&model);
        list.setRowButton(Icon::X, "Close");
        list.show();
        const QSignalSpy chosen(&list, &EntryList::rowChosen);
        const QSignalSpy clicked(&list, &EntryList::rowButtonClicked);
        const QRect row = list.visualRect(model.index(1));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, EntryList::rowButtonRect(row).center());
        QCOMPARE(clicked.value(0), QVariantList{1});
        QVERIFY(chosen.isEmpty());
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row.center());
        QCOMPARE(chosen.value(0), QVariantList{1});
    }

    void tickerRunsOnlyWhileWantedAndShown()
    {
        QWidget widget;
        auto *ticker = new Ticker(&widget, std::chrono::milliseconds(10));
        const QTimer *timer = ticker->findChild<QTimer *>();
        ticker->setWanted(true);
        QVERIFY(!timer->isActive());
        widget.show();
        QVERIFY(timer->isActive());
        widget.hide();
        QVERIFY(!timer->isActive());
        widget.show();
        ticker->setWanted(false);
        QVERIFY(!timer->isActive());
    }

    void sidePanesFoldWhenNarrowAndRememberOnlyWhatTheUserChose()
    {
        QAction toggleLeft;
        QAction toggleRight;
        auto *left = new QWidget;
        auto *right = new QWidget;
        SidePanes panes({"left", left, &toggleLeft, 264, 900}, new QWidget,
                        {"right", right, &toggleRight, 300, 1200});
        panes.resize(1200, 400);
        panes.show();
        QCOMPARE(left->width(), 264);
        QCOMPARE(right->width(), 300);

        panes.resize(1199, 400);
        QTRY_VERIFY(left->isVisible() && right->isHidden());
        toggleRight.trigger();
        QVERIFY(right->isVisible());
        toggleRight.trigger();
        toggleLeft.trigger();
        panes.resize(1300, 400);
        QTRY_VERIFY(left->isHidden() && right->isVisible());
        QCOMPARE(panes.state().value("leftShown"), false);
        QCOMPARE(panes.state().value("rightShown"), true);
    }
};

SIGHTGLASS_TEST(WidgetsTest)
#include "widgets_test.moc"
