#include "tests/support/suite.h"
#include "tests/ui/transcript/chat.h"
#include "ui/transcript/jump_button.h"

#include <QScopeGuard>

using namespace sightglass;
using test::Chat;

namespace {

std::string paragraphs(int count)
{
    std::string text;
    for (int each = 0; each < count; ++each)
        text += "Paragraph " + std::to_string(each) + std::string(each % 5 * 40, 'W') + "\n\n";
    return text;
}

bool hasRunningTimer(const Chat &chat)
{
    return std::ranges::any_of(chat.view.findChildren<QTimer *>(), &QTimer::isActive);
}

} // namespace

class ScrollingTest : public QObject
{
    Q_OBJECT

private slots:
    void laysOutOnlyWhatIsOnScreen()
    {
        Chat chat;
        chat.sayMany(2000);
        QVERIFY(chat.scene().placements().size() < 20);
        QCOMPARE(chat.scene().placements().back().id, chat.lastId);
    }

    void followsTheTailOnlyFromTheBottom()
    {
        Chat chat;
        const RowId answer = chat.add({.progress = Progress::Active});
        auto *pill = chat.view.findChild<JumpButton *>();
        chat.append(answer, paragraphs(50));
        QVERIFY(chat.isAtEnd());
        QVERIFY(!pill->isVisible());

        chat.scrollBy(-200);
        const QImage before = chat.picture();
        chat.append(answer, paragraphs(50));
        chat.sayMany(3);
        QCOMPARE(chat.picture(), before);
        QVERIFY(pill->isVisible());

        QTest::mouseClick(pill, Qt::LeftButton);
        chat.sayMany(3);
        QVERIFY(chat.isAtEnd());
        QVERIFY(!pill->isVisible());
    }

    void resumesFollowingAtTheBottom()
    {
        Chat chat;
        chat.sayMany(50);
        chat.scrollBy(-100);
        chat.scrollBy(100);
        chat.sayMany(5);
        QVERIFY(chat.isAtEnd());
    }

    void scrollsByExactlyTheDistanceThroughEstimatedHeights()
    {
        Chat chat;
        chat.sayMany(40);
        chat.say(paragraphs(40));
        for (int step = 0; step < 30; ++step) {
            // Not the very top, where Qt shades a clipped curve a little differently.
            const QImage before = chat.picture().copy(0, 10, 880, 300);
            chat.scrollBy(-130);
            QCOMPARE(chat.picture().copy(0, 140, 880, 300), before);
        }
    }

    void holdsStillWhileRowsAboveComeAndGo()
    {
        Chat chat;
        chat.sayMany(100);
        chat.scrollBy(-900);
        const QImage before = chat.picture();
        chat.rows.apply({.removals = {{2, 10}}, .insertions = {{0, {{.id = 500, .text = paragraphs(9)}}}}});
        chat.append(1, paragraphs(3));
        QCOMPARE(chat.picture(), before);
    }

    void survivesLosingEveryRow()
    {
        Chat chat;
        chat.sayMany(100);
        chat.scrollBy(-900);
        QTest::keyClick(&chat.view, Qt::Key_A, Qt::ControlModifier);
        chat.rows.apply({.removals = {{0, 100}}});
        QVERIFY(chat.scene().placements().empty());
        QCOMPARE(chat.scene().selection().text(), "");
        QCOMPARE(chat.shownText(chat.say("again")), "again");
    }

    void keepsItsPlaceThroughZoom()
    {
        const auto restore = qScopeGuard([before = theme()] { setTheme(before); });
        Chat chat;
        chat.sayMany(100);
        chat.scrollBy(-900);
        const Placement top = chat.scene().placements().front();
        setTheme(Theme(Scheme::Dark, 1.5));
        QCOMPARE(chat.scene().placements().front().id, top.id);
        QVERIFY(chat.rectOf(top.id).height() > top.rect.height());
        QCOMPARE(chat.picture().pixelColor(1, 1), theme().color(Color::Canvas));
    }

    void walksRowsFromTheKeyboard()
    {
        Chat chat;
        chat.sayMany(100);
        QTest::keyClick(&chat.view, Qt::Key_Home);
        QCOMPARE(chat.scene().currentRow(), 1);
        for (int press = 0; press < 30; ++press)
            QTest::keyClick(&chat.view, Qt::Key_Down);
        QCOMPARE(chat.scene().currentRow(), 31);
        QVERIFY(chat.view.viewport()->rect().contains(chat.rectOf(31)));
        QTest::keyClick(&chat.view, Qt::Key_PageUp);
        QVERIFY(chat.rectOf(31).isEmpty());
        QTest::keyClick(&chat.view, Qt::Key_End);
        QVERIFY(chat.isAtEnd());
    }

    void showsThinkingWithoutMovingAnything()
    {
        Chat chat;
        chat.sayMany(30);
        const QImage idle = chat.picture();
        const QRect last = chat.rectOf(30);
        chat.view.setThinking("ops-agent");
        QVERIFY(chat.picture() != idle);
        QCOMPARE(chat.rectOf(30), last);
    }

    void runsNoTimerWhileIdleOrHidden()
    {
        Chat chat;
        const RowId tool = chat.add({.kind = ToolRow{.name = "search"}, .progress = Progress::Active});
        chat.picture();
        QVERIFY(hasRunningTimer(chat));
        chat.view.hide();
        chat.append(tool, "{");
        QVERIFY(!hasRunningTimer(chat));
        chat.view.show();
        chat.change(tool, [](Row &row) { row.progress = Progress::Done; });
        QTRY_VERIFY(!hasRunningTimer(chat));
    }
};

SIGHTGLASS_TEST(ScrollingTest)
#include "scrolling_test.moc"
