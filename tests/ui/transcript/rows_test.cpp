#include "tests/support/suite.h"
#include "tests/ui/transcript/chat.h"

#include <QAccessible>
#include <QBuffer>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace sightglass;
using test::Chat;
using Action = Hotspot::Action;

namespace {

QImage redSquare()
{
    QImage image(80, 80, QImage::Format_RGB32);
    image.fill(Qt::red);
    return image;
}

bool showsRed(Chat &chat)
{
    const QImage picture = chat.picture();
    const std::span pixels(reinterpret_cast<const QRgb *>(picture.constBits()), picture.sizeInBytes() / 4);
    return std::ranges::count(pixels, qRgb(255, 0, 0)) > 0;
}

} // namespace

class RowsTest : public QObject
{
    Q_OBJECT

private slots:
    void showsAgentTextAsItIs_data()
    {
        QTest::addColumn<Row>("row");
        const std::string text = "<b>a</b> <img src=x>";
        QTest::newRow("user") << Row{.speaker = Speaker::User, .text = text};
        QTest::newRow("assistant") << Row{.text = text};
        QTest::newRow("author") << Row{.author = text};
        QTest::newRow("reasoning") << Row{.kind = ReasoningRow{}, .text = text};
        QTest::newRow("tool") << Row{.kind = ToolRow{.name = text}};
        QTest::newRow("step") << Row{.kind = StepRow{}, .text = text};
        QTest::newRow("subagent") << Row{.kind = SubagentRow{.result = text}};
        QTest::newRow("activity") << Row{.kind = ActivityRow{.content = text}};
        QTest::newRow("approval") << Row{.kind = ApprovalRow{{.prompt = text}}, .progress = Progress::Active};
        QTest::newRow("error") << Row{.kind = ErrorRow{}, .text = text};
        QTest::newRow("media") << Row{.kind = MediaRow{}, .text = text};
        QTest::newRow("notice") << Row{.kind = NoticeRow{}, .text = text};
        QTest::newRow("breakpoint") << Row{.kind = NoticeRow{true}, .text = text};
        QTest::newRow("checkpoint") << Row{.kind = CheckpointRow{}, .text = text};
    }
    void showsAgentTextAsItIs()
    {
        QFETCH(Row, row);
        Chat chat;
        const QImage empty = chat.picture();
        QVERIFY(chat.shownText(chat.add(row)).contains("<b>a</b> <img src=x>"));
        QVERIFY(chat.picture() != empty);
    }

    void showsImagesOnlyFromInlineData()
    {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("red.png").toStdString();
        QVERIFY(redSquare().save(QString::fromStdString(path)));
        Chat chat;
        chat.say("![a](" + path + ") ![b](file://" + path + ")");
        chat.add({.kind = MediaRow{.mimeType = "image/png", .location = path}});
        chat.add({.kind = MediaRow{.mimeType = "image/png", .base64 = "bm90IGFuIGltYWdl"}});
        QVERIFY(!showsRed(chat));

        QBuffer png;
        redSquare().save(&png, "png");
        chat.add({.kind = MediaRow{.mimeType = "image/png", .base64 = png.data().toBase64().toStdString()}});
        QVERIFY(showsRed(chat));
    }

    void foldsReasoningWhenItEndsUnlessTheUserChose()
    {
        Chat chat;
        const Row reasoning{.kind = ReasoningRow{}, .progress = Progress::Active, .text = "first\n\nsecond"};
        const auto finish = [](Row &row) { row.progress = Progress::Done; };
        QVERIFY(chat.shownText(chat.add(reasoning)).contains("second"));
        chat.change(1, finish);
        QCOMPARE(chat.shownText(1), "Thought first");

        chat.click(chat.hotspot(chat.add(reasoning), Action::Fold).value());
        QVERIFY(!chat.shownText(2).contains("second"));
        QTest::keyClick(&chat.view, Qt::Key_Space);
        chat.change(2, finish);
        QVERIFY(chat.shownText(2).contains("second"));
    }

