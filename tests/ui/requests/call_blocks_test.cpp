#include "tests/support/property/property.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"
#include "ui/requests/call_blocks.h"
#include "ui/requests/call_heading.h"
#include "ui/requests/document_view.h"
#include "ui/requests/marked_text.h"

#include <QClipboard>
#include <QScrollBar>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr Room capped{12};
constexpr Room whole{12, true};

/// With its sign, and with what is marked between asterisks.
QString sketchOf(const Text &line)
{
    QString sketch = line.string;
    int added = 0;
    for (const Text::Span &span : line.spans) {
        if (span.style.mark != TextStyle::Mark::None) {
            sketch.insert(added + span.start + span.length, '*').insert(added + span.start, '*');
            added += 2;
        }
    }
    return QStringList{"", "+", "-", "~"}[int(line.kind)] + sketch;
}

/// Each block as "[label language] row|row".
QString sketchOf(const std::vector<Block> &blocks)
{
    QStringList sketches;
    for (const Block &block : blocks) {
        QStringList rows;
        for (const Text &line : block.texts)
            rows << sketchOf(line);
        sketches << '[' + (block.label + ' ' + block.language).trimmed() + "] " + rows.join('|');
    }
    return sketches.join(' ');
}

QString numberedLines(int count, const QString &separator = "\\n")
{
    QStringList lines;
    for (int line = 1; line <= count; ++line)
        lines << QString("a%1").arg(line);
    return lines.join(separator);
}

std::optional<QPoint> pointThatDoes(DocumentView &view, Hotspot::Action action)
{
    for (int y = 2; y < view.height(); y += 8) {
        for (const int x : {20, view.width() - 20}) {
            if (view.hotspotAt({x, y}).action == action)
                return QPoint(x, y);
        }
    }
    return {};
}

} // namespace

