#include "core/debugger/journal_mask.h"
#include "core/replay/files.h"
#include "tests/core/a2a/frames.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString done = statusUpdate("completed");
const QString asks = statusUpdate("input-required", agentMessage("q", "{text:'Sure?'}"));
const QString answers = "> messageId:'v',taskId:'t',contextId:'c',parts:";

QString adkPart(const QString &type, const QString &data, const QString &metadata = {})
{
    return QString("{kind:'data',data:{%2},metadata:{adk_type:'function_%1'%3}}").arg(type, data, metadata);
}

const QString look = adkPart("call", "id:'k',name:'look',args:{}");
const QString found = adkPart("response", "id:'k',name:'look',response:{ok:1}");
const QString confirm = adkPart("call",
                                "id:'f',name:'adk_request_confirmation',args:{originalFunctionCall:{id:'k',"
                                "name:'look',args:{}},toolConfirmation:{hint:'Go?'}}",
                                ",adk_is_long_running:true");
const QString confirmed =
    answers + '[' + adkPart("response", "id:'f',name:'adk_request_confirmation',response:{confirmed:true}")
    + ']';

/// The kind and the standing of each row.
QString shapeOf(const Played &played)
{
    static const QRegularExpression rest(R"((^|\| )(\w+)[^|]*)");
    return played.outcome() + ' ' + played.rows().replace(rest, "\\2 ") + played.problems();
}

} // namespace

class A2aTransformerTest : public QObject
{
    Q_OBJECT

private slots:
    void shows_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("rules");
        const auto row = [](const char *name, const QStringList &lines, const QString &rows,
                            const QString &outcome = "success", const QString &rules = {}) {
            QTest::newRow(name) << lines << outcome << rows << rules;
        };
        const QString first = chunk("One ", "");
        row("chunks", {first, chunk("two"), done}, "final: One two");
        row("a replacement", {first, chunk("Three", "lastChunk:true"), done}, "final: Three");
        row("a snapshot that is ahead", {first, taskSnapshot("completed", holding("One two"))},
            "final: One two");
        row("a snapshot that is behind",
            {first, chunk("two"), taskSnapshot("working", holding("One ")), done}, "final: One two");
        row("a plain reply", {agentMessage("m", "{text:'Hello'}")}, "final: Hello");
        row("a reply that ends a task", {statusUpdate("working"), agentMessage("m", "{text:'Hello'}")},
            "final: Hello");
        row("progress before the answer", {progress("m", "Looking"), progress("n", "Reading"), first, done},
            "intermediate: Looking | intermediate: Reading | final: One ");
        row("tokens as statuses, and then the artifact",
            {progress("m", "One"), progress("n", " two"), progress("o", "fold"),
             chunk("One twofold", "lastChunk:true"), done},
            "final: One twofold");
        row("the artifact again in the last status",
            {first, statusUpdate("completed", agentMessage("m", "{text:'One'}"))}, "final: One ");
        row("Python ADK repeats the user, and then its last status",
            {statusUpdate("submitted", "{messageId:'u',role:'user',parts:[{text:'Hi'}]}"),
             statusUpdate("working", agentMessage("m", look)),
             statusUpdate("working", agentMessage("n", found)), progress("o", "Found"),
             chunk("Found", "lastChunk:true"), done},
            "done look {} = {`ok`:1} | final: Found");
        const QString quota =
            "{messageId:'m',role:'agent',parts:[{text:'Quota'}],metadata:{adk_error_code:'429'}}";
        row("Python ADK's error", {statusUpdate("working", quota), statusUpdate("failed", quota)},
            "error Quota", "error");
        row("a history with earlier turns",
            {taskSnapshot("completed", "history:[" + agentMessage("old", "{text:'Old'}")
                                           + ",{messageId:'u',role:'user',parts:[]},"
                                           + agentMessage("m", "{text:'New'}") + ']')},
            "final: New");
        row("a thought beside text",
            {artifactUpdate("a", "{text:'Hm',metadata:{adk_thought:true}},{text:'So'}"), done},
            "reasoning Hm | final: So");
        row("data that is replaced",
            {artifactUpdate("a", "{data:{n:1}}"), artifactUpdate("a", "{data:{n:2}}"), done},
            "activity {`n`:2}");
        row("a file in each spelling",
            {artifactUpdate("a", "{raw:'AA',mediaType:'a/a'},{file:{uri:'x',mimeType:'b/"
                                 "b'}},{file:{fileWithBytes:'AA',mimeType:'c/c'}}"),
             done},
            "media a/a | media b/b | media c/c");
        row("a surface",
            {artifactUpdate(
                 "a",
                 "{data:[{version:'v0.9',createSurface:{surfaceId:'s'}},{version:'v0.9',updateComponents:{"
                 "surfaceId:'s',components:[{id:'root',component:'Text',text:'Menu'}]}}]}"),
             done},
            "surface done [`Menu`]");
        row("a question", {asks}, "approval waiting Sure?", "interrupt");
        row("a question that the task goes on after", {asks, statusUpdate("working"), first, done},
            "final: Sure? | final: One ");
        const QString stale = taskSnapshot("input-required", {}, agentMessage("q", "{text:'Sure?'}"));
        row("an answer, after the old snapshot",
            {first, asks, answers + "[{text:'yes'}]", stale, chunk("Two", ""), done},
            "final: One  | approval approved Sure? | final: Two");
        row("an answer that is ignored", {asks, answers + "[{text:'yes'}]", stale},
            "approval approved Sure? | approval waiting Sure?", "interrupt");
        const QStringList confirming{artifactUpdate("a", look), artifactUpdate("b", confirm),
                                     statusUpdate("input-required", agentMessage("q", confirm)), confirmed};
        row("a confirmation", confirming + QStringList{artifactUpdate("c", found), done},
            "done look {} = {`ok`:1} | approval approved Go?");
        row("a confirmation that is ignored", confirming + QStringList{done},
            "stopped look {} | approval approved Go?", "success", "a2a-confirmation-ignored");
        row("an error with status 200", {"error:{code:-32603,message:'Boom'}"}, "error Boom", "error");
        row("an error after text", {first, "error:{code:-32603,message:'Boom'}"},
            "incomplete: One  | error Boom", "error");
        row("a stream that ends too soon", {first},
            "incomplete: One  | error The stream ended before the task did.", "truncated",
            "stream-truncated");
        row("another program rejoins",
            {first, "LOST", "SUBSCRIBE", taskSnapshot("working", holding("One two")), done, "GET",
             taskSnapshot("completed", holding("One two"))},
            "incomplete: One  | final: two", "success", "stream-truncated");