    void foldsOnlyALongNotice()
    {
        Chat chat;
        QVERIFY(!chat.hotspot(chat.add({.kind = NoticeRow{}, .text = "Stopped."}), Action::Fold));
        const RowId summary = chat.add({.kind = NoticeRow{}, .text = std::string(2000, 'a') + "\nThe end"});
        QVERIFY(!chat.shownText(summary).contains("The end"));
        chat.click(chat.hotspot(summary, Action::Fold).value());
        QVERIFY(chat.shownText(summary).contains("The end"));
    }

    void opensAFailedToolAndCapsItsResult()
    {
        Chat chat;
        chat.add({.kind = ToolRow{.name = "run"}, .progress = Progress::Active, .text = R"({"a":)"});
        QCOMPARE(chat.shownText(1), R"(run {"a":)");
        chat.append(1, "1}");
        chat.change(1, [](Row &row) {
            row.kind.edit<ToolRow>().result = std::string(100, '\n');
            row.progress = Progress::Failed;
        });
        QVERIFY(chat.shownText(1).contains("a: 1"));
        const QRect capped = chat.rectOf(1);
        QVERIFY(capped.height() < 500);
        chat.click(chat.hotspot(1, Action::ShowAll).value());
        QVERIFY(chat.rectOf(1).height() > 2000);
        QCOMPARE(chat.rectOf(1).top(), capped.top());
    }

    void hidesNothingOfAToolsResult_data()
    {
        QTest::addColumn<QString>("result");
        QTest::addColumn<QString>("shown");
        const QString columns = "a" + QString(20, ' ') + "é";
        QTest::newRow("turned around") << "a\u202Eb" << "a\\u202eb";
        QTest::newRow("in JSON") << "[\"a\\u200b\"]" << "\"a\\u200b\"";
        QTest::newRow("a doubled key") << R"({"a":1,"a":2})" << R"({"a":1,"a":2})";
        QTest::newRow("a table from Windows") << columns + "\r\nb" << columns + "\nb";
    }
    void hidesNothingOfAToolsResult()
    {
        QFETCH(QString, result);
        QFETCH(QString, shown);
        Chat chat;
        const QString text =
            chat.shownText(chat.add({.kind = ToolRow{.name = "ls\u200B", .result = result.toStdString()},
                                     .progress = Progress::Failed}));
        QVERIFY2(text.startsWith("ls\\u200b") && text.contains(shown), qPrintable(text));
    }

    void foldsAwayTheWorkOfAStepButNotWhatNeedsAttention()
    {
        Chat chat;
        const RowId step = chat.add({.kind = StepRow{}, .text = "plan"});
        const RowId subagent = chat.add({.kind = SubagentRow{.name = "reader"}, .step = step});
        const RowId nested = chat.add({.text = "nested", .subagent = subagent});
        const RowId next = chat.add({.kind = StepRow{}, .text = "act"});
        QVERIFY(chat.rectOf(subagent).left() > chat.rectOf(step).left());
        QVERIFY(chat.rectOf(nested).left() > chat.rectOf(subagent).left());

        chat.click(chat.hotspot(step, Action::Fold).value());
        QVERIFY(chat.rectOf(subagent).isEmpty() && chat.rectOf(nested).isEmpty());
        QVERIFY(chat.rectOf(next).top() < chat.rectOf(step).bottom() + 12);
        const RowId late = chat.add({.text = "late", .step = step});
        QVERIFY(chat.rectOf(late).isEmpty());
        QVERIFY(!chat.rectOf(chat.add({.kind = ErrorRow{}, .step = step})).isEmpty());

        QTest::keyClick(&chat.view, Qt::Key_Space);
        QCOMPARE(chat.shownText(nested), "nested");
        QCOMPARE(chat.shownText(late), "late");
    }

