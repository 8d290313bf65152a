#include "core/transcript/markdown_export.h"
#include "tests/core/store/scratch_store.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::vector<Row> rowsToSearch()
{
    return {
        {.id = 1,
         .speaker = Speaker::User,
         .text = "Where is order ORD-20931?\nIt is \"late\" AND 100% paid."},
        {.id = 2, .kind = ReasoningRow{}, .text = "I should call getOrderById, in ZÜRICH."},
        {.id = 3,
         .kind = ToolRow{"c", "lookup", R"({"status":"shipped"})"},
         .text = R"({"city":"\u5317\u4eac"})"},
        rowSaying(4, "明日は東京で会議があります 🚀 안녕하세요"),
        rowSaying(5, std::string(8185, '.') + " straddles two passages " + std::string(9000, '.') + " tail"),
        rowSaying(6, std::string("nul\0byte", 8))};
}

const std::string expectedMarkdown = R"(# A \*title\*

## You

Is \<b\>this\</b\> bold?

## ops

> **Reasoning**
>
> Hm.

**Tool call:** read\_file

```json
{
  "a": 1
}
```

**Result**

``````
```
``````

```cpp
int x;
```

*Incomplete*
)";

} // namespace

class SearchTest : public QObject
{
    Q_OBJECT

    ScratchStore m_store;

private slots:
    void initTestCase() { m_store.addThread(rowsToSearch()); }

    void finds_data()
    {
        QTest::addColumn<QString>("query");
        QTest::addColumn<QString>("hits");
        QTest::newRow("a number with a hyphen") << "ord-20931" << "1:ORD-20931";
        QTest::newRow("part of a word") << "orderby" << "2:OrderBy";
        QTest::newRow("case beyond ASCII") << "zürich" << "2:ZÜRICH";
        QTest::newRow("words in any order") << "paid where is" << "1:Where";
        QTest::newRow("across a line break") << "? It is" << "1:? It is";
        QTest::newRow("newest first") << "order" << "2:Order 1:order";
        QTest::newRow("a tool's name") << "lookup" << "3:lookup";
        QTest::newRow("a tool's result") << "shipped" << "3:shipped";
        QTest::newRow("arguments that were escaped") << "北京" << "3:北京";
        QTest::newRow("one Chinese character") << "京" << "4:京 3:京";
        QTest::newRow("inside a Japanese sentence") << "会議が" << "4:会議が";
        QTest::newRow("Korean") << "안녕" << "4:안녕";
        QTest::newRow("an emoji") << "🚀" << "4:🚀";
        QTest::newRow("two letters") << "zü" << "2:ZÜ";
        QTest::newRow("quotation marks") << "\"late\"" << "1:\"late\"";
        QTest::newRow("an operator is a word") << "AND 100%" << "1:AND 100%";
        QTest::newRow("a wildcard is not one") << "ord*" << "";
        QTest::newRow("where a long row is cut") << "straddles two" << "5:straddles two";
        QTest::newRow("the end of a long row") << "tail" << "5:tail";
        QTest::newRow("after a NUL") << "byte" << "6:byte";
        QTest::newRow("one word missing") << "order unicorn" << "";
        QTest::newRow("only spaces") << " \t" << "";
    }

    void finds()
    {
        QFETCH(QString, query);
        QStringList hits;
        for (const SearchHit &hit : m_store.search(query))
            hits << QString::number(hit.row) + ':' + hit.match;
        QTEST(hits.join(' '), "hits");
    }

    void givesContextAndSource()
    {
        const SearchHit hit = m_store.search("call").value(0);
        QCOMPARE(hit.before + '|' + hit.match + '|' + hit.after, "I should |call| getOrderById, in ZÜRICH.");
        QCOMPARE(hit.source, SearchHit::Source::Reasoning);
    }

    void anyTextIsAValidQuery()
    {
        const QStringList pieces{"\"",          "'",
                                 "*",           "^",
                                 ":",           "-",
                                 "+",           "NEAR(",
                                 ")",           " OR ",
                                 "NOT ",        "\\",
                                 "%",           "_",
                                 "{",           "text",
                                 " ",           QChar(0),
                                 QChar(0xd83d), QChar(0xfeff),
                                 "京",          QString(300, 'x')};
        QRandomGenerator random(1);
        for (int round = 0; round < 100; ++round) {
            QString query;
            for (int count = random.bounded(1, 7); count > 0; --count)
                query += pieces[random.bounded(pieces.size())];
            for (const SearchHit &hit : m_store.search(query))
                QVERIFY(!hit.match.isEmpty());
        }
    }

    void oneThreadDoesNotDrownTheOthers()
    {
        ScratchStore store;
        const ThreadKey quiet = store.addThread({rowSaying(1, "deploy")});
        store.settle();
        std::vector<Row> rows;
        for (RowId id = 1; id <= 200; ++id)
            rows.push_back(rowSaying(id, "deploy"));
        store.addThread(rows);
        const QList<SearchHit> hits = store.search("deploy");
        QCOMPARE(hits.size(), 6);
        QCOMPARE(hits.last().thread, quiet);
    }

    void followsARowAsItChanges()
    {
        ScratchStore store;
        const ThreadKey thread = store.addThread({rowSaying(1, "東京 first draft")});
        QCOMPARE(store.search("first").size(), 1);
        store->saveRows(thread, {0, {rowSaying(1, "second draft")}});
        QCOMPARE(store.search("draft").size(), 1);
        QCOMPARE(store.value("SELECT count(*) FROM passage_index('first')"), 0);
    }

    void markdownKeepsPlainTextPlainAndClosesFences()
    {
        const std::vector<Row> rows{{.speaker = Speaker::User, .text = "Is <b>this</b> bold?"},
                                    {.kind = ReasoningRow{}, .text = "Hm."},
                                    {.kind = ToolRow{"c", "read_file", "```"}, .text = "{\"a\":1}"},
                                    {.kind = TextRow{Standing::Incomplete}, .text = "```cpp\nint x;"}};
        QCOMPARE(markdownOf(rows, "ops", "A *title*"), expectedMarkdown);
        QCOMPARE(turnAround(rows, 0).size(), 1);
        QCOMPARE(turnAround(rows, 2).data(), &rows[1]);
        QCOMPARE(turnAround(rows, 2).size(), 3);
    }
};

SIGHTGLASS_TEST(SearchTest)
#include "search_test.moc"
