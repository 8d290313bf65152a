#include "tests/core/adk/playing.h"
#include "tests/support/property/property.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// What a node of the Python workflow "w" returns.
QString output(const QString &node, const QString &value, const QString &alsoFor = {})
{
    return QString("{author:'w',output:%2,nodeInfo:{path:'w@1/%1@1',outputFor:['w@1/%1@1'%3]}}")
        .arg(node, value, alsoFor.isEmpty() ? "" : ",'" + alsoFor + '\'');
}

QString thrown(const QString &code, const QString &members = "id:'t'")
{
    return QString("{author:'w',errorCode:'%1',errorMessage:'bad',nodeInfo:{path:'w@1/n@1'},%2}")
        .arg(code, members);
}

QString dataPart(const QString &loose)
{
    const std::string text = "<a2a_datapart_json>" + jsonText(loose) + "</a2a_datapart_json>";
    return QString("{inlineData:{mimeType:'text/plain',data:'%1'}}")
        .arg(QByteArray::fromStdString(text).toBase64(QByteArray::Base64UrlEncoding));
}

} // namespace

class AdkTransformerTest : public QObject
{
    Q_OBJECT

private slots:
    void marksText_data()
    {
        addColumns();
        const QString around =
            "step done a | intermediate: Let me see | done look {} = {`ok`:1} | final: Seen";
        add("streamed",
            {partial("a", "Let me"), partial("a", " see"), whole("a", "Let me see"),
             call("a", "c", "finishReason:'STOP'"), result("a", "c"), "{author:'a',finishReason:'STOP'}",
             partial("a", "Seen"), answered("a", "Seen")},
            "success", around);
        const QString both = frame("a", "{text:'Let me see'},{functionCall:{id:'c',name:'look',args:{}}}",
                                   "finishReason:'STOP'");
        add("not streamed", {both, result("a", "c"), answered("a", "Seen")}, "success", around);
        add("progressive",
            {partial("a", "Let me see"), call("a", "c", "partial:true"), result("a", "c", "{ok:0}"), both,
             result("a", "c"), answered("a", "Seen")},
            "success", around);
        add("its whole text lost",
            {partial("a", "Let me see"), call("a", "c"), result("a", "c"), partial("a", "Seen"),
             answered("a", "Seen")},
            "success", around);
        add("flagged", {answered("a", "Wait", "intermediate:true")}, "success",
            "step done a | intermediate: Wait");
        add("rewritten by a callback", {partial("a", "Darn it"), answered("a", "Oh dear")}, "success",
            "step done a | final: Oh dear");
        add("longer than its partials", {partial("a", "One"), answered("a", "One two")}, "success",
            "step done a | final: One two");
        add("the same text twice", {answered("a", "Again"), answered("a", "Again")}, "success",
            "step done a | final: Again | final: Again");
        add("never made whole", {partial("a", "Half")}, "success", "step done a | incomplete: Half");
        add("a later agent's call demotes nothing", {whole("a", "Draft"), call("b", "c"), result("b", "c")},
            "success", "step done a | final: Draft | step done b | done look {} = {`ok`:1}");
        add("thoughts",
            {frame("a", "{text:'Hm',thought:true}", "partial:true"), partial("a", "Yes"),
             frame("a", "{text:'Hm',thought:true},{text:'Yes'}", "finishReason:'STOP'")},
            "success", "step done a | reasoning Hm | final: Yes");
        add("an image between texts",
            {frame("a", "{text:'Look'},{inlineData:{mimeType:'image/png',data:'AA'}},{text:'Nice'}")},
            "success", "step done a | final: Look | media image/png | final: Nice");
        add("parallel branches stay together",
            {partial("x", "One", "branch:'p.x'"), partial("y", "Two", "branch:'p.y'"),
             whole("x", "One", "branch:'p.x'"), call("x", "c", "branch:'p.x'"),
             answered("y", "Two", "branch:'p.y'"), result("x", "c", "{error:'No'}", "branch:'p.x'"),
             answered("z", "Both")},
            "success",
            "subagent done x | intermediate: One | failed look {} = {`error`:`No`} | subagent done y | "
            "final: Two | step done z | final: Both");
        add("the model throws", {partial("a", "Half"), "{author:'a',errorCode:'429',errorMessage:'Quota'}"},
            "error", "step failed a | incomplete: Half | error Quota");
        add("one branch fails and the other goes on",
            {partial("x", "Half", "branch:'p.x'"), partial("y", "Two", "branch:'p.y'"),
             "{author:'x',errorCode:'429',errorMessage:'Quota'}", answered("y", "Two", "branch:'p.y'")},
            "error",
            "subagent stopped x | incomplete: Half | error Quota | subagent done y | final: Two | error "
            "Quota");
        add("an error frame", {answered("a", "Done"), "{error:'No log'}"}, "error",
            "step failed a | final: Done | error No log");
        add("Python's unescaped error", {"!data: {\"error\": \"Key \"x\" is bad\"}\n\n"}, "error",
            "error Key `x` is bad");
        add("what is known to say nothing",
            {frame("a", "{},{thoughtSignature:'AA',text:null}"), "{author:'a',turnComplete:true,later:null}",
             "{author:'a',finishReason:'STOP',later:1}", answered("a", "Fine", "later:1")},
            "success", "step done a | final: Fine");
        add("a dump in snake_case",
            {frame("a", "{text:null,function_call:{id:'c',name:'look',args:{city_name:1}}}",
                   "invocation_id:'i',partial:null")},
            "success", "step done a | stopped look {`city_name`:1}");
        add("calls without ids",
            {frame("a", "{functionCall:{name:'look'}}"),
             frame("a", "{functionResponse:{name:'look',response:{ok:1}}}")},
            "success", "step done a | done look {} = {`ok`:1}");
    }
    void marksText() { checkRows(); }

