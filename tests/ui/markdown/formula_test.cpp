#include "tests/support/suite.h"
#include "ui/markdown/document.h"
#include "ui/markdown/document_text.h"
#include "ui/maths/tex_parser.h"
#include "ui/maths/typesetter.h"

#include <QPainter>

using namespace sightglass;

namespace {

QStringList formulasIn(const QString &markdown)
{
    QStringList formulas;
    for (const Block &block : parseMarkdown(markdown.toStdString()).blocks) {
        for (const Text &text : block.texts) {
            for (const Text::Span &span : text.spans) {
                if (span.style.maths != TextStyle::Maths::None)
                    formulas += text.string.sliced(span.start, span.length);
            }
        }
    }
    return formulas;
}

Document documentOf(const QString &markdown, int width = 600)
{
    Document document;
    document.setWidth(width);
    document.setBlocks(parseMarkdown(markdown.toStdString()).blocks);
    document.measure(0, 10'000);
    return document;
}

QImage picture(Document document, std::optional<TextRange> selection = {})
{
    QImage image(600, 300, QImage::Format_RGB32);
    image.fill(Qt::gray);
    QPainter painter(&image);
    document.paint(painter, {.exposed = image.rect(), .selection = selection});
    return image;
}

MathsBox boxOf(const QString &tex)
{
    MathsBox box;
    for (const MathsBox &piece : typeset(parseTex("$$" + tex + "$$").value(), theme().font(Type::Prose)))
        box.add(piece, {box.width, 0});
    return box;
}

QString answerWithMaths()
{
    return QString::fromUtf8(test::readFile(test::dataPath("fuzz/markdown/maths.md")));
}

} // namespace

class FormulaTest : public QObject
{
    Q_OBJECT

private slots:
    void findsAFormula_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("formula");
        const auto add = [](const char *name, const QString &around, const QString &formula) {
            QTest::newRow(name) << around.arg(formula) << formula;
        };
        add("stars", "So %1.", "$a_1 * b_1 + a_2 * b_2$");
        add("letter", "the %1th", "$n$");
        add("prime", "%1, then", "$f'$");
        add("number", "(%1)", "$0.5$");
        add("spaced", "where %1 is", "$ x = 2 $");
        add("spaced term", "at %1, or $ 5 or $ 6", "$ (1, 2) $");
        add("attached", "H%1O", "$_2$");
        add("before a number", "%1100", "$\\sim$");
        add("Chinese", "其中%1是", "$x$");
        add("after a price", "For $5, %1 or $10.", "$x^2$");
        add("a price within", "%1", "$c = \\$5$");
        add("bold", "**%1**", "$x$");
        add("parentheses", "Also %1 and", "\\( \\{x\\} \\)");
        add("brackets in a line", "Also %1 and", "\\[x+y\\]");
        add("heading", "## The %1 case", "$L_2$");
        add("cell", "| a | b |\n|---|---|\n| %1 | c |", "$|x| < P(A|B)$");
        add("beside code", "`$a` %1 `b$`", "$x$");
        add("after an address", "http://a.test %1", "$x$");
        add("lines like Markdown", "Thus\n%1\nholds", "$$\na\n=\n- b\n+ c\n\n    > d\n$$");
        add("lines after words", "Thus: %1", "\\[\na \\\\\nb\n\\]");
        add("bare environment", "%1", "\\begin{align*}\na &= b \\\\\nc &= d\n\\end{align*}");
        add("cut short", "%1", "\\[ \\frac{a}{\\{");
        add("across the pieces of a line", QString(3995, u'a') + "(%1)", "$x+y+z$");
        QTest::newRow("item") << "1. So\n   $$\n   a\n   - b\n   $$\n2. c" << "$$\na\n- b\n$$";
        QTest::newRow("quote") << "> \\[\n> a\n>\n> > b\n> \\]" << "\\[\na\n\n> b\n\\]";
        QTest::newRow("CRLF") << "$$\r\na\r\n\r\nb\r\n$$\r\n" << "$$\na\n\nb\n$$";
    }
    void findsAFormula()
    {
        QFETCH(QString, markdown);
        QFETCH(QString, formula);
        QCOMPARE(formulasIn(markdown), {formula});
    }

