#include "core/approvals/decision.h"
#include "core/approvals/declared_secrets.h"
#include "core/approvals/difference.h"
#include "core/approvals/visible_text.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Kind = Choice::Kind;

Question pausedWith(const QString &value, const QString &more = {})
{
    return questionOf(json("{id:'i'," + more + "metadata:{langgraph:{raw:" + value + "}}}"));
}

std::string faultOf(const QString &schema, const Json &value)
{
    const Result<> fits = JsonSchema(json(schema)).check(value);
    return fits ? "" : fits.error().message;
}

} // namespace

class DecidingTest : public QObject
{
    Q_OBJECT

private slots:
    void checksASchema_data()
    {
        QTest::addColumn<QString>("schema");
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        QTest::addColumn<QString>("fault");
        QTest::newRow("integer") << "{type:'integer'}" << "5.0" << "5.5" << "a whole number";
        QTest::newRow("several types") << "{type:['string','null']}" << "null" << "1" << "a string or null";
        QTest::newRow("bound") << "{exclusiveMinimum:0}" << "0.1" << "0" << "more than 0";
        QTest::newRow("cents") << "{multipleOf:0.01}" << "0.07" << "0.075" << "multiple of 0.01";
        QTest::newRow("characters, not bytes")
            << "{maxLength:2}" << "'日本'" << "'abc'" << "at most 2 characters";
        QTest::newRow("JavaScript's escapes")
            << R"({pattern:'^[\\u0061-\\u{63}]+$'})" << "'abc'" << "'d'" << "must match";
        QTest::newRow("no other members")
            << "{properties:{a:{}},additionalProperties:false}" << "{a:1}" << "{b:1}" << "not allowed";
        QTest::newRow("a tuple") << "{prefixItems:[{type:'string'}],items:{type:'number'}}" << "['a',1]"
                                 << "['a','b']" << "[1]";
        QTest::newRow("a set") << "{uniqueItems:true}" << "[1,2]" << "[1,1.0]" << "repeats";
        QTest::newRow("a tree")
            << "{'$ref':'#/$defs/N','$defs':{N:{required:['n'],properties:{k:{items:{'$ref':'#/$defs/N'}}}}}}"
            << "{n:1,k:[{n:2}]}" << "{n:1,k:[{}]}" << "k[0]";
        QTest::newRow("the branch that was meant")
            << "{oneOf:[{properties:{t:{const:'a'}}},{properties:{t:{const:'b'},n:{maximum:3}}}]}"
            << "{t:'b',n:3}" << "{t:'b',n:4}" << "at most 3";
        QTest::newRow("exactly one") << "{oneOf:[{type:'integer'},{minimum:2}]}" << "1" << "3"
                                     << "exactly one";
        QTest::newRow("not") << "{not:{enum:['root']}}" << "'ada'" << "'root'" << "must not fit";
        QTest::newRow("not twice") << "{not:{not:{type:'string'}}}" << "'a'" << "1" << "must not fit";
        const QString all =
            "{allOf:[{maximum:20}],anyOf:[{minimum:5}],oneOf:[{multipleOf:2},{multipleOf:3}],not:{const:8}}";
        QTest::newRow("allOf among the others") << all << "9" << "22" << "at most 20";
        QTest::newRow("anyOf among the others") << all << "9" << "4" << "at least 5";
        QTest::newRow("oneOf among the others") << all << "9" << "6" << "exactly one";
        QTest::newRow("not among the others") << all << "9" << "8" << "must not fit";
        QTest::newRow("a condition") << "{if:{type:'string'},then:{minLength:2},else:{minimum:1}}" << "'ab'"
                                     << "0" << "at least 1";
        QTest::newRow("branches told apart by their contents")
            << "{oneOf:[{contains:{const:1}},{contains:{const:2}}]}" << "[1,3]" << "[1,2]" << "exactly one";
        QTest::newRow("one member needs another")
            << "{dependentRequired:{a:['b']}}" << "{b:1}" << "{a:1}" << "lacks";
        QTest::newRow("optional") << "{anyOf:[{type:'null'},{type:'number',minimum:1}]}" << "null" << "0"
                                  << "at least 1";
    }

    void checksASchema()
    {
        QFETCH(QString, schema);
        QFETCH(QString, good);
        QFETCH(QString, bad);
        QFETCH(QString, fault);
        QCOMPARE(faultOf(schema, json(good)), "");
        const std::string found = faultOf(schema, json(bad));
        QVERIFY2(QString::fromStdString(found).contains(fault), found.c_str());
    }

    void leavesToTheAgentWhatItCannotJudge()
    {
        for (const char *schema :
             {"{'$ref':'#'}", "{allOf:[{'$ref':'#'},{'$ref':'#'}]}", "{'$ref':'other.json'}", "{pattern:'('}",
              "{format:'email',unheardOf:1}", "{pattern:'^(a|b)*$'}", "{not:{'$ref':'#'}}",
              "{not:{'$ref':'other.json'}}", "{not:{pattern:'('}}",
              "{oneOf:[{format:'date'},{format:'email'}]}"})
            QCOMPARE(faultOf(schema, std::string(1'000'000, 'a')), "");
    }