    void readsPython_data()
    {
        addColumns();
        const QString looked = "done look {} = {`ok`:1}";
        const auto numbered = [](int number) {
            return QString("{functionCall:{id:'c',name:'look',args:{n:%1}}}").arg(number);
        };
        const QString bothLooked = "step done a | done look {`n`:1} = {`r`:1} | done look {`n`:2} = {`r`:2}";
        add("a call previewed under another id",
            {call("a", "x", "partial:true"), call("a", "y"), result("a", "y")}, "success",
            "step done a | " + looked);
        add("a preview that is never made whole", {call("a", "x", "partial:true")}, "success",
            "step done a | stopped look {}");
        add("a call's id recurs",
            {frame("a", numbered(1)), result("a", "c", "{r:1}"), frame("a", numbered(2)),
             result("a", "c", "{r:2}")},
            "success", bothLooked);
        add("two calls at once have one id",
            {frame("a", numbered(1) + ',' + numbered(2)), result("a", "c", "{r:1}"),
             result("a", "c", "{r:2}")},
            "success", bothLooked);
        add("the id of a call that never ran recurs",
            {frame("a", numbered(1)), "> {text:'More'}", frame("a", numbered(2)), result("a", "c", "{r:2}")},
            "success",
            "step done a | stopped look {`n`:1} | user: More | step done a | done look {`n`:2} = {`r`:2}");
        add("STOP is no error", {partial("a", "Six"), whole("a", "Six"), "{author:'a',errorCode:'STOP'}"},
            "success", "step done a | final: Six");
        add("outputs", {output("find", "'7A'"), output("pay", "{paid:1}"), output("tell", "'Booked'", "w@1")},
            "success", "step done w | activity {`value`:`7A`} | activity {`paid`:1} | final: Booked");
        add("an answer that is no text", {output("count", "0", "w@1")}, "success",
            "step done w | final: ```json\n0\n```");
        add("an output that is also said", {answered("a", "{`n`: 1}", "output:{n:1}")}, "success",
            "step done a | final: {`n`: 1}");
        add("a saved workflow has ended", {"GET " + session({hi, output("tell", "'Booked'", "w@1")})},
            "success", "step done w | final: Booked");
        add("one exception", {thrown("ValueError"), "{error:'ValueError: bad'}"}, "error",
            "error ValueError: bad");
        add("one exception beside another branch",
            {thrown("ValueError", "branch:'x'"), answered("y", "Two", "branch:'y'"),
             "{error:'ValueError: bad'}"},
            "error", "subagent done y | final: Two | error ValueError: bad");
        add("two exceptions", {thrown("ValueError"), "{error:'OSError: full'}"}, "error",
            "step failed w | error bad | error OSError: full");
        add("a node is tried again", {thrown("UNAVAILABLE"), output("n", "'Sunny'", "w@1")}, "success",
            "step done w | error bad | final: Sunny");
        add("an exception is caught", {thrown("KeyError"), output("other", "'Sunny'", "w@1")}, "success",
            "step done w | error bad | final: Sunny");
        const QString begun = partial("a", "One", "timestamp:1798172284.5");
        const QString ends = "Python ADK ends a run when its connection closes.";
        add("hanging up ends the run", {begun, "CLOSED"}, "truncated",
            "step failed a | incomplete: One | notice Stopped listening. " + ends);
        add("as a reload confirms", {begun, "LOST", "GET " + session({hi})}, "truncated",
            "step failed a | incomplete: One | notice The server has saved no end of this run. " + ends);
        add("the server has noted the hang-up",
            {"GET "
             + session({hi, call("a", "c"),
                        result("a", "c", "{error:'Aborted'}", "errorCode:'INVOCATION_ABORTED'")})},
            "cancelled",
            "step failed a | failed look {} = {`error`:`Aborted`} | notice Stopped. The run was cancelled.");
        add("other data", {frame("a", dataPart("{kind:'data',data:{seats:2}}"))}, "success",
            "step done a | activity {`seats`:2}");
        add("a live session",
            {"GET "
             + session({"{author:'user',inputTranscription:{text:'Hi'}}",
                        "{author:'a',outputTranscription:{text:'Hello'}}"})},
            "success", "step done a | final: Hello");
    }
    void readsPython() { checkRows(); }