    void leavesOtherDollarsAndEscapesAlone_data()
    {
        QTest::addColumn<QString>("markdown");
        for (const char *markdown : {"It costs $5 and $10.",
                                     "$5-$10, $5/$6, or $1,000+$",
                                     "US$5 or US$ 6",
                                     "5 $ + 10 $ = 15 $",
                                     "$ 5 or $ 10",
                                     "$5 for one and 10$ for two",
                                     "**$5** to **$**",
                                     "Cost ($) and price ($)",
                                     "| a | b |\n|---|---|\n| $5 | 6$ |\n| $$ | $$ |\n| $ | $$$ |",
                                     "- Price: $$\n- Food\n- Price: $$",
                                     "$HOME/$USER and $PATH:$HOME",
                                     "${A}${B} $(a)$(b) $a$b $x->$y",
                                     "$env:A\\bin;$env:B",
                                     "echo \"$A\" \"$\"",
                                     "echo $$ and kill $$",
                                     "$ ls\n$ cd a_b",
                                     "\\$x\\$",
                                     "see \\[1\\] \\(the first one\\)",
                                     "`$x$` and ``\\(y\\)``",
                                     "```\n$$\nx\n$$\n```",
                                     "- a\n  ~~~$x$\n  $y^2$",
                                     "    $x$",
                                     "http://a.test/$x$/ [a](/$y$)",
                                     "$$\n\nThe rest is **prose**."})
            QTest::newRow(QByteArray(markdown).simplified()) << markdown;
    }
    void leavesOtherDollarsAndEscapesAlone()
    {
        QFETCH(QString, markdown);
        QCOMPARE(formulasIn(markdown), QStringList());
    }

    void typesetsAllOfAnAnswer()
    {
        const QStringList formulas = formulasIn(answerWithMaths());
        QCOMPARE_GT(formulas.size(), 30);
        for (const QString &formula : formulas)
            QVERIFY2(parseTex(formula), qPrintable(formula));
    }

    void neverFallsBackToTheSourceOfAGrowingFormula()
    {
        for (const QString &formula : formulasIn(answerWithMaths())) {
            for (int size = formula.startsWith("\\begin") ? 7 : 2; size < formula.size(); ++size)
                QVERIFY2(parseTex(formula.first(size), true), qPrintable(formula.first(size)));
        }
    }

    void streamsToTheSameBlocksAsOneParse()
    {
        const std::string source = answerWithMaths().toStdString();
        MarkdownStream stream;
        std::vector<Block> blocks;
        for (size_t size = 1; size <= source.size(); ++size) {
            const MarkdownStream::Edit edit = stream.advance(std::string_view(source).substr(0, size));
            blocks.resize(edit.first);
            blocks.insert(blocks.end(), edit.blocks.begin(), edit.blocks.end());
        }
        QVERIFY(blocks == parseMarkdown(source).blocks);
    }

    void typesetsAFormulaBeforeItCloses()
    {
        Document document;
        document.setWidth(600);
        document.apply(MarkdownStream().advance("$$\n\\frac{a}{b \\al"));
        document.measure(0, 300);
        QCOMPARE(picture(std::move(document)), picture(documentOf("$$\\frac{a}{b}$$")));
    }

    void showsTheSourceOfWhatItCannotSet_data()
    {
        QTest::addColumn<QString>("source");
        QTest::newRow("unknown command") << "$\\input{/etc/hosts} *a* \\{$";
        QTest::newRow("macro") << "$\\def\\a{\\a}\\a$";
        QTest::newRow("unknown environment") << "$$\\begin{tikzcd} a \\end{tikzcd}$$";
        QTest::newRow("wrong end") << "$$\\begin{matrix} a \\end{cases}$$";
        QTest::newRow("open brace") << "$x^{2$";
        QTest::newRow("missing argument") << "$\\frac{a}$";
        QTest::newRow("two exponents") << "$a^b^c$";
        QTest::newRow("huge space") << "$a\\hspace{1e9em}b$";
        QTest::newRow("never closed") << "\\[ \\frac{a}{b}";
        QTest::newRow("too wide") << "$\\sqrt{" + QString(200, u'm') + "}$";
        QTest::newRow("too deep") << "$x^" + QString(33, u'{') + QString(33, u'}') + "$";
        QTest::newRow("too deep in words") << "$\\text" + QString(33, u'{') + QString(33, u'}') + "$";
        QTest::newRow("too long") << "$" + QString("x+").repeated(2000) + "x$";
    }
    void showsTheSourceOfWhatItCannotSet()
    {
        QFETCH(QString, source);
        Document plain;
        plain.setWidth(600);
        plain.setBlocks({plainBlock(source)});
        plain.measure(0, 300);
        QCOMPARE(picture(documentOf(source)), picture(std::move(plain)));
    }

