#include "tests/support/suite.h"
#include "ui/widgets/json_view.h"

#include <QRandomGenerator>

using namespace sightglass;

namespace {

Json json(const QString &text)
{
    return Json::parseOrAbsent(text.toStdString());
}

QString markedLines(const JsonView &view)
{
    QStringList marked;
    for (int index = 0; index < view.lines().count(); ++index) {
        if (view.lines().line(index).changed)
            marked << view.lineText(index);
    }
    return marked.join(' ');
}

std::string shownText(const JsonView &view)
{
    QStringList lines;
    for (int index = 0; index < view.lines().count(); ++index)
        lines << QString(2 * view.lines().line(index).depth, ' ') + view.lineText(index);
    return lines.join('\n').toStdString();
}

Json randomValue(QRandomGenerator &random, int depth)
{
    const int kind = random.bounded(depth == 0 ? 2 : 5);
    if (kind < 2)
        return kind == 0 ? Json(random.bounded(3)) : Json("text");
    Json value = kind == 2 ? Json::array() : Json::object();
    for (int count = random.bounded(5); count > 0; --count) {
        if (value.isArray())
            value.append(randomValue(random, depth - 1));
        else
            value.set(std::string(1, char('a' + random.bounded(4))), randomValue(random, depth - 1));
    }
    return value;
}

} // namespace

class JsonViewTest : public QObject
{
    Q_OBJECT

private slots:
    void marksWhatChanged_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("marked");
        QTest::addColumn<int>("changes");
        QTest::newRow("an equal snapshot") << R"({"a":[1]})" << R"({"a":[1]})" << "" << 0;
        QTest::newRow("a nested value")
            << R"({"z":{"b":1,"c":2}})" << R"({"z":{"b":5,"c":2}})" << R"("b": 5,)" << 1;
        QTest::newRow("a number's spelling") << "[1.1]" << "[1.10]" << "1.10" << 1;
        QTest::newRow("a new container, whole")
            << R"({"b":1})" << R"({"a":[true],"b":1})" << R"("a": [ true ],)" << 1;
        QTest::newRow("an insertion, not what it moves") << "[1,2,3]" << "[0,1,2,3]" << "0," << 1;
        QTest::newRow("a repeated item is appended") << "[1,1]" << "[1,1,1]" << "1" << 1;
        QTest::newRow("a removal marks its container")
            << R"({"a":[1,2,3]})" << R"({"a":[2,3]})" << R"("a": [)" << 1;
        QTest::newRow("so does a new order") << R"({"a":1,"b":2})" << R"({"b":2,"a":1})" << "{" << 1;
    }

    void marksWhatChanged()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        JsonView view;
        view.reset(json(before));
        view.change(json(after));
        QTEST(markedLines(view), "marked");
        QTEST(view.lines().changeCount(), "changes");
    }

    void marksLastUntilTheNextChange()
    {
        JsonView view;
        view.reset(json("[1,2]"));
        view.change(json("[5,2]"));
        view.change(json("[5,2]"));
        QCOMPARE(markedLines(view), "5,");
        view.change(json("[5,6]"));
        QCOMPARE(markedLines(view), "6");
    }

    void aFoldOutlastsChangesAndIsMarkedForThem()
    {
        JsonView view;
        view.reset(json(R"({"a":[1,2],"b":{"c":1}})"));
        view.foldMember("a");
        view.change(json(R"({"a":[1,2,3],"b":{"c":1}})"));
        QCOMPARE(markedLines(view), R"("a": [3 items],)");

        const auto clickLine = [&view](int index) {
            QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, {40, index * 22 + 10});
        };
        clickLine(2);
        QCOMPARE(view.lineText(2), R"("b": {1 key})");
        clickLine(2);
        clickLine(1);
        QCOMPARE(shownText(view), view.lines().value().serialize(Json::Layout::Indented));
    }

    void showsEachOfAnySeriesOfValuesAsIndentedJson()
    {
        QRandomGenerator random(7);
        JsonView view;
        Json value = Json::object();
        view.reset(value);
        for (int round = 0; round < 500; ++round) {
            value.set(std::string(1, char('a' + random.bounded(2))), randomValue(random, 3));
            view.change(value);
            QCOMPARE(shownText(view), value.serialize(Json::Layout::Indented));
        }
    }
};

SIGHTGLASS_TEST(JsonViewTest)
#include "json_view_test.moc"
