#include "core/json/history_parser.h"
#include "core/json/patch.h"
#include "core/json/patch_between.h"
#include "core/json/pointer.h"
#include "core/json/scanner.h"
#include "core/json/stream_parser.h"
#include "core/json/text.h"
#include "tests/support/property/property.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::string anyText()
{
    std::string text;
    const auto alphabet =
        rc::gen::element<char32_t>('a', 'b', '"', '\\', '/', '~', '\n', 0, 0xE9, 0xD7FF, 0xD83D, 0x1F680);
    for (const char32_t codePoint : *rc::gen::scale(0.2, rc::gen::container<std::vector<char32_t>>(alphabet)))
        appendCodePoint(text, codePoint);
    return text;
}

Json anyValue(int depth = 3)
{
    const int choice = *rc::gen::resize(100, rc::gen::inRange(0, depth > 0 ? 8 : 4));
    if (choice < 4)
        return std::vector<Json>{nullptr, true, *rc::gen::arbitrary<double>(), anyText()}.at(choice);
    Json container = choice < 6 ? Json::array() : Json::object();
    for (int count = *rc::gen::resize(100, rc::gen::inRange(0, 4)); count > 0; --count) {
        if (container.isArray())
            container.append(anyValue(depth - 1));
        else
            container.set(anyText(), anyValue(depth - 1));
    }
    return container;
}

std::string described(const Result<Json> &parsed)
{
    return parsed
             ? parsed->serialize() + std::to_string(parsed->weight() + parsed->overriddenMembers().size())
             : parsed.error().message;
}

Json anyOperation()
{
    const auto path =
        rc::gen::element<std::string>("", "/a", "/b", "/b/0", "/b/1", "/b/-", "/c", "/c/d", "/e");
    return Json::object(
        {{"op", *rc::gen::element<std::string>("add", "add", "remove", "replace", "move", "copy")},
         {"path", *path},
         {"from", *path},
         {"value", anyValue(1)}});
}

} // namespace

class JsonTest : public QObject
{
    Q_OBJECT

private slots:
    void readsPointers_data()
    {
        QTest::addColumn<QString>("pointer");
        QTest::addColumn<bool>("isValid");
        QTest::addColumn<QString>("found");
        QTest::newRow("an item") << "/list/1" << true << "6";
        QTest::newRow("escapes") << "/a~1b/~01" << true << "1";
        QTest::newRow("an empty key") << "/" << true << "2";
        QTest::newRow("a word in a list") << "/list/first" << true << "";
        QTest::newRow("a stray tilde") << "/x~" << false << "3";
        QTest::newRow("no slash in front") << "list/0" << false << "5";
    }
    void readsPointers()
    {
        QFETCH(QString, pointer);
        QFETCH(bool, isValid);
        const std::string text = pointer.toStdString();
        const Json document = Json::parseOrAbsent(R"({"a/b": {"~1": 1}, "": 2, "x~": 3, "list": [5, 6]})");
        QCOMPARE(isJsonPointer(text), isValid);
        QCOMPARE(pointerOf(splitPointer(text)) == text, isValid);
        QTEST(QString::fromStdString(std::string(valueAt(document, splitPointer(text)).digits())), "found");
    }

