#include "ui/markdown/document.h"

#include "tests/support/suite.h"
#include "ui/markdown/document_text.h"
#include "ui/markdown/markdown_stream.h"
#include "ui/markdown/parser.h"
#include "ui/markdown/table_layout.h"

#include <QPainter>

using namespace sightglass;

namespace {

QImage picture(Document &document)
{
    QImage image(720, 600, QImage::Format_RGB32);
    image.fill(Qt::white);
    document.measure(0, image.height());
    QPainter painter(&image);
    document.paint(painter, {.exposed = image.rect()});
    return image;
}

} // namespace

class DocumentTest : public QObject
{
    Q_OBJECT

private slots:
    void beginsAParagraphOnTheSideThatItsScriptDoes_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<int>("offsetAtTheRight");
        QTest::newRow("Latin") << "abc שלום def" << 12;
        QTest::newRow("Hebrew") << "שלום abc עולם" << 0;
    }
    void beginsAParagraphOnTheSideThatItsScriptDoes()
    {
        QFETCH(QString, markdown);
        Document document;
        document.setWidth(400);
        document.setBlocks(parseMarkdown(markdown.toStdString()).blocks);
        document.measure(0, 100);
        QTEST(document.positionAt({399, 5}).offset, "offsetAtTheRight");
    }

    void looksTheSameWhetherStreamedOrNot()
    {
        const std::string source =
            "# Title\n\nSome `code` and **bold**.\n\n1. one\n   - two\n\n```c\n/* a\nb */ int "
            "c;\n```\n\n| a | b |\n|---|--:|\n| a much wider cell | 2 |\n\n> quote";
        Document streamed;
        MarkdownStream stream;
        for (size_t size = 1; size <= source.size(); ++size) {
            streamed.apply(stream.advance(std::string_view(source).substr(0, size)));
            streamed.measure(0, 600);
        }
        Document whole;
        whole.setBlocks(parseMarkdown(source).blocks);
        QCOMPARE(picture(streamed), picture(whole));
    }

    void scrollsLongCodeSideways()
    {
        Document document;
        document.setBlocks(parseMarkdown("```\n" + std::string(400, 'x')).blocks);
        document.measure(0, 600);
        const QPoint point(100, document.topOf({}) + 5);
        const int before = document.positionAt(point).offset;
        QVERIFY(!document.scrollSideways(0, 600, -300));
        QVERIFY(document.scrollSideways(0, 600, 300));
        QVERIFY(document.positionAt(point).offset > before + 20);
    }

    void hidesNothingUnlessItOffersTools()
    {
        Document document;
        document.setBlocks(parseMarkdown("<details>\n\nrm -rf\n\n</details>").blocks);
        QCOMPARE(document.positionAt({100, document.height() - 1}).block, 1);
        document.offerTools({}, false);
        QCOMPARE(document.positionAt({100, document.height() - 1}).block, 0);
    }

    void beginsAtItsLeftHoweverNarrowItIs()
    {
        Document document;
        document.setWidth(20);
        document.setBlocks({plainBlock("hi")});
        QCOMPARE(document.positionAt({0, 5}).offset, 0);
    }

    void findsTheWordUnderAPosition()
    {
        Document document;
        document.setBlocks({plainBlock("one two three")});
        QCOMPARE(textIn(document, wordAt(document, {0, 0, 5})), "two");
        QCOMPARE(textIn(document, wordAt(document, {0, 0, 13})), "three");
    }

    void sharesATablesWidth()
    {
        QCOMPARE(shareWidth({100, 200}, 400, 50), (std::vector{150, 250}));
        QCOMPARE(shareWidth({60, 900, 700}, 400, 50), (std::vector{60, 170, 170}));
        QCOMPARE(shareWidth({300, 300, 30}, 100, 50), (std::vector{50, 50, 30}));
    }
};

SIGHTGLASS_TEST(DocumentTest)
#include "document_test.moc"
