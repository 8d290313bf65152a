#include "tests/support/property/property.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// The lines that stories are drawn from. They share very few ids, so that any order is full of faults.
std::vector<std::string> vocabulary()
{
    QStringList lines{started("1"),
                      started("2"),
                      finished(),
                      "REQUEST;",
                      "LOST;",
                      "CLOSED;",
                      "RUN_ERROR message:'é';",
                      finished("outcome:{type:'interrupt',interrupts:[{id:'i',reason:'',toolCallId:'a'}]}"),
                      "REQUEST resume:[{interruptId:'i',status:'resolved'}];",
                      "CUSTOM name:'on_interrupt',value:'Go?';",
                      "!data: {oops\r\n\r\n;",
                      "THINKING_TEXT_MESSAGE_CONTENT delta:'Hm';",
                      "STATE_SNAPSHOT snapshot:{a:[]};",
                      "STATE_DELTA delta:[{op:'add',path:'/a/-',value:1}];",
                      "TEXT_MESSAGE_CHUNK delta:'more';",
                      "TOOL_CALL_CHUNK delta:'}';",
                      snapshot({})};
    const QString withId =
        said("%1", "🚀") + thought("%1", "Hm") + called("%1", "{`x`:1}") + returned("%1")
        + "TOOL_CALL_START toolCallId:'%1',toolCallName:'look',parentMessageId:'b';TOOL_CALL_ARGS "
          "toolCallId:'%1',delta:'{';"
          "TOOL_CALL_RESULT messageId:'b',toolCallId:'%1',content:'';"
          "TEXT_MESSAGE_CHUNK messageId:'%1',delta:'\\ud83d';TEXT_MESSAGE_CHUNK "
          "messageId:'%1',delta:'\\ude80';"
          "TOOL_CALL_CHUNK toolCallId:'%1',toolCallName:'look',delta:'{';REASONING_START "
          "messageId:'%1';REASONING_END messageId:'%1';"
          "STEP_STARTED stepName:'%1';STEP_FINISHED stepName:'%1';ACTIVITY_SNAPSHOT "
          "messageId:'%1',activityType:'x',content:{};"
          "REASONING_ENCRYPTED_VALUE subtype:'message',entityId:'%1',encryptedValue:'';";
    for (const char *id : {"a", "b"}) {
        for (const QString &line : withId.arg(id).split(';', Qt::SkipEmptyParts))
            lines << line + ';' << line + ';' << line + ",subagentRunId:'s';";
        const QString message = QString("{id:'%1',role:").arg(id);
        lines
            << said(id, "Whole") << called(id) << snapshot(message + "'assistant',content:'Whole'}")
            << snapshot(message + "'user',content:'Hi'},{id:'c',role:'tool',toolCallId:'a',content:'ok'}")
            << snapshot(
                   message
                   + "'assistant',toolCalls:[{id:'a',type:'function',function:{name:'look',arguments:''}}]}");
    }
    lines << "SUBAGENT_STARTED subagentRunId:'s',name:'Bo';" << "SUBAGENT_FINISHED subagentRunId:'s';";
    std::vector<std::string> all;
    for (const QString &line : lines)
        all.push_back(line.toStdString());
    return all;
}

/// `more` are further lines to draw from.
std::vector<Entry> anyJournal(const std::vector<std::string> &more = {})
{
    static const std::vector<std::string> usual = vocabulary();
    std::vector<std::string> lines = usual;
    lines.insert(lines.end(), more.begin(), more.end());
    std::string story;
    for (const std::string &line :
         *rc::gen::scale(0.4, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(lines))))
        story += line;
    return journalOf(QString::fromStdString(story));
}

const std::vector<std::string> requests = {
    "REQUEST messages:[{id:'u',role:'user',content:'Hi'}];", "REQUEST messages:[],tools:[{name:'look'}];",
    "REQUEST parentRunId:'1';",
    "REQUEST parentRunId:'2',messages:[{id:'a',role:'assistant',content:'Whole'}];"};

/// Problems say which entry they were found in, which depends on how the bytes were cut.
std::string resultWithoutEntries(const Played &played)
{
    Json result = played.result();
    for (Json &problem : result.edit("problems")->editItems())
        problem.take("entry");
    // Bytes that are cut anew also come at other times.
    result.take("durationMs");
    for (Json &run : result.edit("runs")->editItems()) {
        run.take("durationMs");
        run.take("timeToFirstTextMs");
    }
    return result.serialize();
}