    void followsTheRulesOfTypesetting()
    {
        QCOMPARE_GT(boxOf("x^2").ascent, boxOf("x").ascent);
        QCOMPARE_GT(boxOf("x_2").descent, boxOf("x").descent);
        QCOMPARE_LT(boxOf("x_2^2").width, boxOf("{x_2}^2").width);
        QCOMPARE_LT(boxOf("{-}x").width, boxOf("{}-x").width);
        QCOMPARE(boxOf("{-}x").width, boxOf("-x").width);
        QCOMPARE_GT(boxOf("\\sum_a^b").height(), 1.5 * boxOf("\\textstyle\\sum_a^b").height());
        QCOMPARE(boxOf("\\text{a  b}").width, boxOf("\\text{a b}").width);
        QCOMPARE_GT(boxOf("\\text{a b}").width, boxOf("\\mathrm{a b}").width);
        const QString column = "\\begin{matrix}" + QString("a\\\\").repeated(12) + "\\end{matrix}";
        QCOMPARE_GT(boxOf("\\sqrt{" + column + "}").height(), boxOf(column).height());
        QCOMPARE_GT(boxOf("\\left(" + column + "\\right.").runs.size(), boxOf(column).runs.size() + 3);
    }

    void makesRoomForATallFormulaAndWrapsALongOne()
    {
        const int line = documentOf("x").height();
        QCOMPARE(documentOf("so $x_i^2$").height(), line);
        QCOMPARE_GT(documentOf("so $\\dfrac{a}{b}$").height(), line);
        const QString sum = "$" + QString("\\alpha + ").repeated(12) + "1$";
        QCOMPARE(documentOf(sum, 600).height(), line);
        QCOMPARE(documentOf(sum, 250).height(), 2 * line);
    }

    void keepsAFormulaInItsPlaceInAParagraphFromRightToLeft()
    {
        const QRect words(575, 0, 25, 22);
        QCOMPARE(picture(documentOf("שלום $a + b = c$ עולם")).copy(words),
                 picture(documentOf("שלום")).copy(words));
    }

    void keepsAListsMarkerOnTheBaseline()
    {
        const auto marker = [](const QString &item) {
            return picture(documentOf("1. " + item)).copy(0, 0, 22, 14);
        };
        QVERIFY(marker("$x$") == marker("x"));
        QVERIFY(marker("$\\dfrac{a}{b}$") != marker("x"));
    }

    void selectsAFormulaWholeAndCopiesItsSource()
    {
        const QString source = "a $\\alpha + \\beta$ word";
        Document document = documentOf(source);
        QCOMPARE(textIn(document, TextRange::all()), source);
        QList<int> offsets;
        for (int x = 0; x < 200; ++x) {
            if (const int offset = document.positionAt({x, 10}).offset; !offsets.contains(offset))
                offsets += offset;
        }
        QCOMPARE(offsets, (QList{0, 1, 2, 18, 19, 20, 21, 22, 23}));
        const TextRange formula = wordAt(document, document.positionAt({30, 10}));
        QCOMPARE(textIn(document, formula), "$\\alpha + \\beta$");
        // A search selects the word that it finds.
        const QImage found = picture(documentOf(source), TextRange{{0, 0, 4}, {0, 0, 9}});
        QCOMPARE(found, picture(documentOf(source), formula));
        QVERIFY(found != picture(documentOf(source)));
    }
};

SIGHTGLASS_TEST(FormulaTest)
#include "formula_test.moc"