    void wordsChoicesAsEachAgentExpects_data()
    {
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("payload");
        QTest::newRow("JavaScript")
            << "{actionRequests:[{name:'a',args:{}},{name:'b',args:{n:1}},{name:'c',args:{}}]}"
            << "{decisions:[{type:'approve'},{type:'edit',editedAction:{name:'b',args:{n:2}}},{type:'reject',"
               "message:'No'}]}";
        QTest::newRow("Python")
            << "{action_requests:[{name:'a',args:{}},{name:'b',args:{n:1}},{name:'c',args:{}}]}"
            << "{decisions:[{type:'approve'},{type:'edit',edited_action:{name:'b',args:{n:2}}},{type:'reject'"
               ",message:'No'}]}";
        QTest::newRow("inbox")
            << "[{action_request:{action:'a'}},{action_request:{action:'b'}},{action_request:{action:'c'}}]"
            << "[{type:'accept',args:null},{type:'edit',args:{action:'b',args:{n:2}}},{type:'response',args:'"
               "No'}]";
    }

    void wordsChoicesAsEachAgentExpects()
    {
        QFETCH(QString, value);
        QFETCH(QString, payload);
        const Question question = pausedWith(value);
        const std::vector<Choice> choices{{}, {Kind::Edit, json("{n:2}")}, {Kind::Reject, {}, "No"}};
        const Result<Answer> answer = answerOf(question, choices);
        QVERIFY(answer);
        QCOMPARE(payloadFor(question, *answer)->serialize(), jsonText(payload));
        QVERIFY(choicesIn(question, *answer)[1] == choices[1]);
    }

    void takesAnEditOnlyWhereItIsHonouredAndFits()
    {
        const std::vector<Choice> edit{{Kind::Edit, json("{n:9}")}};
        const QString request =
            "{actionRequests:[{name:'a',args:{n:1}}],reviewConfigs:[{actionName:'a',%1}]}";
        QVERIFY(!answerOf(pausedWith(request.arg("allowedDecisions:['approve']")), edit));
        QVERIFY(!answerOf(
            pausedWith(request.arg("allowedDecisions:['edit'],argsSchema:{properties:{n:{maximum:5}}}")),
            edit));
        QVERIFY(answerOf(pausedWith(request.arg("allowedDecisions:['edit']")), edit));
    }

    void keepsTheToolThatAnEditNames_data()
    {
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("response");
        QTest::newRow("middleware") << "{action_requests:[{name:'ls',args:{}}]}"
                                    << "{decisions:[{type:'edit',edited_action:{name:'%1',args:{}}}]}";
        QTest::newRow("inbox") << "[{action_request:{action:'ls',args:{}}}]"
                               << "[{type:'edit',args:{action:'%1',args:{}}}]";
    }
    void keepsTheToolThatAnEditNames()
    {
        QFETCH(QString, request);
        QFETCH(QString, response);
        const Question question = pausedWith(request);
        QCOMPARE(choicesIn(question, json(response.arg("ls"))).at(0).tool, "");
        const std::vector<Choice> choices = choicesIn(question, json(response.arg("rm")));
        QCOMPARE(answerOf(question, choices)->text, jsonText(response.arg("rm")));
        QCOMPARE(decisionFrom(toJson(Decision{.choice = choices.at(0)})).choice->tool, "rm");
    }

    void findsTheSecretsThatASchemaDeclares_data()
    {
        QTest::addColumn<QString>("schema");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("replaced");
        QTest::newRow("the whole answer") << "{format:'password'}" << "'a'" << "'*'";
        QTest::newRow("a number") << "{properties:{a:{writeOnly:true}}}" << "{a:1,b:2}" << "{a:'*',b:2}";
        QTest::newRow("optional") << "{additionalProperties:{anyOf:[{format:'password'},{type:'null'}]}}"
                                  << "{a:'x',b:null}" << "{a:'*',b:null}";
        QTest::newRow("in a list of models")
            << "{items:{'$ref':'#/$defs/L'},'$defs':{L:{properties:{pin:{writeOnly:true}}}}}"
            << "[{user:'a',pin:'b'}]" << "[{user:'a',pin:'*'}]";
        QTest::newRow("a schema without end") << "{anyOf:[{'$ref':'#'},{'$ref':'#'}]}" << "'a'" << "'a'";
    }
    void findsTheSecretsThatASchemaDeclares()
    {
        QFETCH(QString, schema);
        QFETCH(QString, value);
        QFETCH(QString, replaced);
        const auto star = [](const std::string &, const Json &) { return Json("*"); };
        QCOMPARE(replaceDeclaredSecrets(json(value), JsonSchema(json(schema)), star).serialize(),
                 jsonText(replaced));
    }

    void listsWhatAnEditChanged()
    {
        std::string changes;
        for (const EditedValue &edit : editsBetween(json("{a:[1,2,3],b:{c:1},id:9007199254740992}"),
                                                    json("{a:[1,3],b:{c:2},id:9007199254740993,d:0}")))
            changes += edit.path + ' ';
        QCOMPARE(changes, "a[1] b.c id d ");
    }

    void spellsOutHiddenCharacters()
    {
        const Json value = QString(QStringLiteral("\ufeffé\u202e\u00a0\U000E0041日")).toStdString();
        QCOMPARE(visibleJson(value), QStringLiteral(R"("\ufeffé\u202e\u00a0\udb40\udc41日")"));
        QVERIFY(Json::parseOrAbsent(visibleJson(value).toStdString()) == value);
    }

    void keepsCellsAsText()
    {
        for (const std::string text : {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"})
            QVERIFY(csvLineOf({.tool = text}).find(",\"'" + text + "\",") != std::string::npos);
        QVERIFY(csvLineOf({.tool = "a\",=b"}).find(",\"a\"\",=b\",") != std::string::npos);
    }
};

SIGHTGLASS_TEST(DecidingTest)
#include "deciding_test.moc"