    void keepsWhatWasSent_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("the order of keys") << "{z:1,a:2}";
        QTest::newRow("the text of numbers") << "[1.10,1e400,-0,123456789012345678901234567890]";
        QTest::newRow("half a surrogate pair") << "['a\\ud83d','\\ude80b']";
        QTest::newRow("control characters") << "'\\u0000\\n\\\\`'";
        QTest::newRow("a scalar") << "null";
        QTest::newRow("the deepest nesting") << QString(Json::maxDepth, '[') + QString(Json::maxDepth, ']');
    }
    void keepsWhatWasSent()
    {
        QFETCH(QString, text);
        QCOMPARE(json(text).serialize(), jsonText(text));
    }

    void refusesWhatIsNotJson_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        for (const char *text : {"01", "1.", "+1", "1e", "tru", "NaN", "1 2", "1,2", "1,", "[1,]", "{a:1,}",
                                 "{a:}", "{", "1]", "1],[2", "[1}", "['a':lost]]"})
            QTest::newRow(text) << text << "out of place";
        QTest::newRow("nothing") << " " << "empty";
        QTest::newRow("an open string") << "'abc" << "never closed";
        QTest::newRow("a bad escape") << "'\\x'" << "escape";
        QTest::newRow("a short escape") << "'\\u12'" << "escape";
        QTest::newRow("a raw line break") << "'a\nb'" << "line break";
        QTest::newRow("too deep") << QString(100'000, '[') + QString(100'000, ']') << "512 levels";
    }
    void refusesWhatIsNotJson()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const Result<Json> parsed = Json::parse(jsonText(text));
        QVERIFY(!parsed);
        QVERIFY2(QString::fromStdString(parsed.error().message).contains(cause),
                 parsed.error().message.c_str());
    }

    void readsEscapes()
    {
        QCOMPARE(json(R"('\n\u00e9\/\ud83d\ude80\u0041\\u\ud83d!')").string(), "\né/🚀A\\u\xED\xA0\xBD!");
    }

    void readsNumbers_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("written");
        QTest::newRow("whole") << "-42" << "-42";
        QTest::newRow("a fraction") << "1798172284888.125" << "1798172284888.125";
        QTest::newRow("an exponent") << "25E-1" << "2.5";
        QTest::newRow("past 64 bits") << "1" + QString(30, '0') << "1e+30";
        QTest::newRow("out of range") << "1e400" << "";
    }
    void readsNumbers()
    {
        QFETCH(QString, text);
        const std::optional<double> value = json(text).toDouble();
        QTEST(QString::fromStdString(value ? Json(*value).serialize() : ""), "written");
    }

    void findsTheEndOfAValueHoweverItIsCut()
    {
        VERIFY_PROPERTY([] {
            const std::string text = Json::array({anyValue(), anyText() + ']'}).serialize();
            const size_t cut = *rc::gen::inRange<size_t>(0, text.size());
            JsonScanner scanner;
            RC_ASSERT(!scanner.scan(text.substr(0, cut)).has_value());
            RC_ASSERT(scanner.scan(text.substr(cut) + "[]").value_or(0) == text.size() - cut);
        });
    }

    void parsesRepeatedHistoryAsItWouldAlone()
    {
        const auto nested = [](int depth) { return QString(depth, '[') + QString(depth, ']'); };
        const QString large = "{a:'" + QString(70'000, 'x') + "'}";
        HistoryParser parser("messages");
        for (const QString &text : QStringList{
                 "{messages:[{a:1}]}", "{messages:[{a:1},{b:2}],x:{'messages' : [ {a:1} , {b:3} ] },y:null}",
                 "{x:{messages:[{a:1} ,{a:{messages:[{}]}},2,[{}]]},y:1}",
                 "{messages:[],'old`messages':[{a:1}]}", "{messages:[{a:1},{a:tru}]}",
                 "{messages:[{a:1}{a:1}]}", "{messages:[{a:1},]}", "{messages:[{a:1}", "{messages:[{a:1}]1}",
                 "{messages:{a:1}}", "{messages:[{a:1]}]}", "{messages:'text'}", "{a:'`messages`:[{}]'}",
                 "{a:'messages':[{}]}", "{messages:[{a:1}],messages:[{b:2}]}",
                 "{messages:[{a:1}," + large + ',' + large + ",{a:1}]}",
                 "{messages:[{a:" + nested(Json::maxDepth - 3) + "}]}",
                 "[{messages:[{a:" + nested(Json::maxDepth - 3) + "}]}]"}) {
            QCOMPARE(described(parser.parse(jsonText(text))), described(Json::parse(jsonText(text))));
        }
    }

    void parsesAStreamAsItWouldEachDocumentAlone()
    {
        VERIFY_PROPERTY([] {
            const std::string usual = jsonText("{type:'a', n:[1.5,null,{}],'b\\\\':{delta:'é\\n'},z:''}");
            const std::string plain = jsonText("{type:'a', n: [1.5,null,{}],b:{delta:'é\\n'},z:''}");
            const auto piece = rc::gen::element<std::string>("", " ", "\"", "\\", "\n", "\xFF", "0", "e", ",",
                                                             "}", "[]", "true", "\\ud83d", "\"z\":1,", "é");
            StreamParser parser;
            std::vector<std::pair<Json, std::string>> earlier;
            for (int count = 0; count < 20; ++count) {
                std::string text = count % 8 == 7 ? usual : plain;
                if (count % 2 == 0)
                    text.replace(*rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size() + 1)),
                                 count % 3, *piece);
                const Result<Json> parsed = parser.parse(text);
                RC_ASSERT(described(parsed) == described(Json::parse(text)));
                if (parsed && count % 3 == 0)
                    earlier.emplace_back(*parsed, described(parsed));
            }
            for (const auto &[value, description] : earlier)
                RC_ASSERT(described(value) == description);
        });
    }

    void sharesHistoryThatHasComeBefore()
    {
        HistoryParser parser("messages");
        const Json first = (*parser.parse(R"({"messages": [{"a": 1}, {"b": 2}]})"))["messages"];
        const Json later = (*parser.parse(R"({"step": 2, "messages": [{"b": 2}, {"c": 3}]})"))["messages"];
        QCOMPARE(later.at(0).members().data(), first.at(1).members().data());
    }

    void keepsOrderThroughEditsAtEitherEnd()
    {
        VERIFY_PROPERTY([] {
            std::vector<std::string> expected;
            Json list = Json::array();
            Json object = Json::object();
            for (int step = 0; step < 240; ++step) {
                const size_t position = *rc::gen::inRange<size_t>(0, std::max<size_t>(expected.size(), 1));
                if (step < 120 || step % 8 == 0) {
                    const std::string key = std::to_string(step);
                    expected.insert(expected.begin() + position, key);
                    list.insertItem(position, key);
                    object.insert(position, key, true);
                } else {
                    RC_ASSERT(list.takeItem(position).is(expected[position]));
                    RC_ASSERT(object.take(expected[position]).isTrue());
                    expected.erase(expected.begin() + position);
                }
            }
            RC_ASSERT(list.editItems().size() == expected.size() && object.size() == expected.size());
            for (size_t position = 0; position < expected.size(); ++position)
                RC_ASSERT(list.at(position).is(expected[position])
                          && object.positionOf(expected[position]) == position);
        });
    }

    void comparesByValue()
    {
        QVERIFY(json("{a:1,b:[5.0]}") == json("{b:[5],a:1e0}"));
        QVERIFY(json("9007199254740993") != json("9007199254740992"));
        QVERIFY(json("{a:null}") != json("{b:null}"));
        QCOMPARE(json("{a:1,a:2}").serialize(), jsonText("{a:2}"));
    }

    void findsEachKeyOfANarrowOrAWideObject()
    {
        // Keys of each length, which differ in one place only.
        for (size_t size = 1; size <= 40; ++size) {
            const auto keyFor = [size](size_t place) {
                return std::string(size, 'a').replace(place, 1, "b");
            };
            Json object;
            for (size_t place = 0; place < size; ++place)
                object.set(keyFor(place), place);
            const Json before = object;
            object.take(keyFor(0));
            QVERIFY(!object[keyFor(0)].exists() && before[keyFor(0)].exists());
            for (size_t place = 1; place < size; ++place)
                QCOMPARE(object[keyFor(place)].toInteger(), int64_t(place));
        }
    }

    void readsBackWhatItWrites()
    {
        VERIFY_PROPERTY([] {
            const Json value = anyValue();
            RC_ASSERT(Json::parseOrAbsent(value.serialize(Json::Layout::Indented)).serialize()
                      == value.serialize());
            RC_ASSERT(isValidUtf8(value.serialize()));
        });
    }

    void makesAnyBytesValidText()
    {
        VERIFY_PROPERTY([](const std::string &bytes) {
            RC_ASSERT(isValidUtf8(toValidUtf8(bytes)));
            RC_ASSERT(isValidUtf8(bytes) == (toValidUtf8(bytes) == bytes));
            RC_ASSERT(isValidUtf8(abbreviated(toValidUtf8(bytes), 5)));
        });
    }

    void findsThePatchBetweenTwoValues()
    {
        VERIFY_PROPERTY([] {
            Json document = anyValue();
            const Json wanted = anyValue();
            RC_ASSERT(!applyPatch(document, patchBetween(document, wanted)).has_value());
            RC_ASSERT(document == wanted);
        });
        QCOMPARE(patchBetween(json("{a:[1,2,3,4],b:0}"), json("{a:[1,4],b:0}")).serialize(),
                 json("[{op:'remove',path:'/a/1'},{op:'remove',path:'/a/1'}]").serialize());
    }

    void patches_data()
    {
        QTest::addColumn<QString>("operations");
        QTest::addColumn<QString>("expected"); // Empty where the patch fails.
        const auto add = [](const char *operations, const char *expected = "") {
            QTest::newRow(operations) << operations << expected;
        };
        add("{op:'add',path:'/c',value:null}", "{a:1,b:[1,2],c:null}");
        add("{op:'add',path:'/a',value:2}", "{a:2,b:[1,2]}");
        add("{op:'add',path:'/b/0',value:0},{op:'add',path:'/b/-',value:3}", "{a:1,b:[0,1,2,3]}");
        add("{op:'add',path:'/~01~1',value:0}", "{a:1,b:[1,2],'~1/':0}");
        add("{op:'replace',path:'',value:0}", "0");
        add("{op:'remove',path:'/b/0'}", "{a:1,b:[2]}");
        add("{op:'move',from:'/b/0',path:'/b/1'}", "{a:1,b:[2,1]}");
        add("{op:'copy',from:'/b',path:'/a'},{op:'remove',path:'/a/0'}", "{a:[2],b:[1,2]}");
        add("{op:'copy',from:'',path:'/a'}", "{a:{a:1,b:[1,2]},b:[1,2]}");
        add("{op:'test',path:'/a',value:1.0}", "{a:1,b:[1,2]}");
        add("{op:'remove',path:'/a'},{op:'test',path:'/b/0',value:'1'}");
        add("{op:'add',path:'/b/3',value:0}");
        add("{op:'add',path:'/b/01',value:0}");
        add("{op:'add',path:'/c/d',value:0}");
        add("{op:'replace',path:'/c',value:0}");
        add("{op:'remove',path:'/b/-'}");
        add("{op:'move',from:'/b',path:'/b/0'}");
    }
    void patches()
    {
        QFETCH(QString, operations);
        QFETCH(QString, expected);
        const QString original = "{a:1,b:[1,2]}";
        Json document = json(original);
        QCOMPARE(applyPatch(document, json('[' + operations + ']')).has_value(), expected.isEmpty());
        QCOMPARE(document.serialize(), jsonText(expected.isEmpty() ? original : expected));
    }

    void takesAFailedPatchBackWhole()
    {
        VERIFY_PROPERTY([] {
            const Json original = json("{a:1,b:[1,2],c:{d:[]}}");
            const std::string text = original.serialize();
            Json patch = Json::array({anyOperation(), anyOperation(), anyOperation()});
            patch.append(json("{op:'remove',path:'/no/such'}"));
            Json document = original;
            RC_ASSERT(applyPatch(document, patch).has_value());
            RC_ASSERT(document.serialize() == text);
            RC_ASSERT(original.serialize() == text);
        });
    }

    void knowsItsWeightAndDepthThroughPatches()
    {
        VERIFY_PROPERTY([] {
            Json document = json("{a:1,b:[1,2],c:{d:[]}}");
            for (int count = 0; count < 8; ++count) {
                std::ignore = applyPatch(document, Json::array({anyOperation(), anyOperation()}));
                const Json afresh = Json::parseOrAbsent(document.serialize());
                RC_ASSERT(document.weight() == afresh.weight());
                RC_ASSERT(document.depth() == afresh.depth());
            }
        });
    }

    void refusesAPatchThatNestsTooDeeply()
    {
        Json document = json("{a:0}");
        const Json nest = json("[{op:'copy',from:'',path:'/a'}]");
        for (int depth = 1; depth < maxPatchedDepth; ++depth)
            QVERIFY(!applyPatch(document, nest));
        QVERIFY(applyPatch(document, nest).value_or(PatchFailure()).isPastLimit);
    }

    void letsADocumentPastTheLimitChangeButNotGrow()
    {
        Json document = json("{a:'long',b:1}");
        const auto isRefused = [&](const QString &operation) {
            return applyPatch(document, json('[' + operation + ']'), maxPatchedWeight).has_value();
        };
        QVERIFY(isRefused("{op:'add',path:'/c',value:1}"));
        QVERIFY(isRefused("{op:'replace',path:'/a',value:'longer'}"));
        QVERIFY(!isRefused("{op:'replace',path:'/a',value:'ok'},{op:'move',from:'/b',path:'/c'}"));
        QCOMPARE(document, json("{a:'ok',c:1}"));
    }
};

SIGHTGLASS_TEST(JsonTest)
#include "json_test.moc"
