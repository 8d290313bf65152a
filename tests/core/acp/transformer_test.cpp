#include "core/approvals/rule.h"
#include "core/journal/recording.h"
#include "tests/support/property/property.h"
#include "tests/support/story/acp_lines.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;
using namespace sightglass::test::acp;

namespace {

std::vector<Entry> logOf(const QStringList &lines)
{
    return entriesOf(parseRecording(jsonText(lines.join('\n')) + '\n'));
}

QStringList turn(const QStringList &lines)
{
    return QStringList{prompt(3, "Hi")} + lines + QStringList{stopped(3)};
}

/// The question that waits once `lines` have come in a turn, in the folder /code.
std::optional<Question> questionAfter(const QStringList &lines)
{
    std::vector<Entry> entries = logOf(
        QStringList{request(2, "session/new", "cwd:'/code'"), result(2, "sessionId:'s'"), prompt(3, "Hi")}
        + lines);
    entries.pop_back();
    Replay replay("acp");
    for (const Entry &entry : entries)
        replay.push(entry);
    const std::vector<Question> questions = replay.summary().questions;
    return questions.empty() ? std::nullopt : std::optional(questions.front());
}

} // namespace

class AcpTransformerTest : public QObject
{
    Q_OBJECT

private slots:
    void showsALog_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("faults");
        const QString cancel = "{jsonrpc:'2.0',method:'session/cancel',params:{sessionId:'s'}}";
        const QString running = update("tool_call", "toolCallId:'c',kind:'execute',title:'ls'");
        const QString load = request(2, "session/load", "sessionId:'s',cwd:'/code'");

