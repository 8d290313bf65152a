#include "core/debugger/content_mask.h"
#include "core/debugger/journal_mask.h"
#include "core/debugger/sharing.h"
#include "core/json/text.h"
#include "core/surfaces/tree.h"
#include "tests/support/property/property.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <random>

using namespace sightglass;
using namespace sightglass::test;

namespace {

struct Sample {
    std::string protocol;
    std::vector<Entry> entries;
};

/// The recordings and captures of every protocol, by their paths.
const std::map<QString, Sample> &samples()
{
    static const auto all = [] {
        std::map<QString, Sample> found;
        for (QDirIterator files(dataPath({}), {"*.sightglass", "*.sse", "*.pb", "*.jsonl"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const Result<Recording> recording = readRecordingFile(files.next().toStdString());
            if (const Result<std::string> protocol = recording ? protocolOf(*recording) : recording.error())
                found[QDir(dataPath({})).relativeFilePath(files.filePath())] = {*protocol,
                                                                                entriesOf(recording)};
        }
        return found;
    }();
    return all;
}

std::string maskedFileOf(const Sample &sample)
{
    const Result<SharedCopy> copy =
        sharedCopyOf(sample.protocol, "Hopper", MemoryJournal(sample.entries), SharedCopy::Content::Masked);
    return *FileReader(*copy->file).read({});
}

QString shapeOf(const Row &row)
{
    QStringList shape;
    const auto add = [&](auto... facts) { ((shape << QString::number(size_t(facts))), ...); };
    add(row.kind.index(), row.speaker, row.progress, row.step, row.subagent, row.attempt->count,
        row.delivery->state, row.text.empty());
    if (const auto *text = row.as<TextRow>()) {
        add(text->standing);
    } else if (const auto *tool = row.as<ToolRow>()) {
        add(tool->result.has_value(), tool->repaired, tool->agent.empty(),
            bool(Json::parse(row.text.read())));
    } else if (const auto *approval = row.as<ApprovalRow>()) {
        const Question &question = approval->question;
        add(question.kind, question.actions.size(), question.canApprove, question.canReject,
            approval->verdict ? size_t(*approval->verdict) + 1 : 0);
    } else if (const auto *shown = row.as<SurfaceRow>()) {
        if (const a2ui::Surface surface{shown->surfaceId, shown->definition, shown->data};
            surface.isMounted())
            a2ui::treeOf(surface).root.forEach(
                [&](const a2ui::Node &node) { add(node.kind, node.awaitsData); });
    }
    return shape.join(' ');
}

/// All that a reader can tell of a journal without its words.
QStringList shapeOf(const Sample &sample)
{
    Replay replay(sample.protocol);
    for (const Entry &entry : sample.entries)
        replay.push(entry);
    replay.finish();
    QStringList shape;
    for (const Problem &problem : replay.summary().problems)
        shape << QString("%1 × %2").arg(QString::fromUtf8(problem.rule->id)).arg(problem.count);
    for (const Run &run : replay.runs()) {
        shape << QString("%1 after %2, %3 tokens")
                     .arg(QString::fromUtf8(nameOf(run.outcome)))
                     .arg(run.parentNumber)
                     .arg(run.usage.outputTokens.value_or(0));
    }
    shape << QString("%1 messages, state of %2")
                 .arg(replay.result()["messages"].size())
                 .arg(replay.summary().state.size());
    std::vector<Row> rows;
    replay.takeChanges().applyTo(rows);
    for (const Row &row : rows)
        shape << shapeOf(row);
    return shape;
}

/// Puts two markers into a journal, each time at other places and in other ways.
class Planter
{
public:
    static constexpr std::string_view word = "Qvjkwz";
    static constexpr std::string_view number = "86753099";

    void plant(Entry &entry)
    {
        if (auto *request = std::get_if<Entry::Request>(&entry.content)) {
            request->url.append("?").append(word).append("=").append(number);
            request->headers.emplace_back("user-agent", word);
            request->body = planted(request->body.value_or(""));
        } else if (auto *response = std::get_if<Entry::Response>(&entry.content)) {
            response->headers.emplace_back("x-" + toLowerAscii(word), number);
        } else if (auto *data = std::get_if<Entry::Data>(&entry.content)) {
            data->bytes = planted(data->bytes);
        } else if (auto *end = std::get_if<Entry::End>(&entry.content)) {
            end->reason = word;
        } else if (auto *intent = std::get_if<Entry::Intent>(&entry.content)) {
            intent->input = planted(intent->input);
        } else if (auto *edit = std::get_if<Entry::Edit>(&entry.content)) {
            *edit = {std::string(word), '/' + std::string(word), privateData()};
        }
    }

private:
    bool isChosen() { return m_random() % 8 == 0; }

    /// Under the names by which the protocols know their own counts, ids and words.
    static Json privateData()
    {
        Json data = Json::object({{std::string(word), true}, {std::string(number), true}});
        for (const char *key :
             {"seq", "index", "offset", "total", "timestamp", "inputTokens", "rows", "created_at"})
            data.set(key, Json::number(number));
        for (const char *key : {"id", "national_id", "passportId", "from", "type", "status", "name", "code"})
            data.set(key, word);
        data.set("path", "/home/" + std::string(word) + '/' + std::string(number));
        return data;
    }

    std::string planted(const std::string &text)
    {
        std::string lines;
        for (const QByteArray &each : QByteArray::fromStdString(text).split('\n')) {
            std::string line = each.toStdString();
            const size_t start = std::min(line.find('{'), line.size());
            if (const Json json = Json::parseOrAbsent(line.substr(start)); json.exists())
                line = line.substr(0, start) + planted(json).serialize();
            else if (!line.empty() && isChosen())
                line += word;
            lines += line + '\n';
        }
        lines.pop_back();
        return lines;
    }

    Json planted(const Json &json)
    {
        if (json.isString() && json.string().find('{') != std::string::npos)
            return planted(json.string());
        if (json.isString() && isChosen()) {
            const std::array<std::string, 4> ways{std::string(word), ' ' + std::string(word) + ' ',
                                                  '/' + std::string(number), privateData().serialize()};
            return std::string(json.string())
                .insert(m_random() % 2 == 0 ? 0 : json.string().size(), ways.at(m_random() % ways.size()));
        }
        Json copy = json.isArray() ? Json::array() : json;
        for (const Json &item : json.items())
            copy.append(planted(item));
        for (const auto &[key, value] : json.members())
            copy.set(key, planted(value));
        if (json.isObject() && isChosen())
            copy.set(m_random() % 2 == 0 ? "state" : word, privateData());
        return copy;
    }

    std::minstd_rand m_random{*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<unsigned>()))};
};

/// With what leads up to it; empty if there is none.
std::string firstMarkerIn(const std::string &text)
{
    constexpr size_t context = 100;
    const size_t at =
        std::min(toLowerAscii(text).find(toLowerAscii(Planter::word)), text.find(Planter::number));
    return at == std::string::npos
             ? ""
             : text.substr(at - std::min(at, context), context + Planter::number.size());
}

} // namespace

