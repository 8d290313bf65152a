#include "core/journal/entry_json.h"
#include "tests/support/property/property.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces/envelopes.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString greeting = QStringLiteral("{id:'root',component:'Text',text:{path:'/a'}}");
const QString shown = QStringLiteral("surface done [`Hi`]");

QString whole(const QString &word = "Hi")
{
    return surfaceOf(greeting, "{a:'" + word + "'}");
}

QString prefixed(const QString &word = "Hi")
{
    return "---a2ui_JSON---\\n" + escaped(creation()) + "\\n" + escaped(components(greeting)) + "\\n"
         + escaped(dataUpdate("/a", '\'' + word + '\''));
}

QString tagged(const QString &envelopes)
{
    return "<a2ui-json>" + escaped('[' + envelopes + ']') + "</a2ui-json>";
}

QString rendered(const QString &arguments, const QString &tool = "render_a2ui_surface",
                 const QString &id = "c")
{
    return called(id, escaped(arguments), "parentMessageId:'m'").replace("'look'", '\'' + tool + '\'');
}

QString savedCall(const QString &arguments)
{
    return "toolCalls:[{id:'c',type:'function',function:{name:'render_a2ui_surface',arguments:'"
         + escaped(arguments) + "'}}]";
}

QString status(const QString &content)
{
    return "ACTIVITY_SNAPSHOT messageId:'a',activityType:'a2ui-surface',content:{" + content + "};";
}

QString next(const QString &story, const QString &request = {})
{
    return "REQUEST " + request + ';' + started("r2") + story + finished({}, "r2");
}

Json rowsIn(const Json &result)
{
    Json rows = Json::array();
    for (const Json &turn : result["turns"].items())
        std::ranges::copy(turn["rows"].items(), std::back_inserter(rows.editItems()));
    return rows;
}

void pushEvent(Replay &replay, const Json &event)
{
    replay.push({.link = 1, .content = Entry::Data{"data: " + event.serialize() + "\n\n"}});
}

/// Cuts `text` into pieces of the generated sizes, each ending between two characters or surrogates.
QStringList piecesOf(QString text)
{
    QStringList pieces;
    while (!text.isEmpty()) {
        pieces << text.left(*rc::gen::inRange(1, 40));
        text.remove(0, pieces.back().size());
    }
    return pieces;
}

} // namespace

