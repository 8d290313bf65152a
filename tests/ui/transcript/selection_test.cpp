#include "tests/support/suite.h"
#include "tests/ui/transcript/chat.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QMenu>

using namespace sightglass;
using test::Chat;
using Action = Hotspot::Action;

class SelectionTest : public QObject
{
    Q_OBJECT

public slots:
    void noteOpened(const QUrl &url) { m_opened << url.toString(); }

private slots:
    void initTestCase()
    {
        for (const char *scheme : {"https", "mailto", "file", "ssh"})
            QDesktopServices::setUrlHandler(scheme, this, "noteOpened");
    }
    void cleanupTestCase()
    {
        for (const char *scheme : {"https", "mailto", "file", "ssh"})
            QDesktopServices::unsetUrlHandler(scheme);
    }

    void dragsAcrossRowsAndCopies()
    {
        Chat chat;
        chat.add({.speaker = Speaker::User, .text = "Why so slow?"});
        chat.add({.kind = ToolRow{.name = "query"}, .text = R"({"a":1})"});
        chat.say("One **query** per item.");
        chat.drag(chat.pointAt(3, {0, 0, 9}), chat.pointAt(1, {0, 0, 4}));
        QTest::keyClick(&chat.view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "so slow?\n\nquery a: 1\n\nOne query");
    }

    void selectsWordsLinesAndRanges()
    {
        Chat chat;
        chat.say("one two three\n\nfour five");
        const QPoint two = chat.pointAt(1, {0, 0, 5});
        QTest::mouseDClick(chat.view.viewport(), Qt::LeftButton, {}, two);
        QCOMPARE(chat.scene().selection().text(), "two");
        chat.click(two);
        QCOMPARE(chat.scene().selection().text(), "one two three");
        chat.click(chat.pointAt(1, {0, 0, 8}));
        QCOMPARE(chat.scene().selection().text(), "");
        chat.click(chat.pointAt(1, {1, 0, 4}), Qt::ShiftModifier);
        QCOMPARE(chat.scene().selection().text(), "three\n\nfour");
    }

    void staysPutWhileTheAnswerStreams()
    {
        Chat chat;
        chat.sayMany(200);
        const RowId answer = chat.add({.progress = Progress::Active, .text = "alpha beta gamma"});
        chat.drag(chat.pointAt(answer, {0, 0, 6}), chat.pointAt(answer, {0, 0, 10}));
        const int top = chat.rectOf(answer).top();
        for (int delta = 0; delta < 30; ++delta)
            chat.append(answer, " more\n\nand");
        chat.change(answer, [](Row &row) { row.progress = Progress::Done; });
        QCOMPARE(chat.rectOf(answer).top(), top);
        while (chat.rectOf(1).isEmpty())
            chat.scrollBy(-500);
        QCOMPARE(chat.scene().selection().text(), "beta");
    }

    void scrollsWhileDraggingPastTheEdge()
    {
        Chat chat;
        chat.sayMany(40);
        QTest::mousePress(chat.view.viewport(), Qt::LeftButton, {}, chat.pointAt(39, {0, 0, 7}));
        QTest::mouseMove(chat.view.viewport(), QPoint(100, -300));
        QTRY_VERIFY(chat.scene().selection().text().startsWith("Message 1\n"));
        QTest::mouseRelease(chat.view.viewport(), Qt::LeftButton, {}, QPoint(100, -300));
        QVERIFY(chat.scene().selection().text().endsWith("Message 38\n\nMessage"));
    }

    void selectsAllFromTheMenu()
    {
        Chat chat;
        chat.sayMany(300);
        QContextMenuEvent event(QContextMenuEvent::Mouse, {200, 200}, {200, 200});
        QApplication::sendEvent(chat.view.viewport(), &event);
        chat.view.findChild<QMenu *>()->actions().last()->trigger();
        QCOMPARE(chat.scene().selection().text().count("Message"), 300);
    }

    void copiesCodeAndWholeRows()
    {
        Chat chat;
        chat.say("**Run**\n```sh\nls\n  pwd\n```");
        chat.click(chat.hotspot(1, Action::Copy).value());
        QCOMPARE(QApplication::clipboard()->text(), "ls\n  pwd");
        chat.click(chat.scene().copyButtonOf(*chat.scene().placementOf(1)).center());
        QCOMPARE(QApplication::clipboard()->text(), "**Run**\n```sh\nls\n  pwd\n```");
    }

    void opensOnlyAllowedLinksAndOnlyOnAClick_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QStringList>("opened");
        QTest::newRow("web") << "[some words](https://a.test/b)" << QStringList{"https://a.test/b"};
        QTest::newRow("bare") << "https://a.test/b" << QStringList{"https://a.test/b"};
        QTest::newRow("mail") << "[some words](mailto:a@a.test)" << QStringList{"mailto:a@a.test"};
        QTest::newRow("image") << "![some words](https://a.test/b.png)"
                               << QStringList{"https://a.test/b.png"};
        QTest::newRow("file") << "[some words](file:///notes.txt)" << QStringList();
        QTest::newRow("other scheme") << "[some words](ssh://a.test)" << QStringList();
    }
    void opensOnlyAllowedLinksAndOnlyOnAClick()
    {
        QFETCH(QString, markdown);
        m_opened.clear();
        Chat chat;
        chat.say(markdown.toStdString());
        const QPoint link = chat.hotspot(1, Action::OpenLink).value();
        chat.drag(link, link + QPoint(40, 0));
        QCOMPARE(m_opened, QStringList());
        chat.click(link);
        QTEST(m_opened, "opened");
    }

private:
    QStringList m_opened;
};

SIGHTGLASS_TEST(SelectionTest)
#include "selection_test.moc"
