#include "core/approvals/doubled_keys.h"
#include "core/approvals/loop_guard.h"
#include "core/approvals/rule_file.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const RuleContext usual{
    .scope = {"http://a", "ops"}, .threadId = "t", .isOwnRun = true, .askedAt = 2e12, .now = 2e12};

Question reviewOf(const QString &calls, const QString &more = {})
{
    return questionOf(json("{id:'i',metadata:{raw:{actionRequests:[" + calls + "]" + more + "}}}"));
}

std::vector<ApprovalRule> rulesIn(const QString &list)
{
    std::vector<ApprovalRule> rules;
    const Json items = json('[' + list + ']');
    for (const Json &item : items.items())
        rules.push_back(*ruleFrom(item));
    return rules;
}

QString outcomeOf(const Ruling &ruling)
{
    if (!ruling.choice)
        return ruling.note.empty() ? "none" : "noted";
    return ruling.choice->kind == Choice::Kind::Approve ? "approve" : "reject";
}

} // namespace

class RuleTest : public QObject
{
    Q_OBJECT

private slots:
    void decides_data()
    {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("outcome");
        const QString all = "{effect:'allow',tool:'*'},";
        QTest::newRow("another tool") << "{effect:'allow',tool:'RM'}" << "{}" << "none";
        QTest::newRow("another agent") << "{effect:'allow',tool:'rm',agent:''}" << "{}" << "none";
        QTest::newRow("denying wins") << all + "{effect:'deny',tool:'r*'}" << "{}" << "reject";
        QTest::newRow("a name as people type it")
            << all + "{effect:'deny',tool:'RM ',agent:'',connection:''}" << "{}" << "reject";
        QTest::newRow("switched off") << all + "{effect:'deny',tool:'rm',enabled:false}" << "{}" << "approve";
        QTest::newRow("a denial in doubt")
            << all + "{effect:'deny',tool:'rm',arguments:{force:'*'}}" << "{}" << "noted";
        QTest::newRow("a second rule is surer")
            << all + "{effect:'deny',tool:'rm',arguments:{force:'*'}},{effect:'deny',tool:'rm'}" << "{}"
            << "reject";
        QTest::newRow("cut off") << "{effect:'allow',tool:'rm'}" << "'{`to`:'" << "noted";
        QTest::newRow("a doubled key") << "{effect:'allow',tool:'rm'}" << "{a:[{b:1,b:1}]}" << "noted";
        QTest::newRow("a doubled key, denied") << "{effect:'deny',tool:'rm'}" << "{a:1,a:2}" << "noted";
        QTest::newRow("this thread") << "{effect:'allow',tool:'rm',thread:'t'}" << "{}" << "approve";
        QTest::newRow("another thread") << "{effect:'allow',tool:'rm',thread:'*'}" << "{}" << "none";
        QTest::newRow("in time") << "{effect:'allow',tool:'rm',expires:'2040-01-01T00:00Z'}" << "{}"
                                 << "approve";
        QTest::newRow("expired") << "{effect:'allow',tool:'rm',expires:'2030-01-01T00:00+02:00'}" << "{}"
                                 << "none";
    }

    void decides()
    {
        QFETCH(QString, rules);
        QFETCH(QString, arguments);
        QTEST(outcomeOf(rulingOn(reviewOf("{name:'rm',args:" + arguments + '}'), 0, usual, rulesIn(rules))),
              "outcome");
    }

    void aDenialThatMayNotDecideStillStopsAnAllowance()
    {
        const Question question = reviewOf("{name:'rm',args:{}}");
        std::vector rules = rulesIn("{effect:'allow',tool:'*',otherClients:true}");
        RuleContext foreign = usual;
        foreign.isOwnRun = false;
        QCOMPARE(outcomeOf(rulingOn(question, 0, foreign, rules)), "approve");
        rules.push_back({.effect = ApprovalRule::Effect::Deny, .tool = "rm"});
        QCOMPARE(outcomeOf(rulingOn(question, 0, foreign, rules)), "noted");
        QCOMPARE(denialsOf({question}, foreign, rules).size(), 1U);
        rules.back().savedAt = usual.askedAt + 1;
        QCOMPARE(outcomeOf(rulingOn(question, 0, usual, rules)), "noted");
        QCOMPARE(denialsOf({question}, usual, rules).size(), 1U);
    }

    void findsTheDenialsThatAnAnswerGoesAgainst_data()
    {
        QTest::addColumn<QString>("interrupt");
        QTest::addColumn<QString>("answer");
        QTest::addColumn<bool>("isDenied");
        const QString review = "{metadata:{raw:{actionRequests:[{name:'rm',args:{}}]}}}";
        const QString edit = "{decisions:[{type:'edit',editedAction:{name:'%1',args:{path:'%2'}}}]}";
        QTest::newRow("approved") << review << "{decisions:[{type:'approve'}]}" << true;
        QTest::newRow("rejected") << review << "{decisions:[{type:'reject'}]}" << false;
        QTest::newRow("edited, and still denied") << review << edit.arg("rm", "./keys/b") << true;
        QTest::newRow("edited to be harmless") << review << edit.arg("rm", "docs/a") << false;
        QTest::newRow("a flag among more") << "{toolCallId:'c'}" << "{approved:true,more:1}" << true;
        QTest::newRow("a flag that is no boolean") << "{toolCallId:'c'}" << "{approved:'yes'}" << true;
        QTest::newRow("a no among more") << "{toolCallId:'c'}" << "{approved:false,more:1}" << false;
        QTest::newRow("words in place of the call") << "{toolCallId:'c'}" << "'Not now'" << false;
        QTest::newRow("words to an unknown agent") << "{metadata:{raw:'Go on?'}}" << "'yes'" << true;
    }

