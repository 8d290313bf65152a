#include "ui/markdown/parser.h"

#include "tests/support/suite.h"
#include "ui/markdown/document.h"
#include "ui/markdown/document_text.h"
#include "ui/markdown/links.h"
#include "ui/markdown/markdown_stream.h"

#include <QRandomGenerator>

using namespace sightglass;

namespace {

QString shownText(const QString &markdown)
{
    Document document;
    document.setBlocks(parseMarkdown(markdown.toStdString()).blocks);
    return textIn(document, TextRange::all());
}

std::string randomMarkdown(QRandomGenerator &random)
{
    static const std::vector<std::string> lines{
        "",
        "",
        "",
        "plain words",
        "**bold** and `code` é🚀",
        "*open",
        "closed*",
        "# Title",
        "===",
        "---",
        "- item",
        "-",
        "* other",
        "  - nested",
        "  continued",
        "    indented",
        "1. one",
        "2. two",
        "10) ten",
        "- [x] done",
        "> quote",
        ">",
        "> - quoted item",
        "```",
        "```py",
        "  ```",
        "~~~",
        "````",
        "- ```",
        "| a | b |",
        "|---|--:|",
        "|-|-|",
        "a | b | c",
        "[link](http://a.test)",
        "<div>",
        "&amp; \\*",
        "\ttab",
        "see[^1]",
        "[^1]: note",
        "> [!TIP]",
        "<details>",
        "<summary>Sum</summary>",
        "<details open><summary>Sum</summary>all</details>",
        "</details>",
    };
    std::string source;
    for (int count = random.bounded(1, 25); count > 0; --count)
        source += lines[random.bounded(int(lines.size()))] + '\n';
    return source;
}

} // namespace

