#include "core/transcript/attached_text.h"
#include "core/transcript/huge_text.h"
#include "tests/support/suite.h"
#include "tests/ui/transcript/chat.h"
#include "ui/diagrams/diagram.h"
#include "ui/search/match_count.h"

#include <QClipboard>
#include <QFileDialog>
#include <QMenu>

using namespace sightglass;
using test::Chat;
using Action = Hotspot::Action;

namespace {

std::string fenced(const std::string &language, const std::string &code)
{
    return "```" + language + '\n' + code + "\n```\n";
}

std::string manyLines(int count)
{
    return QString("x = 1\n").repeated(count).chopped(1).toStdString();
}

bool press(Chat &chat, RowId id, Action action)
{
    const std::optional<QPoint> point = chat.hotspot(id, action);
    if (point)
        chat.click(*point);
    return point.has_value();
}

} // namespace

/// What the reader can do with one block of an answer.
class BlocksTest : public QObject
{
    Q_OBJECT

private slots:
    void copyStaysInViewOfLongCode()
    {
        Chat chat;
        chat.say(fenced("py", manyLines(400)));
        chat.scrollBy(-2000);
        QCOMPARE_LT(chat.rectOf(1).top(), -2000);
        QVERIFY(press(chat, 1, Action::Copy));
        QCOMPARE(QApplication::clipboard()->text().toStdString(), manyLines(400));
    }

    void foldsCodeFromItsMiddleAndKeepsItInView()
    {
        Chat chat;
        chat.say(fenced("py", manyLines(400)));
        chat.sayMany(30);
        chat.scrollBy(-4000);
        const int height = chat.rectOf(1).height();
        QVERIFY(press(chat, 1, Action::FoldBlock));
        QCOMPARE_LT(chat.rectOf(1).height(), 200);
        QCOMPARE_GE(chat.rectOf(1).top(), 0);
        QVERIFY(press(chat, 1, Action::FoldBlock));
        QCOMPARE(chat.rectOf(1).height(), height);
    }

    void wrapsOnlyTheBlockThatIsAskedToEvenAsItGrows()
    {
        Chat chat;
        const std::string line = QString("word ").repeated(60).toStdString();
        chat.add({.progress = Progress::Active, .text = fenced("", "short") + "```\n" + line});
        const int height = chat.rectOf(1).height();
        QVERIFY(press(chat, 1, Action::Wrap));
        QCOMPARE_GT(chat.rectOf(1).height(), height);
        chat.append(1, "\n```\n\n" + fenced("", line));
        chat.change(1, [](Row &row) { row.progress = Progress::Done; });
        Item &item = *chat.scene().placementOf(1)->item;
        QVERIFY(!item.scrollSideways(0, item.topOf({2}) - 60, 50));
        QVERIFY(item.scrollSideways(0, item.height(), 50));
    }