    void drawsA2uiFromDataParts()
    {
        const QString opening = "{version:'v0.9',createSurface:{surfaceId:'s',catalogId:'basic'}}";
        const QString filling = "{version:'v0.9',updateComponents:{surfaceId:'s',components:[{id:'root',"
                                "component:'Text',text:'Due?'}]}}";
        const QString part = "{kind:'data',metadata:{mimeType:'application/a2ui+json'},data:%1}";
        for (const QString &parts :
             QStringList{dataPart(part.arg(opening)) + ',' + dataPart(part.arg(filling)),
                         dataPart(part.arg('[' + opening + ',' + filling + ']'))}) {
            const Played played = play({frame("a", parts)});
            const Json &rows = played.result()["turns"].at(1)["rows"];
            QCOMPARE(rows.size(), 2U);
            QCOMPARE(rows.at(1)["strings"].serialize(), jsonText("['Due?']"));
            QCOMPARE(played.problems(), "");
        }
    }

    void namesWhatItCannotUse_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("words");
        QTest::newRow("a frame") << "{ping:1}" << "ping";
        QTest::newRow("a part") << frame("a", "{text:null,hologram:{}}") << "hologram";
        QTest::newRow("a part of the user's") << frame("user", "{smell:1}") << "smell";
        QTest::newRow("content that is text") << "{author:'a',content:'Hello'}" << "content";
        QTest::newRow("an event's only member") << "{author:'a',verdict:'Hello'}" << "verdict";
        QTest::newRow("a rewind to nowhere") << rewound("lost") << "lost";
    }
    void namesWhatItCannotUse()
    {
        QFETCH(QString, line);
        QFETCH(QString, words);
        const Played played = play({line, answered("a", "Fine")});
        QVERIFY(played.rows().endsWith("final: Fine"));
        QCOMPARE(played.problems(), "frame-unused");
        QVERIFY(QString::fromStdString(played.result()["problems"].serialize()).contains(words));
    }

    void pauses_data()
    {
        addColumns();
        const QStringList asking = {call("a", "a"), confirmation("a")};
        add("a confirmation", asking, "interrupt", "step done a | stopped look {} | approval waiting Sure?");
        add("approved", asking + QStringList{"> " + approval, result("a", "a"), answered("a", "Done")},
            "success",
            "step done a | done look {} = {`ok`:1} | approval approved Sure? | step done a | final: Done");
        add("a refused answer can be given again", asking + QStringList{"> " + approval, "{error:'No'}"},
            "error",
            "step done a | stopped look {} | approval approved Sure? | error No | approval waiting Sure?");
        add("a confirmation that can never be given",
            asking + QStringList{"> " + approval, "{error:'Tool confirmation rejected'}"}, "error",
            "step done a | stopped look {} | approval approved Sure? | error Tool confirmation rejected");
        add("an answer that was acted on is not asked for again",
            asking + QStringList{"> " + approval, result("a", "a"), "{error:'No'}"}, "error",
            "step done a | done look {} = {`ok`:1} | approval approved Sure? | error No");
        const QString waiting = "step done a | stopped look {} | approval waiting Sure?";
        add("Python's placeholder is no result", asking + QStringList{result("a", "a", "{error:'Confirm'}")},
            "interrupt", waiting);
        const QString placeholder =
            result("a", "a", "{status:'Asked'}", "actions:{requestedToolConfirmations:{a:{}}}");
        add("nor is a tool's own, before the request", {call("a", "a"), placeholder, confirmation("a")},
            "interrupt", waiting);
        const QString longRunning = call("a", "c", "longRunningToolIds:['c']");
        add("a long-running call", {longRunning}, "interrupt",
            "step done a | stopped look {} | approval waiting");
        add("its result", {longRunning, "> {functionResponse:{id:'c',name:'look',response:{rows:2}}}"},
            "success", "step done a | done look {} = {`rows`:2} | approval answered");
    }
    void pauses() { checkRows(); }

    void showsTextBeforeItsStandingIsKnown()
    {
        Replay replay("adk");
        for (const Entry &entry : adkJournalOf({partial("a", "Let me"), "CLOSED"})) {
            if (!std::holds_alternative<Entry::End>(entry.content))
                replay.push(entry);
        }
        const Json row = replay.result()["turns"].at(1)["rows"].at(1);
        QCOMPARE(row["text"].string() + ' ' + row["standing"].string() + ' ' + row["author"].string(),
                 "Let me undecided a");
    }

    void countsEachModelCallOnce()
    {
        const auto usage = [](int prompt) {
            return QString("usageMetadata:{promptTokenCount:%1,candidatesTokenCount:3,thoughtsTokenCount:2}")
                .arg(prompt);
        };
        Played played =
            play({partial("a", "A", usage(20)), whole("a", "A", usage(20)), call("a", "c", usage(20)),
                  answered("a", "B", usage(60)), answered("b", "C", usage(20))});
        QVERIFY(played.replay().summary().run.usage == (Usage{100, 15, 115, 6}));
    }

    void followsTheState()
    {
        const Played played =
            play({"GET " + session({}, "{kept:1,cart:{a:1}}"), "> {text:'Hi'}",
                  "{author:'a',actions:{stateDelta:{cart:{b:2},gone:null,'a/b~':1,'temp:x':1}}}",
                  "{author:'a',partial:true,actions:{stateDelta:{early:1}}}"});
        QCOMPARE(played.result()["state"].serialize(), jsonText("{kept:1,cart:{b:2},gone:null,'a/b~':1}"));
    }

    void readsPythonsBase64AndSeconds()
    {
        const QString image =
            frame("a", "{inlineData:{mimeType:'image/png',data:'-_8'}}", "timestamp:1798172284.5");
        Played played = playFile(streamOf({image}));
        QCOMPARE(played.result()["protocol"].string(), "adk");
        std::vector<Row> rows;
        played.replay().takeChanges().applyTo(rows);
        QCOMPARE(rows.back().as<MediaRow>()->base64, "+/8=");
        QCOMPARE(rows.back().startedAt, 1798172284500.0);
    }

    void keepsTheRestOfABrokenStream()
    {
        const Played broken = play({answered("a", "One"), "!data: {\"author\n\n", answered("a", "Two")});
        QCOMPARE(broken.rows(), "user: Hi | step done a | final: One | final: Two");
        QCOMPARE(broken.problems(), "frame-invalid");
        const Played cut = play({answered("a", "One"), "!data: {\"author"});
        QCOMPARE(cut.outcome(), "truncated");
        QVERIFY(cut.rows().contains("final: One | error The stream ended in the middle of an event."));
    }

    void givesValidEventsWhateverComes()
    {
        const QString thought = frame("a", "{text:'Hm',thought:true}", "partial:true");
        // Each # becomes another number, since calls have ids of their own.
        const QStringList kinds = {partial("a", "One"),
                                   whole("a", "One"),
                                   answered("a", "Two", "id:'e1'"),
                                   partial("b", "Bee"),
                                   answered("b", "Bee"),
                                   thought,
                                   frame("a", "{text:'Hmm',thought:true}"),
                                   partial("a", "X", "branch:'p.a'"),
                                   answered("a", "X", "branch:'p.a'"),
                                   call("a", "a#"),
                                   call("a", "c#", "branch:'p.a',longRunningToolIds:['c#']"),
                                   call("a", "c", "partial:true"),
                                   call("a", "c"),
                                   output("n", "'Out'", "w@1"),
                                   thrown("KeyError"),
                                   result("a", "a"),
                                   result("b", "c"),
                                   confirmation("a"),
                                   "{author:'a',errorCode:'429'}",
                                   "{author:7,content:{parts:[1,{text:2},{functionCall:{}}]}}",
                                   "> " + approval,
                                   "> {text:'More'}",
                                   "CLOSED",
                                   "GET " + session({hi, answered("a", "Two", "id:'e1'"), call("a", "d#")})};
        VERIFY_PROPERTY(
            [&] {
                QStringList lines{partial("a", "")};
                bool isOver = false;
                for (const int index : *rc::gen::container<std::vector<int>>(
                         rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, int(kinds.size()))))) {
                    const QString line = QString(kinds[index]).replace(u'#', QString::number(lines.size()));
                    if (isOver && line.startsWith('{'))
                        lines << "> {text:'On'}";
                    lines << line;
                    isOver = line == "CLOSED" || line.startsWith("GET ");
                }
                RC_LOG() << lines.join('\n').toStdString();
                const Played played = play(lines);
                RC_ASSERT(played.problems().remove("frame-unused").toStdString() == "");
                RC_ASSERT(exported(played).outcome() != "rejected");
            },
            100);
    }
};

SIGHTGLASS_TEST(AdkTransformerTest)
#include "transformer_test.moc"