class ParserTest : public QObject
{
    Q_OBJECT

private slots:
    void losesNoText_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("shown");
        QTest::newRow("template") << "Use std::vector<int> here.\n\nNext."
                                  << "Use std::vector<int> here.\n\nNext.";
        QTest::newRow("tags") << "a<br>b <span style=\"color:white\">c"
                              << "a<br>b <span style=\"color:white\">c";
        QTest::newRow("comment") << "<!-- hidden -->" << "<!-- hidden -->";
        QTest::newRow("entities") << "&lt;&copy;&#65;&#x1F680;&nonsense;" << "<©A🚀&nonsense;";
        QTest::newRow("emphasis") << "**a** *b* ~~c~~ `d`" << "a b c d";
        QTest::newRow("line break") << "one\ntwo" << "one\ntwo";
        QTest::newRow("lists") << "3. a\n   - b\n4. c" << "3. a\n   - b\n4. c";
        QTest::newRow("tasks") << "- [ ] a\n- [x] b" << "- [ ] a\n- [x] b";
        QTest::newRow("quote") << "> a" << "> a";
        QTest::newRow("table") << "a | b\n---|---\n1 | 2" << "a\tb\n1\t2";
        QTest::newRow("few dashes") << "|a|b|\n|-|-:|\n|1|2|\n\n```\n|c|\n|-|\n```"
                                    << "a\tb\n1\t2\n\n|c|\n|-|";
        QTest::newRow("excess cells") << "| a |\n|---|\n| **1** | 2 | 3 |" << "a\n1 | 2 | 3";
        QTest::newRow("breaks and bars in cells")
            << "a|b\n---|---\n`x\\|y` \\| z|1<BR/>2 `<br>`" << "a\tb\nx|y | z\t1<br>2 <br>";
        QTest::newRow("footnotes") << "a[^1][^b]\n\n[^1]: word\n[^b]: **two**\n\n    more"
                                   << "a[^1][^b]\n\n[^1]: word\n[^b]: two\n    more";
        QTest::newRow("markup in code") << "```\n[^1]: a\n</details>\n```\n\n`x\n[^2]:y`"
                                        << "[^1]: a\n</details>\n\n`x\n\n[^2]: y`";
        QTest::newRow("alert") << "> [!note]\n> a\n> b\n>\n> c" << "> [!note]\n> a\n> b\n>\n> c";
        QTest::newRow("details") << "<details open>\n<summary><b>A</b></summary>\nb\n</details>"
                                 << "<details open><summary>A</summary>\n\nb\n\n</details>";
        QTest::newRow("image") << "![a cat](/etc/cat.png)" << "a cat";
        QTest::newRow("image without words") << "![](cat.png)" << "cat.png";
        QTest::newRow("code") << "```\n  a <b>\n\n*c*\n```" << "  a <b>\n\n*c*";
        QTest::newRow("long line") << QString("word ").repeated(5000) + "end"
                                   << QString("word ").repeated(5000) + "end";
        QTest::newRow("deep") << QString(500, u'>') + " a" << QString("> ").repeated(10) + "a";
    }
    void losesNoText()
    {
        QFETCH(QString, markdown);
        QTEST(shownText(markdown), "shown");
    }

    void findsAlertsAndFolds_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("blocks");
        QTest::newRow("alert") << "> [!WARNING]\n> Hot" << "alert Warning|text Hot";
        QTest::newRow("alert on one line") << "> [!TIP] Try" << "alert Tip|text Try";
        QTest::newRow("no such alert") << "> [!HM]" << "text [!HM]";
        QTest::newRow("no quotation") << "[!NOTE]\n\n> a [!NOTE]" << "text [!NOTE]|text a [!NOTE]";
        QTest::newRow("one line") << "<details><summary>A</summary>b</details>"
                                  << "fold A|text b|end </details>";
        QTest::newRow("no summary") << "a\n<details>\nb" << "text a|fold Details|text b";
        QTest::newRow("summary apart") << "<details>\n\n<summary>\nA *b*\n</summary>" << "fold A b";
        QTest::newRow("after a table") << "<details>\n\n|a|\n|---|\n|b|\n</details>\nc"
                                       << "fold Details|table a\nb|end </details>|text c";
        QTest::newRow("a sentence about tags") << "<details> and </details> hold a <summary>."
                                               << "text <details> and </details> hold a <summary>.";
        QTest::newRow("escaped") << "\\<details>\n`<details>`" << "text <details>\n<details>";
        QTest::newRow("summary alone") << "<summary>A</summary>" << "text <summary>A</summary>";
        QTest::newRow("break in a cell") << "|a<br>b|\n|---|" << "table a\u2028b";
    }
    void findsAlertsAndFolds()
    {
        QFETCH(QString, markdown);
        const QStringList kinds{"text", "heading", "code", "table", "rule", "alert", "fold", "end"};
        QStringList blocks;
        for (const Block &block : parseMarkdown(markdown.toStdString()).blocks)
            blocks << kinds.at(int(block.kind)) + ' ' + joinLines(block.texts).trimmed();
        QTEST(blocks.join('|'), "blocks");
    }

    void tellsAFootnoteFromARegularExpression()
    {
        const Text text = parseMarkdown("a[^2] [^abc] b[^why] `[^1]`\n\n[^why]: c").blocks.at(0).texts.at(0);
        QStringList references;
        for (const Text::Span &span : text.spans) {
            if (span.style.mark == TextStyle::Mark::Footnote)
                references << text.string.mid(span.start, span.length);
        }
        QCOMPARE(references, (QStringList{"[^2]", "[^why]"}));
    }

    void readsAnUnclosedFenceAsCode()
    {
        const std::vector<Block> blocks = parseMarkdown("```python\nx = 1").blocks;
        QCOMPARE(blocks.size(), 1);
        QCOMPARE(blocks[0].kind, Block::Kind::Code);
        QCOMPARE(blocks[0].language, "python");
    }

    void keepsStylesAcrossThePiecesOfALongLine()
    {
        const std::vector<Block> blocks = parseMarkdown("**" + std::string(9000, 'x') + "**").blocks;
        QVERIFY(blocks[0].texts.size() > 1);
        for (const Text &piece : blocks[0].texts)
            QVERIFY((piece.spans == std::vector<Text::Span>{{0, int(piece.string.size()), {.bold = true}}}));
    }

    void streamsToTheSameBlocksAsOneParse()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 1500; ++round) {
            const std::string source = randomMarkdown(random);
            MarkdownStream stream;
            std::vector<Block> blocks;
            for (size_t size = 0; size < source.size();) {
                size = std::min(size + random.bounded(1, 12), source.size());
                const MarkdownStream::Edit edit = stream.advance(std::string_view(source).substr(0, size));
                blocks.resize(edit.first);
                blocks.insert(blocks.end(), edit.blocks.begin(), edit.blocks.end());
            }
            QVERIFY2(blocks == parseMarkdown(source).blocks, source.c_str());
        }
    }

    void readsOnlyTheOpenBlockAgain_data()
    {
        QTest::addColumn<QString>("piece");
        QTest::newRow("paragraphs") << "Some **words**.\n\n";
        QTest::newRow("items") << "- item\n";
        QTest::newRow("code") << "```c\nint x;\n```\n";
        QTest::newRow("formulas") << "$$\na\n\n- b\n$$\n\n";
        QTest::newRow("footnotes") << "[^1]: A note.\n";
        QTest::newRow("alerts") << "> [!NOTE]\n\n";
        QTest::newRow("tables") << "a | b\n---|---\n1 | 2\n\n";
    }
    void readsOnlyTheOpenBlockAgain()
    {
        QFETCH(QString, piece);
        MarkdownStream stream;
        for (int count = 1; count < 50; ++count)
            QVERIFY(stream.advance(piece.repeated(count).toStdString()).blocks.size() <= 2);
    }

    void readsOnlyTheEndsOfALongBlock_data()
    {
        QTest::addColumn<QString>("opening");
        QTest::addColumn<QString>("piece");
        QTest::addColumn<QString>("ending");
        QTest::newRow("one line") << "" << "Word **%1** of many. " << "\n\nNext";
        QTest::newRow("no spaces") << "Before\n\n" << "日本語%1" << "";
        QTest::newRow("lines") << "" << "line *%1*\n" << "\n# Next";
        QTest::newRow("code") << "```py\n" << "# %1\n\n  x = **y\n" << "```\nNext";
        QTest::newRow("minified") << "```\nshort\n" << "{`%1`: 1}, " << "\n```";
        QTest::newRow("code in a list") << "1. Run:\n   ```\n" << "   go %1\n" << "   ```\n2. Next";
        QTest::newRow("formulas") << "" << "So $a_%1 * b$\n$$\n\\{c\\}\n$$\n" << "";
        QTest::newRow("code in a fold") << "<details>\n<summary>Log</summary>\n\n```\n"
                                        << "line %1\n"
                                        << "```\n</details>";
        QTest::newRow("text in a fold") << "<details>\n<summary>Log</summary>\n"
                                        << "line %1\n"
                                        << "</details>";
        QTest::newRow("alert") << "> [!NOTE]\n" << "> line %1\n" << "\nNext";
        QTest::newRow("table") << "a | b\n---|--:\n" << "%1 | `c`\n" << "\nNext";
    }
    void readsOnlyTheEndsOfALongBlock()
    {
        QFETCH(QString, opening);
        QFETCH(QString, piece);
        QFETCH(QString, ending);
        QString markdown = opening;
        for (int number = 0; markdown.size() < 50'000; ++number)
            markdown += piece.arg(number);
        const std::string source = (markdown + ending).toStdString();

        MarkdownStream stream;
        Document document;
        for (size_t size = 0; size < source.size();) {
            size = std::min(size + 397, source.size());
            MarkdownStream::Edit edit = stream.advance(std::string_view(source).substr(0, size));
            QCOMPARE_LT(joinLines(edit.blocks.at(0).texts).size(), 7000);
            document.apply(std::move(edit));
        }
        QCOMPARE(textIn(document, TextRange::all()), shownText(markdown + ending));
    }

    void wrapsCodeOnlyIfItIsMinified()
    {
        const auto wraps = [](size_t length) {
            return parseMarkdown("```\nshort\n" + std::string(length, 'x')).blocks.at(0).wraps;
        };
        QVERIFY(!wraps(200));
        QVERIFY(wraps(2000));
    }

    void opensOnlyWebAndMailLinks()
    {
        for (const char *link : {"http://a.test", "HTTPS://a.test/b?c", "mailto:a@a.test"})
            QVERIFY2(!openableUrl(link).isEmpty(), link);
        for (const char *link :
             {"file:///etc/hosts", "/etc/hosts", "javascript:x()", "//a.test", "http:a", ""})
            QVERIFY2(openableUrl(link).isEmpty(), link);
    }
};

SIGHTGLASS_TEST(ParserTest)
#include "parser_test.moc"