class CarriersTest : public QObject
{
    Q_OBJECT

private slots:
    void showsOneSurfaceAndNoJson_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("problems");
        const auto row = [](const char *name, const QString &story, const QString &rows,
                            const QString &problems = {}) {
            QTest::newRow(name) << story << rows << problems;
        };
        const QString plural = "{envelopes:[" + whole() + "]}";
        row("prefixed", run(said("m", " \\n" + prefixed())), shown);
        row("a rule is not the prefix", run(said("m", "---")), "final: ---");
        row("plural", run(rendered(plural)), shown);
        row("singular", run(rendered("{envelope:[" + whole() + "]}")), shown);
        row("positional, as numbers",
            run(rendered("{'10':" + dataUpdate("/a", "'Hi'") + ",'9':" + dataUpdate("/a", "'No'")
                         + ",'0':" + creation() + ",'1':" + components(greeting) + '}')),
            shown);
        row("flat",
            run(rendered("{version:'1.0',createSurface:{surfaceId:'s',components:[{id:'root',component:'Text'"
                         ",text:'Hi'}]}}")),
            shown);
        row("the replacement wins, and keeps the rest of its message",
            run(thought("t", "Hm") + called("k", "{}", "parentMessageId:'m'")
                + rendered("{envelopes:[" + whole("No") + "]}")
                + snapshot("{id:'m',role:'assistant',content:'" + prefixed() + "',"
                           + savedCall("{envelopes:[" + whole("No") + "]}").chopped(1)
                           + ",{id:'k',type:'function',function:{name:'look',arguments:'{}'}}]}")),
            "reasoning Hm | stopped look {} | " + shown);
        row("an older agent adds a message",
            run(rendered("{}", "generate_a2ui_schema") + said("n", prefixed())), shown);
        row("the tool of the agent SDK",
            run(rendered("{}", "send_a2ui_json_to_client")
                + returned("c", escaped("{validated_a2ui_json:[" + whole() + "]}"))),
            shown);
        row("any tool's result",
            run(called("c") + returned("c", escaped("{a2ui_operations:[" + whole() + "]}"))),
            "done look {} = Shown as an interface. | " + shown);
        row("the middleware's tool without it",
            run(rendered("{surfaceId:'s',components:[" + greeting + "],data:{a:'Hi'}}", "render_a2ui")),
            shown);
        row("activity", run(status("status:'building'") + status("status:'retrying'") + activity(whole())),
            shown);
        row("a delta",
            run(activity(surfaceOf(greeting))
                + "ACTIVITY_DELTA "
                  "messageId:'a',activityType:'a2ui-surface',patch:[{op:'add',path:'/a2ui_operations/"
                  "-',value:"
                + dataUpdate("/a", "'Hi'") + "}];"),
            shown);
        row("tags", run(said("m", "One" + tagged(whole()) + "\\nTwo")),
            "final: One | " + shown + " | final: Two");
        row("tags in history",
            run(snapshot("{id:'m',role:'assistant',content:'One" + tagged(whole()) + " Two'}")),
            "final: One | " + shown + " | final: Two");
        row("talk of the tag", run(said("m", "Use <a2ui-json> tags")), "final: Use <a2ui-json> tags");
        row("a renamed message",
            run(said("m", prefixed())
                + snapshot("{id:'u',role:'user',content:'Go'},{id:'n',role:'assistant',content:'" + prefixed()
                           + "'}")),
            "user: Go | " + shown);
        row("a later turn updates it in place",
            run(activity(whole("No"))) + next(said("m", "Done") + activity(dataUpdate("/a", "'Hi'"), "b")),
            shown + " | final: Done");
        row("a resent message applies nothing",
            run(said("m", prefixed("No")) + activity(dataUpdate("/a", "'Hi'")))
                + next({}, "messages:[{id:'m',role:'assistant',content:'" + prefixed("No") + "'}]"),
            shown);
        row("a later turn deletes it",
            run(activity(whole())) + next(activity("{deleteSurface:{surfaceId:'s'}}", "b")), "");
        row("a bad envelope", run(activity("7,{createSurface:{}}," + whole())), shown,
            "surface-envelope-invalid");
        row("a bad line", run(said("m", prefixed().replace("JSON---", "JSON---\\n{[`oops"))), shown,
            "surface-envelope-invalid");
        row("a cycle",
            run(activity(surfaceOf(
                "{id:'root',component:'Row',children:['root','t']},{id:'t',component:'Text',text:'Hi'}"))),
            shown, "surface-cycle");
        row("no skeleton outlasts its run", run(status("status:'building'")), "", "frame-unused");
        row("arguments that are no envelopes", run(rendered("{ui:1}")), "", "frame-unused");
        row("an empty list is no fault", run(rendered("{envelopes:[]}") + said("n", tagged({}))), "");
        row("a surface that is never opened", run(activity(components(greeting))), "", "frame-unused");
        row("a call to the client", run(activity(whole() + ",{callRendererFunction:{functionCallId:'1'}}")),
            shown, "frame-unused");
        row("an input bound by another name",
            run(activity(surfaceOf("{id:'root',component:'CheckBox',label:'Hi',checked:{path:'/a'}}"))),
            shown, "surface-property-misnamed");
        row("nor half a tag", started() + opened("m", "One<a2ui-js") + "RUN_ERROR message:'No';",
            "incomplete: One | error No");
        row("giving up", run(status("status:'failed',error:'No'")),
            "error The agent could not build the interface that it meant to show.");
        row("a call that is tried again",
            run(rendered("{envelopes:[" + whole("No") + "]}") + returned("c", "{`error`:`No`}")
                + rendered(plural, "render_a2ui_surface", "d")),
            shown);
        row("a result that is some other list", run(rendered(plural) + returned("c", "[1]")), shown);
        row("a skeleton stays in its turn",
            run(snapshot("{id:'a',role:'activity',activityType:'a2ui-surface',content:{status:'building'}},"
                         "{id:'u',role:'user',content:'Go'},{id:'n',role:'assistant',content:'"
                         + prefixed() + "'}")),
            "user: Go | " + shown);
        row("an action in a message",
            "REQUEST messages:[{id:'u',role:'user',content:'"
                + escaped("{version:'v0.9',action:{name:'bookingSubmit',surfaceId:'s'}}") + "'}];" + run({}),
            "user: Booking submit");
        const QString beside = "messages:[],forwardedProps:{a2uiAction:{userAction:{name:'go',surfaceId:'s',"
                               "sourceComponentId:'root'}}}";
        row("an action beside the messages", run(activity(whole())) + next(said("m", "Ok"), beside),
            shown + " | user: Hi | final: Ok");
    }
    void showsOneSurfaceAndNoJson()
    {
        QFETCH(QString, story);
        QFETCH(QString, rows);
        QFETCH(QString, problems);
        const Played played(story);
        QCOMPARE(played.rows(), rows);
        QCOMPARE(played.problems(), problems);
    }

    void opensAFileOfBareEnvelopes_data()
    {
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("problems");
        const auto row = [](const char *name, const QString &content, const char *outcome = "success",
                            const char *problems = "") {
            QTest::newRow(name) << content << outcome << problems;
        };
        const auto text = [](const QString &loose) { return QString::fromStdString(jsonText(loose)); };
        const QString one = text("{version:'1.0',createSurface:{surfaceId:'s',components:[{id:'root',"
                                 "component:'Text',text:'Hi'}]}}");
        row("lines",
            text(creation()) + '\n' + text(components(greeting)) + '\n' + text(dataUpdate("/a", "'Hi'")));
        row("an array", text('[' + whole() + ']'));
        row("one envelope", one);
        row("an example", text("{name:'Greeting',messages:[" + whole() + "]}"));
        row("a data part", "{\"kind\":\"data\",\"data\":" + one + '}');
        row("events", "data: " + one + "\n\n");
        row("0.8", text("[{surfaceUpdate:{surfaceId:'s',components:[{id:'t',component:{Text:{text:{"
                        "literalString:'Hi'}}}}]}},{beginRendering:{surfaceId:'s',root:'t'}}]"));
        row("a line that is something else", one + "\n{}", "success", "surface-envelope-invalid");
        row("cut short", one + '\n' + one.left(20), "truncated", "stream-truncated");
    }
    void opensAFileOfBareEnvelopes()
    {
        QFETCH(QString, content);
        QFETCH(QString, outcome);
        QFETCH(QString, problems);
        const Recording file = *parseRecording(content.toStdString());
        const Played played(entriesOf(file), false, *protocolOf(file));
        QCOMPARE(played.rows().section(" | ", 0, 0), shown);
        QCOMPARE(played.outcome(), outcome);
        QCOMPARE(played.problems(), problems);
    }

    void keepsOneRowFromSkeletonToResult()
    {
        const QString plural = "{envelopes:[" + whole("No") + "]}";
        Replay replay("ag-ui");
        std::vector<Row> rows;
        std::set<RowId> ids;
        for (const Entry &entry : journalOf(run(rendered(plural)
                                                + snapshot("{id:'m',role:'assistant',content:'" + prefixed()
                                                           + "'," + savedCall(plural) + '}')))) {
            replay.push(entry);
            replay.takeChanges().applyTo(rows);
            QVERIFY(rows.size() == 1 || ids.empty());
            for (const Row &row : rows)
                ids.insert(row.id);
        }
        QCOMPARE(ids.size(), 1);
        QCOMPARE(rows.at(0).as<SurfaceRow>()->data.serialize(), jsonText("{a:'Hi'}"));
    }

    void leaksNothingWhereverTextIsCut()
    {
        const QString envelopes = QString::fromStdString(jsonText(surfaceOf(greeting, "{a:12345.67}")));
        VERIFY_PROPERTY(
            [&] {
                Replay replay("ag-ui");
                pushEvent(replay, json("{type:'RUN_STARTED',threadId:'t',runId:'r'}"));
                pushEvent(replay, json("{type:'TEXT_MESSAGE_START',messageId:'m'}"));
                for (const QString &piece :
                     piecesOf("a < b\n<a2ui-json>\n```json\n[" + envelopes + "]\n```\n</a2ui-json>\nSo.")) {
                    pushEvent(replay, Json::object({{"type", "TEXT_MESSAGE_CONTENT"},
                                                    {"messageId", "m"},
                                                    {"delta", piece.toStdString()}}));
                    const Json rows = rowsIn(replay.result());
                    RC_ASSERT(std::string("a < b\n").starts_with(rows.at(0)["text"].string()));
                    RC_ASSERT(rows.at(1)["dataModel"]["a"].toDouble().value_or(12345.67) == 12345.67);
                    RC_ASSERT(std::string("So.").starts_with(rows.at(2)["text"].string()));
                }
                const Json rows = rowsIn(replay.result());
                RC_ASSERT(rows.size() == 3U && rows.at(1)["strings"].at(0).is("12345.67")
                          && rows.at(2)["text"].is("So."));
            },
            60);
    }

    void previewsWhereverArgumentsAreCut()
    {
        const std::string arguments =
            R"({"envelopes":[)" + jsonText(surfaceOf(greeting))
            + R"(,{"updateDataModel":{"surfaceId":"s","value":{"a":"Z\u00fc \ud83d\ude80 \"}}\""}}}]})";
        VERIFY_PROPERTY(
            [&] {
                Replay replay("ag-ui");
                pushEvent(replay, json("{type:'RUN_STARTED',threadId:'t',runId:'r'}"));
                pushEvent(replay,
                          json("{type:'TOOL_CALL_START',toolCallId:'c',toolCallName:'render_a2ui_surface'}"));
                const int feeds = *rc::gen::inRange(1, 4);
                std::string soFar;
                for (const QString &piece : piecesOf(QString::fromStdString(arguments))) {
                    soFar += piece.toStdString();
                    if (feeds & 1)
                        pushEvent(replay, Json::object({{"type", "TOOL_CALL_ARGS"},
                                                        {"toolCallId", "c"},
                                                        {"delta", piece.toStdString()}}));
                    if (feeds & 2)
                        pushEvent(replay, Json::object({{"type", "CUSTOM"},
                                                        {"name", "a2ui-partial"},
                                                        {"value", Json::object({{"tool_call_id", "c"},
                                                                                {"args_so_far", soFar}})}}));
                    const Json rows = rowsIn(replay.result());
                    RC_ASSERT(rows.size() == 1U && rows.at(0)["kind"].is("surface"));
                    RC_ASSERT(rows.at(0)["strings"].size()
                              == size_t(soFar.find("\"}}}") != std::string::npos));
                }
                RC_ASSERT(rowsIn(replay.result()).at(0)["strings"].at(0).string() == "Zü 🚀 \"}}\"");
            },
            60);
    }

    void weighsAnEditAgainstTheAgent_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("value");
        const QString sent = "forwardedProps:{a2uiAction:{userAction:{name:'go',surfaceId:'s'}}}";
        const QString first = activity(surfaceOf(greeting, "{a:''}"));
        QTest::newRow("a repeated snapshot") << first << first + finished() << "Mine";
        QTest::newRow("other data arrives")
            << first << activity(surfaceOf(greeting, "{a:'',b:1}")) + finished() << "Mine";
        QTest::newRow("a late default")
            << activity(surfaceOf(greeting)) << activity(whole("Default")) + finished() << "Mine";
        QTest::newRow("the agent changes that value")
            << first << activity(whole("Theirs")) + finished() << "Theirs";
        QTest::newRow("a later turn fills it in")
            << activity(surfaceOf(greeting)) << finished() + next(activity(dataUpdate("/a", "'Theirs'"), "b"))
            << "Theirs";
        QTest::newRow("the form is reset once sent")
            << first << finished() + next(activity(dataUpdate("/", "{a:''}"), "b"), sent) << "";
    }
    void weighsAnEditAgainstTheAgent()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, value);
        std::vector<Entry> journal = journalOf(started() + before + after);
        const Json edit = json("{at:5,edit:{surfaceId:'s',path:'/a',value:'Mine'}}");
        const Entry entry = *entryFromJson(edit);
        QCOMPARE(toJson(entry).serialize(), edit.serialize());
        journal.insert(journal.begin() + 4, entry);
        QCOMPARE(rowsIn(Played(journal).result()).at(0)["dataModel"]["a"].string(), value.toStdString());
    }
};

SIGHTGLASS_TEST(CarriersTest)
#include "carriers_test.moc"