class MaskingTest : public QObject
{
    Q_OBJECT

private slots:
    void replacesAllButTheProtocol_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("masked");
        const auto piece = [](const char *text) {
            return QString("TOOL_CALL_ARGS toolCallId:'c',delta:'%1';").arg(text);
        };
        QTest::newRow("running text")
            << said("m", "Ada is sure to cancel it, at 5.") << "xxx xx xxxx xx xxxxxx xx, xx 1.";
        QTest::newRow("a protocol's word that is said") << said("m", "success") << "`xxxxxxx`";
        QTest::newRow("another script") << said("m", "日本") << "`xxxxxx`";
        QTest::newRow("arguments cut anywhere")
            << "TOOL_CALL_START toolCallId:'c',toolCallName:'pay';" + piece("{`Ho") + piece("pper`:tr")
                   + piece("ue,`Kelley`:86") + piece("753}") + "TOOL_CALL_END toolCallId:'c';"
            << "{\\`xxxxxx\\`:true,\\`xxxxxy\\`:11111}";
        QTest::newRow("keys and the patches that name them")
            << "STATE_SNAPSHOT snapshot:{'ada@ex.org':{'Grace H/B':[7]}};"
               "STATE_DELTA delta:[{op:'add',path:'/ada@ex.org/Grace H~1B/1',value:'fired'}];"
            << "{`xxx@xx.xxy`:{`xxxxx z/a`:[1,`xxxxy`]}}";
    }
    void replacesAllButTheProtocol()
    {
        QFETCH(QString, story);
        QFETCH(QString, masked);
        const Played played(maskedJournal(*protocolNamed("ag-ui"), journalOf(run(story))));
        const QString result = QString::fromStdString(played.result().serialize()).replace('"', '`');
        QVERIFY2(result.contains(masked), qPrintable(result));
        QCOMPARE(played.problems(), "");
    }

    void keepsOrderTimesProblemsAndShape_data()
    {
        QTest::addColumn<QString>("path");
        for (const auto &[path, sample] : samples())
            QTest::newRow(qPrintable(path)) << path;
    }
    void keepsOrderTimesProblemsAndShape()
    {
        QFETCH(QString, path);
        const Sample &sample = samples().at(path);
        const Sample masked{sample.protocol, entriesOf(parseRecording(maskedFileOf(sample)))};
        QVERIFY(std::ranges::equal(masked.entries, sample.entries, {}, &Entry::at, &Entry::at));
        QCOMPARE(shapeOf(masked), shapeOf(sample));
    }

    void keepsTheProblemsOfAFaultyStream_data()
    {
        QTest::addColumn<QString>("story");
        const auto patch = [](const QString &operation) { return "STATE_DELTA delta:[" + operation + "];"; };
        const QString state = "STATE_SNAPSHOT snapshot:{ada:'New York',list:[]};";
        QTest::newRow("a key of the same length") << state + patch("{op:'replace',path:'/bob',value:1}");
        QTest::newRow("a value of the same length")
            << state + patch("{op:'test',path:'/ada',value:'Old Town'}");
        QTest::newRow("a list that patches made long")
            << state + patch("{op:'add',path:'/list/-',value:1}").repeated(150)
                   + patch("{op:'remove',path:'/list/149'}") + patch("{op:'remove',path:'/list/149'}");
        QTest::newRow("an id of the same length") << opened("a", "Hi") + "TEXT_MESSAGE_END messageId:'b';";
        QTest::newRow("a frame that is no JSON") << "!data: {Hopper\n\n;";
        QTest::newRow("a quoted frame") << "!data: \"{\\\"type\\\":\\\"RAW\\\",\\\"event\\\":1}\"\n\n;";
        QTest::newRow("a delta without a type") << "!data: {\"messageId\":\"m\",\"delta\":\"Hi\"}\n\n;";
        QTest::newRow("an unknown event and member") << "SHOUT ;RAW event:1,secret_name:2;";
    }
    void keepsTheProblemsOfAFaultyStream()
    {
        QFETCH(QString, story);
        const Sample sample{"ag-ui", journalOf(run(story))};
        QVERIFY(!Played(sample.entries).problems().isEmpty());
        QCOMPARE(shapeOf({"ag-ui", entriesOf(parseRecording(maskedFileOf(sample)))}), shapeOf(sample));
    }

    void letsNoMarkerSurvive_data()
    {
        QTest::addColumn<QString>("protocol");
        for (const char *protocol : {"ag-ui", "langgraph", "adk", "a2a", "acp", "relay", "mngr"})
            QTest::newRow(protocol) << protocol;
    }
    void letsNoMarkerSurvive()
    {
        QFETCH(QString, protocol);
        std::vector<const Sample *> choices;
        for (const auto &[path, sample] : samples()) {
            constexpr qint64 largest = 12'000;
            if (sample.protocol == protocol.toStdString() && QFileInfo(dataPath(path)).size() < largest)
                choices.push_back(&sample);
        }
        VERIFY_PROPERTY(
            [&] {
                Sample sample =
                    *choices.at(*rc::gen::resize(100, rc::gen::inRange<size_t>(0, choices.size())));
                Planter planter;
                for (Entry &entry : sample.entries)
                    planter.plant(entry);
                const auto textOf = [](const std::vector<Entry> &entries) {
                    std::string text;
                    for (const Entry &entry : entries) {
                        const auto *data = std::get_if<Entry::Data>(&entry.content);
                        text += data ? data->bytes : recordingLine(entry);
                    }
                    return text;
                };
                RC_ASSERT(!firstMarkerIn(textOf(sample.entries)).empty());
                RC_ASSERT(
                    firstMarkerIn(textOf(maskedJournal(*protocolNamed(sample.protocol), sample.entries)))
                    == std::string());
            },
            60);
    }

    /// A word that a reader looks for and the mask replaces would change what a masked file shows.
    void knowsEveryWordThatIsRead_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("protocol");
        for (const char *folder : {"events", "reducers", "transcript", "surfaces", "protocols/agui"})
            QTest::newRow(folder) << folder << "ag-ui";
        for (const QString protocol : {"langgraph", "adk", "a2a", "acp", "relay", "mngr"})
            QTest::newRow(qPrintable(protocol)) << "protocols/" + protocol << protocol;
    }
    void knowsEveryWordThatIsRead()
    {
        QFETCH(QString, folder);
        QFETCH(QString, protocol);
        static const QRegularExpression lookUp(R"re((?:\[|\.is\x28)"([\w.@$-]+)"[\]\x29])re");
        ContentMask mask(protocolNamed(protocol.toStdString())->vocabulary);
        mask.beginMasking();
        QSet<QString> words;
        for (QDirIterator files(dataPath("../../core/" + folder), {"*.cpp"}); files.hasNext();) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (const QRegularExpressionMatch &match : lookUp.globalMatch(QString::fromUtf8(file.readAll())))
                words << match.captured(1);
        }
        QVERIFY(!words.isEmpty());
        words.removeIf(
            [&](const QString &word) { return mask.name(word.toStdString()) == word.toStdString(); });
        QVERIFY2(words.isEmpty(),
                 qPrintable("Add these to the folder's vocabulary: " + words.values().join(' ')));
    }

    void takesNoStateForTheProtocolsOwnNumbers()
    {
        const std::string values =
            "event: values\ndata: " + jsonText("{seq:86753099,index:86753099,created_at:'86753099'}");
        QCOMPARE(firstMarkerIn(maskedFileOf({"langgraph", entriesOf(parseRecording(values + "\n\n"))})), "");
    }
};

SIGHTGLASS_TEST(MaskingTest)
#include "masking_test.moc"