    void findsTheDenialsThatAnAnswerGoesAgainst()
    {
        QFETCH(QString, interrupt);
        QFETCH(QString, answer);
        Question question = questionOf(json(interrupt));
        question.actions = {{"rm", json("{path:'keys/a'}")}};
        const std::vector rules = rulesIn("{effect:'deny',tool:'rm',arguments:{path:'keys/*'}}");
        QTEST(!denialsAgainst({{.text = jsonText(answer)}}, {question}, usual, rules).empty(), "isDenied");
    }

    void judgesAnEditUnderTheToolThatItNames()
    {
        const Answer renaming{"i", Answer::Kind::Respond,
                              jsonText("{decisions:[{type:'edit',editedAction:{name:'rm',args:{}}}]}")};
        const Question question = reviewOf("{name:'ls',args:{}}");
        QCOMPARE(denialsAgainst({renaming}, {question}, usual, rulesIn("{effect:'deny',tool:'rm'}")).size(),
                 1U);
        QCOMPARE(denialsAgainst({renaming}, {question}, usual, rulesIn("{effect:'deny',tool:'ls'}")).size(),
                 0U);
    }

    void showsAndDeniesEitherValueOfADoubledKey()
    {
        const std::string text = R"({"a":[{"path":"keys","path":"docs"}],"b":[]})";
        Question question = reviewOf("{name:'rm'}");
        question.actions[0].arguments = withEveryValue(Json::parseOrAbsent(text));
        QCOMPARE(question.actions[0].arguments.string(), text);
        QCOMPARE(
            denialsOf({question}, usual, rulesIn("{effect:'deny',tool:'rm',arguments:{a:{path:'keys'}}}"))
                .size(),
            1U);
    }

    void aRuleFromACardFitsThatCallAlone()
    {
        const Question::Action call{"rm", json("{path:'*'}")};
        const ApprovalRule rule = ruleFor(usual.scope, call);
        QVERIFY(matchOf(rule, usual, call) == Match::Yes);
        QVERIFY(matchOf(rule, usual, {"rm", json("{path:'x'}")}) == Match::No);
        QVERIFY(matchOf(rule, {{"http://b", "ops"}}, call) == Match::No);
        QVERIFY(matchOf(rule, {{"http://a", "billing"}}, call) == Match::No);
        QVERIFY(matchOf(ruleFor(usual.scope, {"rm", json("{'*':1}")}), usual, {"rm", json("{a:1}")})
                == Match::No);
    }

    void refusesARuleThatCouldBeMisread()
    {
        for (const QString more :
             {"argumets:{}", "enabled:'false'", "arguments:[]", "otherClients:'no'", "thread:''",
              "expires:'soon'", "expires:'2030-01-01T10:00'", "savedAt:1", "effect:'deny'"})
            QVERIFY2(!ruleFrom(json("{effect:'allow',tool:'a'," + more + '}')), qPrintable(more));
        QVERIFY(!ruleFrom(json("{tool:'a'}")));
        QVERIFY(!ruleFrom(json("{effect:'deny'}")));
    }

    void readsFormat1AsNarrowRulesAndWritesFormat2()
    {
        auto rules = readRuleFile(dataPath("rules/format1.json"));
        QVERIFY(rules);
        QCOMPARE(rules->size(), 2U);
        QCOMPARE(rules->at(0).arguments["subject"].string(), "Rep*");
        QVERIFY(std::ranges::none_of(*rules, &ApprovalRule::coversOtherClients));

        rules->push_back({.tool = "a", .threadId = "t", .coversOtherClients = true, .expiresAt = 2e12});
        const Json file = Json::parseOrAbsent(ruleFileOf(*rules));
        QCOMPARE(file["sightglassRules"].digits(), "2");
        QVERIFY(*ruleFrom(file["rules"].at(2)) == rules->back());
    }

    void aLoopIsLeftToAPerson_data()
    {
        QTest::addColumn<bool>("isWithinRun");
        QTest::addColumn<int>("differentCalls");
        QTest::addColumn<int>("answered");
        QTest::newRow("one call again and again") << true << 1 << 10;
        QTest::newRow("a round of three") << true << 3 << 12;
        QTest::newRow("a turn that never ends") << true << 1000 << 200;
        QTest::newRow("run after run") << false << 1000 << 10;
    }
    void aLoopIsLeftToAPerson()
    {
        QFETCH(bool, isWithinRun);
        QFETCH(int, differentCalls);
        LoopGuard guard;
        int count = 0;
        while (count < 1000
               && guard.admit({{.actions = {{"read", Json::object({{"line", count % differentCalls}})}},
                                .isWithinRun = isWithinRun}}))
            ++count;
        QTEST(count, "answered");
    }
};

SIGHTGLASS_TEST(RuleTest)
#include "rule_test.moc"