    void foldsIntermediateTextBySetting()
    {
        Chat chat;
        chat.add({.kind = TextRow{Standing::Intermediate}, .text = "Let me **look**.\n\nMore."});
        chat.add({.kind = TextRow{Standing::Final}, .text = "Done.\n\nMore."});
        QCOMPARE(chat.shownText(1), "Let me look.\n\nMore.");
        chat.view.setFoldsIntermediateText(true);
        QCOMPARE(chat.shownText(1), "Let me look.");
        QCOMPARE(chat.shownText(2), "Done.\n\nMore.");
    }

    void offersRetryAndDetailsOnAnError()
    {
        Chat chat;
        const QSignalSpy retries(&chat.view, &TranscriptView::retryRequested);
        chat.add({.kind = ErrorRow{"http.401", "<html>No key</html>", true}, .text = "Refused."});
        QVERIFY(!chat.shownText(1).contains("No key"));
        chat.click(chat.hotspot(1, Action::Fold).value());
        QVERIFY(chat.shownText(1).contains("<html>No key</html>"));
        chat.click(chat.hotspot(1, Action::Retry).value());
        QCOMPARE(retries.size(), 1);
        chat.view.setRetryWait(std::chrono::seconds(5));
        QVERIFY(!chat.hotspot(1, Action::Retry));
        chat.view.setRetryWait({});
        QVERIFY(chat.hotspot(1, Action::Retry));
        chat.view.setReadOnly(true);
        QVERIFY(!chat.hotspot(1, Action::Retry));
    }

    void offersToForkOnlyAtRest()
    {
        Chat chat;
        const QSignalSpy forks(&chat.view, &TranscriptView::forkRequested);
        const RowId checkpoint = chat.add({.kind = CheckpointRow{"c1"}, .text = "tools"});
        QCOMPARE(chat.shownText(checkpoint), "Checkpoint before tools");
        const QPoint link = chat.hotspot(checkpoint, Action::Fork).value();
        chat.click(link);
        QTest::mouseDClick(chat.view.viewport(), Qt::LeftButton, {}, link);
        QTest::mouseRelease(chat.view.viewport(), Qt::LeftButton, {}, link);
        QCOMPARE(forks.size(), 1);
        QCOMPARE(forks[0][0].value<RowId>(), checkpoint);

        chat.view.setThinking("agent");
        QVERIFY(!chat.hotspot(checkpoint, Action::Fork));
        chat.view.setThinking({});
        chat.view.setReadOnly(true);
        QVERIFY(!chat.hotspot(checkpoint, Action::Fork));
    }

    void offersToContinueWhileWorkIsLeft()
    {
        Chat chat;
        const QSignalSpy retries(&chat.view, &TranscriptView::retryRequested);
        const RowId pending = chat.add({.kind = NoticeRow{true}, .text = "Paused"});
        chat.click(chat.hotspot(pending, Action::Retry).value());
        QCOMPARE(retries.size(), 1);
        chat.change(pending, [](Row &row) { row.kind = NoticeRow{}; });
        QVERIFY(!chat.hotspot(pending, Action::Retry));
        QCOMPARE(chat.shownText(pending), "Paused");
    }

    void isAListToAScreenReader()
    {
        Chat chat;
        chat.sayMany(50);
        const QAccessibleInterface *list = QAccessible::queryAccessibleInterface(&chat.view);
        QCOMPARE(list->role(), QAccessible::List);
        const QAccessibleInterface *second = list->child(1);
        QCOMPARE(second->role(), QAccessible::ListItem);
        QCOMPARE(second->text(QAccessible::Name), "Message 2");
        QVERIFY(second->state().offscreen);
        QVERIFY(!list->child(49)->rect().isEmpty());
        chat.rows.apply({.removals = {{0, 1}}});
        QCOMPARE(list->indexOfChild(second), 0);
    }
};

SIGHTGLASS_TEST(RowsTest)
#include "rows_test.moc"