    void savesCodeUnderANameThatIsNoPath()
    {
        Chat chat;
        const QTemporaryDir folder;
        chat.say(fenced("python ../../app.py", "é = 1"));
        QVERIFY(press(chat, 1, Action::Save));
        auto *dialog = chat.view.findChild<QFileDialog *>();
        QVERIFY(dialog);
        QCOMPARE(dialog->selectedFiles(), {QDir::current().filePath("app.py")});
        QFile file(folder.filePath("saved.py"));
        emit dialog->filesSelected({file.fileName()});
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "é = 1\n");
    }

    void offersItsButtonsInTheMenuForTheKeyboard()
    {
        Chat chat;
        chat.say(fenced("py", manyLines(20)));
        chat.scene().setCurrentRow(1);
        QContextMenuEvent key(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(&chat.view, &key);
        const QList<QAction *> actions = chat.view.findChild<QMenu *>()->actions();
        const auto fold = std::ranges::find(actions, "Fold the code", &QAction::text);
        QVERIFY(fold != actions.end());
        (*fold)->trigger();
        QCOMPARE_LT(chat.rectOf(1).height(), 200);
    }

    void usesAWideWindowOnlyForWhatNeedsIt_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<bool>("isWide");
        QTest::newRow("prose") << QString("word ").repeated(200) << false;
        QTest::newRow("short code") << "```\nx = 1" << false;
        QTest::newRow("long code") << "```\n" + QString(300, u'x') << true;
        QTest::newRow("a table of prose") << "a|b\n---|---\nc|" + QString("word ").repeated(200) << false;
        QTest::newRow("many columns")
            << QString("|A heading").repeated(20) + "\n" + QString("|---").repeated(20) << true;
    }
    void usesAWideWindowOnlyForWhatNeedsIt()
    {
        QFETCH(QString, markdown);
        Chat chat;
        chat.view.resize(1600, 600);
        chat.say(markdown.toStdString());
        const Placement &row = *chat.scene().placementOf(1);
        const int edge = row.item->rightEdge(0, row.rect.height());
        QTEST(edge > row.rect.width(), "isWide");
        QVERIFY(chat.scene().copyButtonOf(row).left() > row.rect.left() + edge);
        QVERIFY(chat.view.viewport()->rect().contains(chat.scene().copyButtonOf(row)));
    }

    void foldsDetailsAndFindsWhatIsInThem()
    {
        Chat chat;
        chat.say(
            "<details><summary>More</summary>\n\n<details>\n\nthe secret\n\n</details>\n</details>\n\nAfter");
        const int closed = chat.rectOf(1).height();
        QVERIFY(press(chat, 1, Action::FoldBlock));
        const int halfOpen = chat.rectOf(1).height();
        QCOMPARE_GT(halfOpen, closed);
        QVERIFY(press(chat, 1, Action::FoldBlock));
        QCOMPARE(chat.rectOf(1).height(), closed);
        chat.view.showMatch({1}, "secret");
        QCOMPARE(chat.scene().selection().text(), "secret");
        QCOMPARE_GT(chat.rectOf(1).height(), halfOpen);
    }

    void showsAHugeTextInParts_data()
    {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<Row>("row");
        const auto hugeText = [](const QString &unit, size_t size) {
            const std::string half =
                unit.repeated(qsizetype(size / 2 / unit.toUtf8().size() + 9)).toStdString();
            return half + "needle" + half + "Needle";
        };
        const std::string lines = hugeText("a line of the result\n", 2 * longestWholeData);
        QTest::newRow("result") << lines
                                << Row{.kind = ToolRow{.name = "needle", .result = lines}, .text = "{}"};
        const std::string oneLine = hugeText("日本語", 2 * longestWholeData);
        QTest::newRow("arguments on one line")
            << oneLine << Row{.kind = ToolRow{.name = "needle"}, .text = oneLine};
        const std::string answer = hugeText("a line of the answer\n", longestWholeMessage);
        QTest::newRow("answer") << answer << Row{.text = answer};
    }
    void showsAHugeTextInParts()
    {
        QFETCH(std::string, text);
        QFETCH(Row, row);
        Chat chat;
        const RowId id = chat.add(row);
        chat.scene().outline().stateOf(id).open = true;
        chat.scene().invalidate();
        const auto shown = [&]() -> const Block & {
            const Document &body = chat.scene().placementOf(id)->item->body();
            return body.blockAt(body.blockCount() - 1);
        };
        const size_t count = partCountOf(text);
        QString read;
        for (size_t part = 0; part < count; ++part) {
            read += shown().source;
            chat.scene().activate(
                id, {.action = Action::NextPart, .block = row.as<ToolRow>() && row.as<ToolRow>()->result});
        }
        QVERIFY(read.remove('\n') == QString::fromStdString(text).remove('\n'));
        QVERIFY(press(chat, id, Action::PreviousPart));
        QCOMPARE(shown().caption, QString("part %1 of %1").arg(count));

        chat.scene().activate(id, {.action = Action::Copy,
                                   .block = chat.scene().placementOf(id)->item->body().blockCount() - 1});
        QVERIFY(QGuiApplication::clipboard()->text().toStdString() == text);
        QGuiApplication::clipboard()->clear();
        chat.scene().activate(id, {Action::Copy});
        QVERIFY(QGuiApplication::clipboard()->text().toStdString().ends_with(text));

        MatchCount matches("needle");
        while (!matches.advance(chat.model.rows())) {
        }
        QCOMPARE(matches.total(), row.as<ToolRow>() ? 3 : 2);
        chat.view.showMatch(matches.at(matches.total() - 2), "needle");
        QCOMPARE(chat.scene().selection().text(), "needle");
        chat.view.showMatch(matches.at(matches.total() - 1), "needle");
        QCOMPARE(chat.scene().selection().text(), "Needle");
    }

    void findsWhatSpansTwoParts()
    {
        const std::string lines = manyLines(int(longestWholeData / 3));
        MatchCount matches("1 x");
        while (!matches.advance({{.id = 1, .kind = ToolRow{.result = lines}}})) {
        }
        QCOMPARE(matches.total(), std::ranges::count(lines, '\n'));
    }

    void goesFromAReferenceToItsNote()
    {
        Chat chat;
        chat.say("So[^a].\n\n" + fenced("", manyLines(100)) + "\n[^a]: Because.");
        chat.scrollBy(-10'000);
        const std::optional<QPoint> point = chat.hotspot(1, Action::GoToBlock);
        QVERIFY(point);
        QCOMPARE(chat.scene().placementOf(1)->item->hotspotAt(*point - chat.rectOf(1).topLeft()).text,
                 "Because.");
        chat.click(*point);
        QVERIFY(chat.isAtEnd());
    }

    void drawsAFlowchartOnceItsFenceHasEnded()
    {
        Chat chat;
        const std::string source = "graph TD\none --> two --> three";
        chat.add({.progress = Progress::Active, .text = "Flow:\n\n```mermaid\n" + source});
        const int asCode = chat.rectOf(1).height();
        QVERIFY(!hasUnsettledDiagrams());
        chat.append(1, "\n```\n\nSo");
        QTRY_VERIFY(chat.hotspot(1, Action::ShowSource));
        const int drawn = chat.rectOf(1).height();
        QCOMPARE_GT(drawn, asCode + 100);
        chat.drag(chat.rectOf(1).topLeft() + QPoint(20, 80), chat.rectOf(1).bottomLeft() + QPoint(20, -50));
        QCOMPARE(chat.scene().selection().text().toStdString(), source);
        QVERIFY(press(chat, 1, Action::ShowSource));
        QCOMPARE_LT(chat.rectOf(1).height(), drawn - 60);
    }

    void showsAnAttachedFileFolded()
    {
        Chat chat;
        std::string text = "Why?";
        appendAttachedText(text, {"a.py", manyLines(300) + '\n'});
        chat.add({.speaker = Speaker::User, .text = text});
        QCOMPARE_LT(chat.rectOf(1).height(), 260);
        QVERIFY(press(chat, 1, Action::Copy));
        QCOMPARE(QApplication::clipboard()->text().toStdString(), manyLines(300) + '\n');
    }
};

SIGHTGLASS_TEST(BlocksTest)
#include "blocks_test.moc"