void follow(std::vector<Row> &rows, const ChangeSet &changes)
{
    const auto at = [&](size_t index) { return rows.begin() + ptrdiff_t(index); };
    for (const auto &[index, count] : changes.removals)
        rows.erase(at(index), at(index + count));
    for (const auto &[index, inserted] : changes.insertions)
        rows.insert(at(index), inserted.begin(), inserted.end());
    for (const auto &[index, row] : changes.updates)
        rows.at(index) = row;
    for (const auto &[index, text] : changes.appends)
        rows.at(index).text.extend(text);
}

} // namespace

class PropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void anyCuttingGivesTheSameResult()
    {
        VERIFY_PROPERTY([](bool strict) {
            const std::vector<Entry> whole = anyJournal(requests);
            const size_t readSize = *rc::gen::inRange(1, 50);
            std::vector<Entry> cut;
            std::string bytes;
            for (const Entry &entry : whole) {
                const auto *data = std::get_if<Entry::Data>(&entry.content);
                bytes += data ? data->bytes : "";
                for (; !data && !bytes.empty(); bytes.erase(0, readSize))
                    cut.push_back({entry.at, entry.link, Entry::Data{bytes.substr(0, readSize)}});
                if (!data)
                    cut.push_back(entry);
            }
            RC_ASSERT(resultWithoutEntries(Played(cut, strict))
                      == resultWithoutEntries(Played(whole, strict)));
        });
    }

    void exportedEventsPassStrictModeWithTheSameResult()
    {
        VERIFY_PROPERTY([](bool strict) {
            const Played original(anyJournal(), strict);
            std::vector<Entry> journal = journalOf("!;");
            for (const Json &event : original.events())
                std::get<Entry::Data>(journal.at(2).content).bytes += "data: " + event.serialize() + "\n\n";
            const Played again(journal, true);
            for (const Json &problem : again.result()["problems"].items()) {
                if (problem["level"].is("fatal"))
                    RC_ASSERT(problem["rule"].string() == "stream-truncated");
            }
            RC_ASSERT(again.result()["messages"].serialize() == original.result()["messages"].serialize());
            RC_ASSERT(again.result()["state"].serialize() == original.result()["state"].serialize());
        });
    }

    void changeSetsAddUpToTheRowsWheneverTheyAreTaken()
    {
        VERIFY_PROPERTY([] {
            const std::vector<Entry> journal = anyJournal(requests);
            const size_t period = *rc::gen::inRange(1, 5);
            Replay replay("ag-ui");
            std::vector<Row> followed;
            for (size_t index = 0; index < journal.size(); ++index) {
                replay.push(journal[index]);
                if (index % period == 0)
                    follow(followed, replay.takeChanges());
            }
            replay.finish();
            follow(followed, replay.takeChanges());

            std::vector<Row> atOnce;
            follow(atOnce, Played(journal).replay().takeChanges());
            RC_ASSERT(bool(followed == atOnce));
        });
    }

    void nothingButAQuestionIsStillActiveAtTheEnd()
    {
        VERIFY_PROPERTY([] {
            std::vector<Row> rows;
            follow(rows, Played(anyJournal(requests)).replay().takeChanges());
            for (const Row &row : rows) {
                RC_ASSERT(row.progress != Progress::Active || row.as<ApprovalRow>());
                RC_ASSERT(bool(row.kind != Row::Kind(TextRow{Standing::Undecided})));
            }
        });
    }

    void aDamagedStreamSucceedsOnlyIfItSaysSo()
    {
        VERIFY_PROPERTY([](const std::string &damage) {
            std::vector<Entry> journal = anyJournal();
            bool saysSo = false;
            for (Entry &entry : journal) {
                auto *data = std::get_if<Entry::Data>(&entry.content);
                if (data && *rc::gen::inRange(0, 5) == 1)
                    data->bytes.insert(*rc::gen::inRange<size_t>(0, data->bytes.size()), damage);
                saysSo |= data && data->bytes.find("RUN_FINISHED") != std::string::npos;
            }
            const Played played(journal);
            RC_ASSERT(saysSo || played.outcome() != u"success");
            RC_ASSERT(Json::parseOrAbsent(played.result().serialize()).exists());
        });
    }

    void aRecordingHoldsAnyBytes()
    {
        VERIFY_PROPERTY([](const std::string &bytes) {
            const Entry entry{1.5, 1, Entry::Data{bytes}};
            const Result<Recording> read =
                parseRecording(recordingHeaderLine("ag-ui") + recordingLine(entry));
            RC_ASSERT(std::get<Entry::Data>(entriesOf(read).at(0).content).bytes == bytes);
        });
    }
};

SIGHTGLASS_TEST(PropertiesTest)
#include "properties_test.moc"