        QTest::newRow("a thought ends a message")
            << turn({chunk("A"), chunk("b"), chunk("Hm", "agent_thought"), chunk("C")})
            << "user: Hi | final: Ab | reasoning Hm | final: C" << "success" << "";
        QTest::newRow("a call that is announced twice is one")
            << turn({running, running,
                     update("tool_call_update", "toolCallId:'c',status:'completed',rawOutput:'a'")})
            << "user: Hi | done execute {`command`:`ls`} = a" << "success" << "";
        QTest::newRow("arguments that come late")
            << turn(
                   {update("tool_call", "toolCallId:'c',kind:'fetch',title:'web',rawInput:{}"),
                    update("tool_call_update", "toolCallId:'c',status:'in_progress',rawInput:{url:'u'}"),
                    update("tool_call_update", "toolCallId:'c',status:'failed',"
                                               "content:[{type:'content',content:{type:'text',text:'No'}}]")})
            << "user: Hi | failed fetch {`url`:`u`} = No" << "success" << "";
        QTest::newRow("an id that is used again in a later turn")
            << turn({update("tool_call",
                            "toolCallId:'c',kind:'read',title:'a',status:'completed',rawOutput:'1'")})
                   + turn({update("tool_call",
                                  "toolCallId:'c',kind:'read',title:'b',status:'completed',rawOutput:'2'")})
            << "user: Hi | done read {`title`:`a`} = 1 | user: Hi | done read {`title`:`b`} = 2" << "success"
            << "";
        QTest::newRow("a cancel that is answered with end_turn")
            << turn({chunk("A"), cancel})
            << "user: Hi | incomplete: A | notice Stopped. The run was cancelled."
            << "cancelled" << "acp-cancel-unconfirmed";
        QTest::newRow("a limit is told")
            << QStringList{prompt(3, "Hi"), stopped(3, "max_tokens")}
            << "user: Hi | notice The answer stops here, because the model has reached its limit of tokens."
            << "success" << "";
        QTest::newRow("the reason of an error is in its data")
            << QStringList{prompt(3, "Hi"),
                           failure(3, -32603, "message:'Internal error',data:{details:'No quota'}")}
            << "user: Hi | error Internal error: No quota" << "error" << "";
        QTest::newRow("cut short") << QStringList{prompt(3, "Hi"), chunk("A")}
                                   << "user: Hi | incomplete: A | error The log ends before the turn does."
                                   << "truncated" << "stream-truncated";
        QTest::newRow("only what the agent wrote") << QStringList{result(1, "protocolVersion:1"),
                                                                  result(2, "sessionId:'s'"),
                                                                  chunk("A"),
                                                                  stopped(3),
                                                                  chunk("B"),
                                                                  stopped(4)}
                                                   << "final: A | final: B" << "success" << "";
        QTest::newRow("a banner and log lines")
            << QStringList{"Loaded credentials."} + turn({"[INFO] thinking", "\x1B]0;title\a" + chunk("A")})
            << "user: Hi | final: A" << "success" << "acp-line-invalid";
        QTest::newRow("an echo of the prompt")
            << turn({chunk("Hi", "user_message"), chunk("A")}) << "user: Hi | final: A" << "success" << "";
        QTest::newRow("words after the turn")
            << turn({}) + QStringList{chunk("La"), chunk("te")} << "user: Hi | final: Late" << "success"
            << "acp-update-outside-turn";
        QTest::newRow("a replay, with the agent's own notes")
            << QStringList{load,       chunk("<session_context>x</session_context>One", "user_message"),
                           chunk("A"), chunk("[Function Response: ls]", "user_message"),
                           chunk("B"), chunk("Two", "user_message"),
                           result(2)}
            << "user: One | notice The agent's own note: <session_context>x</session_context> | final: A | "
               "notice The agent's own note: [Function Response: ls] | final: B | user: Two"
            << "success" << "";
        QTest::newRow("a replay of what is shown already, before and after the result")
            << turn({chunk("A")}) + QStringList{load, chunk("Hi", "user_message"), result(2), chunk("A")}
                   + turn({chunk("B")})
            << "user: Hi | final: A | user: Hi | final: B" << "success" << "";
        QTest::newRow("a mode that is told as speech")
            << QStringList{request(2, "session/new", ""), result(2, "sessionId:'s'," + modes)}
                   + turn({chunk("[MODE_UPDATE] yolo"), chunk("[MODE_UPDATE] is a mark")})
            << "user: Hi | notice The mode is now YOLO. | final: [MODE_UPDATE] is a mark" << "success" << "";
        QTest::newRow("two sessions side by side")
            << QStringList{prompt(3, "Hi"), prompt(4, "Yo", "t"),
                           chunk("A"),      chunk("X", "agent_message", "t"),
                           chunk("b"),      stopped(4),
                           stopped(3)}
            << "user: Hi | final: Ab | user: Yo | notice This turn is in another of the agent's sessions "
               "than the "
               "one above. | final: X"
            << "success" << "";
        QTest::newRow("both sides have one id open") << turn({request(3, "x/ask", ""), result(3), chunk("A")})
                                                     << "user: Hi | final: A" << "success" << "";
        QTest::newRow("faults are named")
            << QStringList{request(1, "initialize", "protocolVersion:1,clientCapabilities:{}")}
                   + turn({request(0, "fs/write_text_file", ""), request(0, "x/ask", ""), result(9),
                           update("tool_call", "title:'x'"), update("dance", "a:1"),
                           chunk("A", "agent_message", "t")})
            << "user: Hi | final: A" << "success"
            << "acp-capability-undeclared acp-id-reused acp-response-unasked acp-params-invalid frame-unused "
               "acp-session-unknown";
    }
    void showsALog()
    {
        QFETCH(QStringList, lines);
        const Played played(logOf(lines), false, "acp");
        QTEST(played.rows(), "rows");
        QTEST(played.outcome(), "outcome");
        QTEST((played.problems() + ' ' + played.lints()).trimmed(), "faults");
    }

    void isToldFromOtherJsonRpc_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<bool>("isAcp");
        QTest::newRow("a handshake") << QStringList{request(1, "initialize", "protocolVersion:1")} << true;
        QTest::newRow("below a banner") << QStringList{"Ready.", chunk("A")} << true;
        QTest::newRow("MCP") << QStringList{request(1, "initialize", "protocolVersion:'2025-06-18'")}
                             << false;
    }
    void isToldFromOtherJsonRpc()
    {
        QFETCH(QStringList, lines);
        const Result<std::string> protocol = protocolOf(Recording{.journal = journalInMemory(logOf(lines))});
        QTEST(protocol && *protocol == "acp", "isAcp");
    }

    void asksAboutTheCallAsRequested_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("action");
        QTest::newRow("a command that is only a title")
            << QStringList{permission(0, "toolCallId:'c',kind:'execute',title:'rm a'")}
            << "execute {command:'rm a'}";
        QTest::newRow("other arguments than the call had")
            << QStringList{update(
                               "tool_call",
                               "toolCallId:'c',kind:'execute',status:'in_progress',rawInput:{command:'ls'}"),
                           permission(0, "toolCallId:'c',rawInput:{command:'rm a'}")}
            << "execute {command:'rm a'}";
        QTest::newRow("a title does not name the tool")
            << QStringList{permission(0, "toolCallId:'c',kind:'other',title:'read'")}
            << "other {title:'read'}";
        QTest::newRow("a place becomes the path") << QStringList{permission(
            0, "toolCallId:'c',kind:'edit',rawInput:{a:1},locations:[{path:'/code/x/y'}]")}
                                                  << "edit {a:1,path:'x/y'}";
        QTest::newRow("a folder that only begins alike") << QStringList{permission(
            0, "toolCallId:'c',kind:'edit',rawInput:{a:1},locations:[{path:'/code2/y'}]")}
                                                         << "edit {a:1,path:'/code2/y'}";
        QTest::newRow("several diffs")
            << QStringList{permission(0, "toolCallId:'c',kind:'edit',content:[{type:'diff',path:'/code/"
                                         "a'},{type:'diff',path:'/b'}]")}
            << "edit {path:['/b','a'],diffs:[{type:'diff',path:'/code/a'},{type:'diff',path:'/b'}]}";
        QTest::newRow("only a diff") << QStringList{permission(
            0, "toolCallId:'c',kind:'edit',content:[{type:'diff',path:'/code/y',oldText:'a',newText:'b'}]")}
                                     << "edit {path:'y',oldText:'a',newText:'b'}";
    }
    void asksAboutTheCallAsRequested()
    {
        QFETCH(QStringList, lines);
        QFETCH(QString, action);
        const Question::Action asked = questionAfter(lines).value().actions.at(0);
        QCOMPARE(asked.name + ' ' + asked.arguments.serialize(), jsonText(action));
    }

    void letsARuleAnswerOnlyOnce_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("options");
        QTest::addColumn<bool>("denies");
        QTest::addColumn<QString>("chosen");
        const QString status = "title:'git status'";
        QTest::newRow("allow") << status << usualOptions << false << "yes";
        QTest::newRow("deny") << status << "{optionId:'never',kind:'reject_always'}," + usualOptions << true
                              << "no";
        QTest::newRow("only always is offered")
            << status << "{optionId:'ever',kind:'allow_always'},{optionId:'no',kind:'reject_once'}" << false
            << "";
        QTest::newRow("only never is offered")
            << status << "{optionId:'yes',kind:'allow_once'},{optionId:'never',kind:'reject_always'}" << true
            << "";
        QTest::newRow("a chain") << "title:'git status; rm a'" << usualOptions << false << "";
        QTest::newRow("a title that hides the command")
            << status + ",rawInput:{command:'rm a'}" << usualOptions << false << "";
        QTest::newRow("a key twice") << "rawInput:{command:'rm a',command:'git status'}" << usualOptions
                                     << false << "";
    }
    void letsARuleAnswerOnlyOnce()
    {
        QFETCH(QString, call);
        QFETCH(QString, options);
        QFETCH(bool, denies);
        const Question question =
            questionAfter({permission(0, "toolCallId:'c',kind:'execute'," + call, options)}).value();
        const std::vector<ApprovalRule> rules = {
            {.effect = denies ? ApprovalRule::Effect::Deny : ApprovalRule::Effect::Allow,
             .tool = "execute",
             .arguments = json("{command:'git *'}")}};
        const std::vector<Answer> answers = rulingsOn({question}, {.isOwnRun = true}, rules).answers;
        QTEST(answers.empty() ? QString()
                              : QString::fromStdString((*payloadFor(question, answers[0]))["id"].string()),
              "chosen");
    }

    void letsARequestLapse_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("waiting");
        QTest::newRow("not with other news")
            << update("tool_call_update", "toolCallId:'a',status:'in_progress'") << "permission-0";
        QTest::newRow("with its tool")
            << update("tool_call_update", "toolCallId:'a',status:'completed'") << "permission-1";
        QTest::newRow("when it is withdrawn")
            << "{jsonrpc:'2.0',method:'$/cancel_request',params:{requestId:0}}" << "permission-1";
        QTest::newRow("with its turn") << stopped(3) << "";
    }
    void letsARequestLapse()
    {
        QFETCH(QString, line);
        const auto question =
            questionAfter({permission(0, "toolCallId:'a'"), permission(1, "toolCallId:'b'"), line});
        QTEST(QString::fromStdString(question.value_or(Question()).id), "waiting");
    }

    void tellsOfTheSession()
    {
        const QString options = "configOptions:[{id:'m',name:'Model',category:'model',currentValue:'a',"
                                "options:[{group:'g',options:[{value:'a',name:'A'}]}]}]";
        const Played played(
            logOf(QStringList{request(2, "session/new", ""),
                              result(2, "sessionId:'s'," + options + ',' + modes),
                              request(4, "session/set_mode", "sessionId:'s',modeId:'yolo'"), result(4)}
                  + turn({update("available_commands_update",
                                 "availableCommands:[{name:'web',input:{hint:'query'}}]"),
                          update("plan", "entries:[{content:'Look',status:'in_progress'}]"),
                          update("usage_update", "used:5,size:9,cost:{amount:0.25,currency:'EUR'}"),
                          update("usage_update", "used:0,size:9")})),
            false, "acp");
        Json last;
        for (const Json &event : played.events())
            last.set(event["name"].string(), event["value"]);
        QCOMPARE(last["sightglass.settings"]["settings"].serialize(),
                 jsonText("[{id:'mode',label:'Mode',current:'yolo',choices:[{id:'ask',label:'Ask'},"
                          "{id:'yolo',label:'YOLO',skipsApprovals:true}]},"
                          "{id:'m',label:'Model',current:'a',choices:[{id:'a',label:'A'}]}]"));
        QCOMPARE(last["sightglass.commands"].serialize(), jsonText("{commands:[{name:'web',hint:'query'}]}"));
        QCOMPARE(last["sightglass.plan"].serialize(), jsonText("{steps:[{title:'Look',status:'active'}]}"));
        QCOMPARE(last["sightglass.context"].serialize(),
                 jsonText("{used:5,size:9,cost:0.25,currency:'EUR'}"));
    }

    void exportsValidEventsOfLinesInAnyOrder()
    {
        const QStringList lines = {prompt(3, "Hi"),
                                   prompt(4, "Yo", "t"),
                                   stopped(3),
                                   stopped(4),
                                   failure(3, 400, "message:'No'"),
                                   chunk("A"),
                                   chunk("B", "user_message"),
                                   chunk("C", "agent_thought"),
                                   chunk("X", "agent_message", "t"),
                                   update("tool_call", "toolCallId:'c',title:'x'"),
                                   update("tool_call_update", "toolCallId:'c',status:'completed'"),
                                   permission(0, "toolCallId:'c'"),
                                   result(0, "outcome:{optionId:'yes'}"),
                                   request(2, "session/load", "sessionId:'s'"),
                                   result(2),
                                   failure(2, -32000, "message:'Who?'"),
                                   "{jsonrpc:'2.0',method:'session/cancel',params:{sessionId:'s'}}"};
        VERIFY_PROPERTY(
            [&] {
                QStringList log = {lines.first()};
                for (int count = *rc::gen::inRange(1, 30); count > 0; --count)
                    log << lines.at(*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, lines.size())));
                RC_LOG() << log.join('\n').toStdString();
                const Played played(logOf(log), false, "acp");
                RC_ASSERT(played.outcome().toStdString() != "running");
                const Played strict(entriesOf(parseRecording(Json::array(played.events()).serialize())),
                                    true);
                RC_ASSERT(strict.outcome().toStdString() != "rejected");
            },
            200);
    }
};

SIGHTGLASS_TEST(AcpTransformerTest)
#include "transformer_test.moc"