        row("a broken frame", {first, "!data: {oops\n\n", chunk("two"), done}, "final: One two", "success",
            "frame-invalid");
        row("an unknown frame", {first, "{hello:1}", done}, "final: One ", "success", "frame-unused");
        row("an unknown part", {artifactUpdate("a", "{smell:1}"), done}, "activity {`smell`:1}", "success",
            "a2a-part-unknown");
        row("an unknown state", {first, statusUpdate("dozing"), done}, "final: One ", "success",
            "a2a-state-unknown");
        row("no id", {progress("", "One"), done}, "final: One", "success", "a2a-id-missing");
        row("one id twice", {progress("m", "One"), progress("m", "Two"), done}, "final: One | final: Two",
            "success", "a2a-message-id-reused");
        row("appending to nothing", {chunk("One"), done}, "final: One", "success",
            "a2a-append-without-artifact");
        row("appending after the end", {chunk("One ", "lastChunk:true"), chunk("two"), done},
            "final: One two", "success", "a2a-append-after-last-chunk");
        row("another task", {first, QString(done).replace("'t'", "'x'")}, "final: One ", "success",
            "a2a-task-id-changed");
        row("an event after the end", {done, first}, "final: One ", "success", "a2a-event-after-end");
        row("snake case",
            {"{task_id:'t',context_id:'c',artifact:{artifact_id:'a',parts:[{text:'One'}]}}", done},
            "final: One", "success", "field-snake-case");
    }
    void shows()
    {
        QFETCH(QStringList, lines);
        QFETCH(QString, rows);
        const Played played(a2aJournalOf(lines), false, "a2a");
        QCOMPARE(played.rows(), "user: Hi | " + rows);
        QTEST(played.outcome(), "outcome");
        QTEST(played.problems() + played.lints(), "rules");
    }

    void showsTheSameWhenMasked_data() { shows_data(); }
    void showsTheSameWhenMasked()
    {
        QFETCH(QStringList, lines);
        const std::vector<Entry> journal = a2aJournalOf(lines);
        const Played masked(maskedJournal(*protocolNamed("a2a"), journal), false, "a2a");
        QCOMPARE(shapeOf(masked), shapeOf(Played(journal, false, "a2a")));
        QVERIFY(!masked.rows().contains("Sure"));
    }

    void opensFiles_data()
    {
        QTest::addColumn<QString>("bytes");
        QTest::addColumn<QString>("rows");
        const QString saved = taskSnapshot(
            "completed", "history:[{messageId:'u',role:'user',parts:[{text:'Hi'}]},"
                             + agentMessage("q", "{text:'Sure?'}")
                             + ",{messageId:'v',role:'user',parts:[{text:'Yes'}]}]," + holding("Done"));
        const QString rows = "user: Hi | final: Sure? | user: Yes | final: Done";
        QTest::newRow("a task") << QString::fromStdString(json(saved).serialize(Json::Layout::Indented))
                                << rows;
        QTest::newRow("a response") << QString::fromStdString(rpcResult("{task:" + saved + '}')) << rows;
        QTest::newRow("one stream after another")
            << QString::fromStdString(rpcStream({chunk("One", ""), done, agentMessage("m", "{text:'Two'}")}))
            << "final: One | final: Two";
        QTest::newRow("an error") << QString::fromStdString(rpcResult("error:{code:-32009,message:'Old'}"))
                                  << "error Old";
    }
    void opensFiles()
    {
        QFETCH(QString, bytes);
        const Result<Recording> recording = parseRecording(bytes.toStdString());
        QCOMPARE(*protocolOf(*recording), "a2a");
        const Played played(entriesOf(recording), false, "a2a");
        QTEST(played.rows(), "rows");
        QCOMPARE(played.problems(), "");
    }
};

SIGHTGLASS_TEST(A2aTransformerTest)
#include "transformer_test.moc"