class CallBlocksTest : public QObject
{
    Q_OBJECT

private slots:
    void showsChangesInPlaceOfWhatTheyRepeat_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("sketch");
        const QString change = "before:'a\\nb\\n',after:'a\\nc\\n'";
        const QString diff = "[f] a|-b|+c";
        QTest::newRow("no arguments") << "{}" << change << diff;
        QTest::newRow("the same edit")
            << "{path:'/p/f',old:'b',new:'c',all:true}" << change << diff + " [Arguments json] all: true";
        QTest::newRow("the same patch") << "{diff:'@@ -1 +1 @@\\n-b\\n+c'}" << change << diff;
        QTest::newRow("another patch")
            << "{diff:'@@ -1 +1 @@\\n+z'}" << change << diff + " [diff] ~@@ -1 +1 @@|+z";
        QTest::newRow("the path twice") << "{filepath:'/p/f',path:'f'}" << change << diff;
        QTest::newRow("a list of paths") << "{path:['f']}" << change << diff;
        QTest::newRow("another file")
            << "{path:'/etc/x'}" << change << diff + " [Arguments json] path: \"/etc/x\"";
        QTest::newRow("Windows line ends")
            << "{}" << "before:'a\\r\\nb\\r\\n',after:'a\\r\\nc\\r\\n'" << diff;
        QTest::newRow("a new file") << "{}" << "after:'a\\n'" << "[f] +a";
        QTest::newRow("a deleted file") << "{}" << "before:'a\\n'" << "[f] -a";
    }
    void showsChangesInPlaceOfWhatTheyRepeat()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, change);
        const CallFacts facts{.changes = json("[{path:'f'," + change + "}]")};
        QTEST(sketchOf(callBlocks("edit", json(arguments), facts, capped)), "sketch");
    }

    void numbersTheLinesOfAChangedFile()
    {
        const QString same = numberedLines(20);
        const CallFacts facts{.changes = json("[{path:'f',before:'x\\ny\\n" + same
                                              + "\\nlet b = 1\\n',after:'" + same + "\\nlet b = 2\\n'}]")};
        const std::vector<Block> blocks = callBlocks("edit", {}, facts, capped);
        QList<int> numbers;
        for (const Text &line : blocks.at(0).texts)
            numbers << line.number;
        QCOMPARE(numbers, (QList{1, 2, 1, 2, 3, 0, 18, 19, 20, 23, 21}));
        QCOMPARE(headingOf("edit", facts).text(), "edit f +1 −3");
    }

    void aCallWithoutANameGoesByItsTitle()
    {
        QCOMPARE(headingOf("other", {.title = "Set 3 todos"}).text(), "Tool Set 3 todos");
        QCOMPARE(headingOf("other", {}).text(), "other");
    }

    void showsArguments_data()
    {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("sketch");
        const auto row = [](const char *name, const QString &tool, const QString &arguments,
                            const QString &sketch) { QTest::newRow(name) << tool << arguments << sketch; };
        row("numbers keep their digits", "refund", "{id:9007199254740993,eur:10.10,to:['x']}",
            "[Arguments json] id: 9007199254740993|eur: 10.10|to: [\"x\"]");
        row("none", "ping", "{}", "[Arguments json] {}");
        row("a script", "bash", "{command:'cd x\\nls',timeout:5}",
            "[command shell] cd x|ls [Other arguments json] timeout: 5");
        row("a chain", "run", "{cmd:'a && b | c; d'}", "[cmd shell] a && |b | |c; |d");
        row("a chain in a substitution", "run", "{cmd:'echo $(a; b)'}", "[cmd shell] echo $(a; |b)");
        row("no chain in quotes", "run", "{cmd:'echo `a; b`'}", "[cmd shell] echo \"a; b\"");
        row("a loop", "run", "{cmd:'for f in x; do\\n  a\\ndone'}", "[cmd shell] for f in x; do|  a|done");
        row("an argument vector", "shell", "{command:['sh','-c','a;b']}",
            "[command[2] shell] a;|b [Other arguments json] command[0]: \"sh\"|command[1]: \"-c\"");
        row("blank lines", "bash", "{command:'a" + QString("\\n").repeated(30) + "b'}",
            "[command shell] a|*‹29 blank lines›*|b");
        row("blanks", "bash", "{command:'a" + QString(400, ' ') + "; b'}",
            "[command shell] a*‹400 blanks›*; |b");
        row("tabs", "x", "{note:'a\\n\\tb\\t\\t\\t\\t\\tc'}", "[note] a|\tb*‹5 blanks›*c");
        row("hidden characters", "rm", "{path:'a\\u202eb\\u200b'}",
            "[Arguments json] path: \"a*\\u202e*b*\\u200b*\"");
        row("a carriage return", "bash", "{command:'rm x\\rls'}", "[command shell] rm x*\\r*ls");
        row("an emoji", "say", "{text:'⚠️'}", "[Arguments json] text: \"⚠️\"");
        row("a key that poses as two", "x", "{'a: 1\\nb':2}", "[Arguments json] \"a: 1\\nb\": 2");
        row("a statement", "db", "{query:'delete from t'}", "[query sql] delete from t");
        row("a search", "find", "{query:'cheap flights'}", "[Arguments json] query: \"cheap flights\"");
        row("code by its tool", "python_repl", "{code:'print(1)'}", "[code python] print(1)");
        row("JSON in a text", "post", "{body:'[{}]'}", "[body json] [{}]");
        row("a doubled key", "x", "{n:{a:1,a:2}}",
            "[] *A key is given more than once. Each value is shown, since tools differ in which they use.* "
            "[Arguments json] n: {\"a #1\":1,\"a #2\":2}");
        row("an edit", "Edit", "{file_path:'a.py',old_string:'x = 1\\ny',new_string:'x = 2\\ny'}",
            "[a.py py] -x = *1*|+x = *2*|y");
        row("an edit that folds", "edit",
            "{path:'t',oldText:'" + numberedLines(9) + "',newText:'" + numberedLines(9) + "\\nb'}",
            "[t] ~⋯ 6 unchanged lines|a7|a8|a9|+b");
        row("a last line break", "edit", "{path:'t',old:'a',new:'a\\n'}", "[t] a|+");
        row("several edits", "MultiEdit",
            "{file_path:'a.js',edits:[{old_string:'a',new_string:'b'},{old_string:'c',new_string:''}]}",
            "[a.js js] -a|+b [a.js js] -c [Other arguments json] file_path: \"a.js\"");
        row("a whole file", "editor", "{command:'create',path:'a.sql',file_text:'a\\nb\\n'}",
            "[a.sql sql] +a|+b [Other arguments json] command: \"create\"");
        row("a path that a label would cut", "write", "{path:'" + QString(60, 'p') + "',content:''}",
            '[' + QString(60, 'p') + "]  [Other arguments json] path: \"" + QString(60, 'p') + '"');
        row("a patch", "git",
            "{diff:'--- a/x.c\\n+++ b/x.c\\n@@ -1 +1 @@\\n-f(1)\\n+f(2)\\n--- a/y\\n+++ /dev/null\\n@@ -1 +0 "
            "@@\\n--- z\\n'}",
            "[x.c c] ~--- a/x.c|~+++ b/x.c|~@@ -1 +1 @@|-f(*1*)|+f(*2*) [y] ~--- a/y|~+++ /dev/null|~@@ -1 "
            "+0 @@|--- z");
        row("a patch in an envelope", "apply_patch",
            "{input:'*** Begin Patch\\n*** Add File: n.go\\n+a\\n*** End Patch'}",
            "[n.go go] ~*** Begin Patch|~*** Add File: n.go|+a|~*** End Patch");
    }
    void showsArguments()
    {
        QFETCH(QString, tool);
        QFETCH(QString, arguments);
        QTEST(sketchOf(argumentBlocks(tool.toStdString(), json(arguments), capped)), "sketch");
    }

    void showsAnEditAsADiffOfEachValue()
    {
        QCOMPARE(sketchOf(editBlocks("bash", json("{command:'cd x\\nrm -rf y',n:1.0}"),
                                     json("{command:'cd x\\nrm -rf z',n:'1',m:2}"), capped)),
                 "[command shell] cd x|-rm -rf *y*|+rm -rf *z* [n json] -1*.0*|+*\"*1*\"* [m json] +2");
    }

    void marksMarkdownAndKeepsItsStyles()
    {
        const std::vector<Block> blocks = markedMarkdown("a\u202E **b** <i>");
        QCOMPARE(sketchOf(blocks), "[] a*\\u202e* b <i>");
        const Text &line = blocks.front().texts.front();
        QVERIFY(line.spans.back().style.bold);
        QCOMPARE(line.string.mid(line.spans.back().start, line.spans.back().length), "b");
    }

    void showsAFormulaAsItsSource()
    {
        const Text line = markedMarkdown("$$\n1\\!\\!\\!0\n$$").front().texts.front();
        QCOMPARE(line, Text{.string = "$$ 1\\!\\!\\!0 $$"});
    }

    void leavesOutNoValueWhateverItIsTakenFor()
    {
        const std::vector<std::string> keys{"path", "file",  "old",  "new",   "oldText", "content", "command",
                                            "code", "query", "diff", "edits", "",        "x"};
        const std::vector<std::string> joints{" ",   "\n",  "\n\n\n\n\n", "; ",     "\n+",
                                              "\n-", "\n ", "\n@@ ",      " '",     " $(",
                                              " #",  " <<", "\n--- ",     "\n+++ ", "\n*** Add File: ",
                                              "\r"};
        VERIFY_PROPERTY([&] {
            QStringList words;
            const std::function<Json(int)> anyValue = [&](int depth) -> Json {
                const int shape = depth == 0 ? 0 : *rc::gen::inRange(depth < 6 ? 0 : 2, 7);
                std::vector<Json::Member> members;
                std::vector<Json> items;
                std::string text = shape == 2 ? "diff --git " : "";
                for (int count = *rc::gen::inRange(1, 5); count > 0; --count) {
                    if (shape == 0) {
                        members.push_back({*rc::gen::elementOf(keys), anyValue(depth + 1)});
                    } else if (shape == 1) {
                        items.push_back(anyValue(depth + 1));
                    } else {
                        words << QString("w%1w").arg(words.size());
                        text += words.last().toStdString() + *rc::gen::elementOf(joints);
                    }
                }
                return shape == 0 ? Json::object(members) : shape == 1 ? Json::array(items) : Json(text);
            };
            const QString shown = sketchOf(argumentBlocks("write", anyValue(0), whole));
            for (const QString &word : std::as_const(words))
                RC_ASSERT(shown.contains(word));
        });
    }

    void saysHowMuchIsCutAndShowsItOnAClick_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("footer");
        QTest::newRow("many lines") << numberedLines(500, "\n") << "^488 more lines";
        QTest::newRow("one long line") << numberedLines(700, " ") << "^\\d\\d more lines";
        QTest::newRow("more than a widget can hold") << numberedLines(30'000, "\n") << "^29.?988 more lines";
    }
    void saysHowMuchIsCutAndShowsItOnAClick()
    {
        QFETCH(QString, text);
        QFETCH(QString, footer);
        DocumentView view("Request", [&](bool showsAll) {
            return argumentBlocks("x", Json::object({{"text", text.toStdString()}}), {12, showsAll});
        });
        view.resize(600, view.height());
        view.show();
        const std::optional<QPoint> showAll = pointThatDoes(view, Hotspot::Action::ShowAll);
        const QString said = view.hotspotAt(showAll.value()).text;
        QVERIFY2(said.contains(QRegularExpression(footer)), qPrintable(said));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          pointThatDoes(view, Hotspot::Action::Copy).value());
        QCOMPARE(QGuiApplication::clipboard()->text(), text);

        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, showAll.value());
        QVERIFY(!view.document().isCut());
        QCOMPARE(view.height() + view.verticalScrollBar()->maximum(), view.document().height());
    }
};

SIGHTGLASS_TEST(CallBlocksTest)
#include "call_blocks_test.moc"
