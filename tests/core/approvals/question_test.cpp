#include "core/approvals/choice.h"
#include "core/approvals/options.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

using Kind = Answer::Kind;

QString pausedWith(const QString &value)
{
    return "metadata:{langgraph:{raw:" + value + "}}";
}

const QString batch = pausedWith("{actionRequests:[{name:'send',args:{to:'Ada'}},{name:'drop',args:{}}]}");
const QString approveOnly = pausedWith("{action_requests:[{name:'send'}],review_configs:[{action_name:'send',"
                                       "allowed_decisions:['approve','edit']}]}");
const QString single = pausedWith("{type:'tool_approval',name:'send',args:{}}");
const QString inbox =
    pausedWith("[{action_request:{action:'send',args:{}},config:{allow_accept:true,allow_ignore:true}}]");
const QString flag =
    "responseSchema:{type:'object',properties:{confirmed:{type:'boolean'},reason:{type:'string'}}}";
const QString choice = "responseSchema:{type:'string',enum:['aisle','42']}";

Question question(const QString &members)
{
    return questionOf(json("{id:'i'," + members + '}'));
}

Result<Json> payloadOfRow()
{
    QFETCH(QString, interrupt);
    QFETCH(Kind, kind);
    QFETCH(QString, text);
    return payloadFor(question(interrupt), {"i", kind, jsonText(text)});
}

void addColumns()
{
    QTest::addColumn<QString>("interrupt");
    QTest::addColumn<Kind>("kind");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
}

} // namespace

class QuestionTest : public QObject
{
    Q_OBJECT

private slots:
    void answersInTheAgentsConvention_data()
    {
        addColumns();
        QTest::newRow("batch, yes") << batch << Kind::Approve << ""
                                    << "{decisions:[{type:'approve'},{type:'approve'}]}";
        QTest::newRow("batch, no")
            << batch << Kind::Reject << "Late"
            << "{decisions:[{type:'reject',message:'Late'},{type:'reject',message:'Late'}]}";
        QTest::newRow("batch, an edit in the agent's spelling")
            << approveOnly << Kind::Respond
            << "{decisions:[{type:'edit',editedAction:{name:'send',args:{}}}]}"
            << "{decisions:[{type:'edit',edited_action:{name:'send',args:{}}}]}";
        QTest::newRow("single, yes") << single << Kind::Approve << "" << "{type:'approve'}";
        QTest::newRow("inbox, yes") << inbox << Kind::Approve << "" << "[{type:'accept',args:null}]";
        QTest::newRow("inbox, no") << inbox << Kind::Reject << "" << "[{type:'ignore',args:null}]";
        QTest::newRow("flag, no") << flag << Kind::Reject << "Late" << "{confirmed:false,reason:'Late'}";
        QTest::newRow("a call with no schema")
            << "toolCallId:'c'" << Kind::Approve << "" << "{approved:true}";
        QTest::newRow("free, no") << "message:'Go?'" << Kind::Reject << "" << "false";
        QTest::newRow("free, words") << "message:'Who?'" << Kind::Respond << "Ada" << "'Ada'";
        QTest::newRow("digits for a string") << choice << Kind::Respond << "42" << "'42'";
    }
    void answersInTheAgentsConvention()
    {
        QFETCH(QString, interrupt);
        QFETCH(QString, expected);
        const Result<Json> payload = payloadOfRow();
        QVERIFY2(payload, payload ? "" : payload.error().message.c_str());
        QCOMPARE(payload->serialize(), jsonText(expected));
        QTEST(verdictOf(question(interrupt), *payload), "kind");
    }

    void refusesAnAnswerThatTheAgentWouldFailOn_data()
    {
        addColumns();
        QTest::newRow("not allowed") << approveOnly << Kind::Reject << "" << "does not allow";
        QTest::newRow("too few") << batch << Kind::Respond << "{decisions:[{type:'approve'}]}" << "2 in all";
        QTest::newRow("broken JSON") << batch << Kind::Respond << "{decisions" << "not valid JSON";
        QTest::newRow("an unknown decision")
            << single << Kind::Respond << "{type:'maybe'}" << "approve, edit, reject";
        QTest::newRow("an edit of nothing") << single << Kind::Respond << "{type:'edit'}" << "An edit needs";
        QTest::newRow("words that the inbox bars") << inbox << Kind::Respond << "Why?" << "does not take";
        QTest::newRow("no such choice") << choice << Kind::Respond << "window" << "one of";
        QTest::newRow("yes to a choice") << choice << Kind::Approve << "" << "Type an answer";
        QTest::newRow("a missing member")
            << "responseSchema:{required:['seat']}" << Kind::Respond << "{}" << "seat";
        QTest::newRow("nothing") << "message:'Who?'" << Kind::Respond << " " << "empty";
    }
    void refusesAnAnswerThatTheAgentWouldFailOn()
    {
        QFETCH(QString, expected);
        const Result<Json> payload = payloadOfRow();
        QVERIFY(!payload);
        QVERIFY2(QString::fromStdString(payload.error().message).contains(expected),
                 payload.error().message.c_str());
    }

    void describesWhatIsAsked()
    {
        const Question review = question(batch);
        QCOMPARE(review.kind, Question::Kind::Approval);
        QCOMPARE(review.actions.at(0).arguments["to"].string(), "Ada");
        QCOMPARE(review.actions.at(1).name, "drop");

        const QString described =
            "{actionRequests:[{name:'send',description:'Look.\\n\\nTool: send\\nArgs: {}'}]}";
        QCOMPARE(question(pausedWith(described)).actions.at(0).description, "Look.");

        const Question free = question(pausedWith("{question:'Go?',about:'lunch'}"));
        QCOMPARE(free.kind, Question::Kind::Input);
        QCOMPARE(free.prompt, "Go?");
        QCOMPARE(free.details.serialize(), jsonText("{about:'lunch'}"));
    }

    void takesTheOptionsThatItLists_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("options");
        QTest::newRow("words") << pausedWith("{question:'Go?',options:['yes','no']}") << "yes='yes' no='no'";
        QTest::newRow("other values") << pausedWith("{choices:[1.0,'1']}") << "1.0=1.0 1='1'";
        QTest::newRow("objects") << pausedWith("{options:[{label:'One',value:1},{id:'b'}]}") << "One=1 b='b'";
        QTest::newRow("in the metadata") << "metadata:{options:['a']}" << "a='a'";
        QTest::newRow("settings") << pausedWith("{options:{force:true}}") << "";
    }
    void takesTheOptionsThatItLists()
    {
        QFETCH(QString, members);
        const Question asked = question(members);
        QStringList sent;
        for (const auto &[value, label] : optionsOf(asked)) {
            const Result<Answer> answer = answerOf(asked, std::vector{Choice{Choice::Kind::Respond, value}});
            sent << QString::fromStdString(label + '=' + payloadFor(asked, *answer)->serialize());
        }
        QTEST(sent.join(' ').replace('"', '\''), "options");
        QCOMPARE(asked.canApprove, sent.isEmpty());
    }

    void expiresAtTheSameMomentEverywhere()
    {
        for (const QString time :
             {"1970-01-01T00:00:05Z", "1970-01-01T00:00:05", "1970-01-01T01:00:05.000+01:00"}) {
            QVERIFY(!question("expiresAt:'" + time + '\'').hasExpired(4999));
            QVERIFY(question("expiresAt:'" + time + '\'').hasExpired(5000));
        }
        QVERIFY(!question("expiresAt:'soon'").hasExpired(1e15));
    }
};

SIGHTGLASS_TEST(QuestionTest)
#include "question_test.moc"
