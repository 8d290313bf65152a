#include "core/debugger/chrome_trace.h"
#include "core/debugger/event_filter.h"
#include "core/debugger/indexer.h"
#include "core/events/rules.h"
#include "tests/core/debugger/timelines.h"
#include "tests/support/property/property.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

#include <numeric>
#include <random>

using namespace sightglass;
using namespace sightglass::test;

namespace {

QString patch(const QString &operations)
{
    return "STATE_DELTA delta:[" + operations + "];";
}

/// Faulty and branching, since its lines share very few ids.
std::vector<Entry> anyJournal()
{
    const QString bulk(60'000, 'x'); // A few of these make the state history take a checkpoint.
    QStringList lines{
        started("1"),
        started("2"),
        finished(),
        "LOST;",
        "RUN_ERROR message:'No';",
        "FUTURE;",
        "REQUEST messages:[{id:'u',role:'user',content:'Hi'}];",
        "REQUEST parentRunId:'1',state:{n:0};",
        "REQUEST parentRunId:'';",
        finished("outcome:{type:'interrupt',interrupts:[{id:'i',reason:'',toolCallId:'a'}]}"),
        "STATE_SNAPSHOT snapshot:{a:[]};",
        patch("{op:'add',path:'/a/0',value:1}"),
        patch("{op:'remove',path:'/a/0'}"),
        patch("{op:'add',path:'/n',value:'" + bulk + "'}"),
        patch("{op:'add',path:'/n',value:'y" + bulk + "'}"),
        snapshot({}),
        "ACTIVITY_SNAPSHOT messageId:'x',activityType:'log',content:{a:[],b:'" + bulk.first(1000) + "'};",
        "ACTIVITY_DELTA messageId:'x',activityType:'log',patch:[{op:'remove',path:'/a/1'}];",
        QString("ACTIVITY_DELTA messageId:'x',activityType:'l',patch:[{op:'add',path:'/a/-',value:1}];")
            .repeated(5),
        "STEP_STARTED stepName:'s';",
        "STEP_FINISHED stepName:'s';"};
    for (const QString id : {"a", "b"}) {
        lines << said(id, "Whole") << opened(id, "\\ud83d")
              << "TEXT_MESSAGE_CONTENT messageId:'" + id + "',delta:'\\ude80';" << thought(id, "Hm")
              << called(id) << returned(id) << snapshot("{id:'" + id + "',role:'assistant',content:'Other'}")
              << snapshot("{id:'c',role:'user',content:'Before'},{id:'" + id
                          + "',role:'assistant',content:'Whole'}");
    }
    QString story;
    for (const int line : *rc::gen::scale(0.4, rc::gen::container<std::vector<int>>(rc::gen::resize(
                                                   100, rc::gen::inRange(0, int(lines.size()))))))
        story += lines[line];
    return journalOf(story);
}

/// The rows and the state after each event of a replay that only goes forward.
class Moments : private ReplayObserver
{
public:
    explicit Moments(const std::vector<Entry> &journal)
    {
        for (const Entry &entry : journal)
            m_replay.push(entry);
        m_replay.finish();
    }

    std::vector<std::pair<std::vector<Row>, Json>> all{{{}, Json::object()}};

private:
    void frameEntered(std::string_view, const Json &) override { m_before = all.size(); }
    void frameLeft() override
    {
        if (all.size() == m_before)
            all.push_back(all.back());
    }
    void problemReported(size_t, const CheckRule &) override {}
    void eventReduced(const Event &, const Run &, const Json &state, bool) override
    {
        all.emplace_back(all.back().first, state);
        m_replay.takeChanges().applyTo(all.back().first);
    }

    Replay m_replay{"ag-ui", {.observer = this}};
    size_t m_before = 0;
};

QString groupsOf(const std::vector<EventGroup> &groups)
{
    QStringList texts;
    for (const EventGroup &group : groups)
        texts << QString::number(group.first)
                     + (group.count() > 1 ? '-' + QString::number(group.last) : QString());
    return texts.join(' ');
}

QString delta(const QString &text)
{
    return "TEXT_MESSAGE_CONTENT messageId:'m',delta:'" + text + "';";
}

/// Twenty deltas, of which the first comes after `wait` and each other after `gap` milliseconds.
Exchange exchangeOfDeltas(double wait, double gap)
{
    std::vector<Entry> journal =
        journalOf(run(opened("m", "a") + delta("b").repeated(19) + "TEXT_MESSAGE_END messageId:'m';"));
    for (size_t index = 2; index < journal.size(); ++index)
        journal[index].at = journal[0].at + wait + gap * double(index);
    return timelineOf("ag-ui", journal).exchanges().at(0);
}

} // namespace

class TimelineTest : public QObject
{
    Q_OBJECT

private slots:
    void seekingEqualsReplayingUpToThere()
    {
        VERIFY_PROPERTY(
            [] {
                const std::vector<Entry> journal = anyJournal();
                Indexer indexer("ag-ui", journalInMemory(journal));
                Timeline timeline;
                Replay replay("ag-ui");
                std::vector<Row> rows;
                for (const Entry &entry : journal) {
                    RC_ASSERT(*indexer.readEntry());
                    replay.push(entry);
                    replay.takeChanges().applyTo(rows);
                    if (*rc::gen::arbitrary<bool>())
                        continue;
                    timeline.append(indexer.take());
                    RC_ASSERT(bool(timeline.rows().rowsAt(timeline.end()).rows == rows));
                    RC_ASSERT(bool(timeline.states().stateAt(timeline.end()) == replay.summary().state));
                    RC_ASSERT(size_t{timeline.end()} == replay.summary().eventCount);
                }
                indexer.finish();
                timeline.append(indexer.take());

                const Moments moments(journal);
                RC_ASSERT(timeline.end() + size_t{1} == moments.all.size());
                std::vector<Position> positions(moments.all.size());
                std::iota(positions.begin(), positions.end(), 0);
                std::ranges::shuffle(positions, std::mt19937(*rc::gen::arbitrary<uint32_t>()));
                for (const Position position : positions) {
                    RC_ASSERT(bool(timeline.rows().rowsAt(position).rows == moments.all[position].first));
                    RC_ASSERT(timeline.states().stateAt(position).serialize()
                              == moments.all[position].second.serialize());
                }
                for (const JsonPath &path : {JsonPath{"n"}, JsonPath{"a", "1"}}) {
                    Position last = timeline.end();
                    while (last > 0
                           && valueAt(moments.all[last].second, path)
                                  == valueAt(moments.all[last - 1].second, path))
                        --last;
                    RC_ASSERT(timeline.states().lastChange(path, timeline.end()) == last);
                }
            },
            100);
    }

    void keepsEachFrameUntouchedWhereverItWasCut()
    {
        const std::vector<std::string> frames{
            ": hello\r\n\r\ndata: {\"type\": \"RUN_STARTED\",\r\ndata: "
            "\"threadId\":\"t\",\"runId\":\"r\"}\r\nid: 1\r\n\r\n",
            "data:{oops\n\n",
            "event: x\ndata: {\"runId\":\"r\",\"threadId\":\"t\",\"type\":\"RUN_FINISHED\"}\n\n"};
        const std::string bytes = frames[0] + frames[1] + frames[2];
        std::vector<Entry> journal = journalOf("REQUEST;");
        journal.insert(journal.end() - 1,
                       {{1, 1, Entry::Data{bytes.substr(0, 30)}}, {2, 1, Entry::Data{bytes.substr(30)}}});
        const Timeline timeline = timelineOf("ag-ui", journal);
        QCOMPARE(timeline.end(), 4U);
        for (Position number = 2; number <= 4; ++number)
            QCOMPARE(timeline.frameOf(number), frames[number - 2]);
        QVERIFY(timeline.event(3).isBareFrame);
        QCOMPARE(timeline.problemMarksAt(3).front().rule, &rules::frameInvalid);
        QCOMPARE(timeline.jsonOf(4).members().front().key, "runId");
        QCOMPARE(timeline.exchanges().at(0).keepAliveCount, 1U);
    }

    void filters_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("groups");
        QTest::newRow("nothing") << "" << "1 2 3 4-6 7 8 9 10 11";
        QTest::newRow("a phrase across deltas, in another case") << "TENCY RÖ" << "4-5";
        QTest::newRow("within one delta") << "today" << "6";
        QTest::newRow("a type") << "call_args" << "9";
        QTest::newRow("an id") << "call-7" << "8 9 10";
        QTest::newRow("no match") << "absent" << "";
    }
    void filters()
    {
        QFETCH(QString, text);
        const Timeline timeline =
            timelineOfStory(run(opened("m", "Laten") + delta("cy röse ") + delta("today")
                                + "TEXT_MESSAGE_END messageId:'m';" + called("call-7")));
        QTEST(groupsOf(filterEvents(timeline, {.text = text.toStdString()})), "groups");
        QCOMPARE(
            groupsOf(filterEvents(timeline, {.families = 1 << int(Family::Text), .groupsDeltas = false}, 4)),
            "5 6 7");
        QCOMPARE(groupsOf(filterEvents(timeline, {.row = timeline.rowOf(3)})), "3 4-6 7 8");
    }

    void anEventTableGivesBackWhatItWasGiven()
    {
        const auto fieldsOf = [](const EventRecord &each) {
            return std::tuple(each.time, each.row, each.entry, each.subject, each.frame, each.size,
                              each.textEnd, each.type, each.isBareFrame, each.isRepaired, each.isRebuilt,
                              each.hasProblem);
        };
        QRandomGenerator64 random(1);
        std::vector<EventRecord> records;
        EventTable table;
        // Each stretch has values of another width, from none to all 64 bits.
        for (int bits = 0; bits <= 64; ++bits) {
            const auto any = [&] { return bits == 0 ? 0 : uint64_t(random()) >> (64 - bits); };
            const auto flag = [&] { return any() % 2 == 1; };
            for (int count = 0; count < 300; ++count)
                records.push_back({double(any()) / (1 + bits % 3), flag() ? any() : 0, uint32_t(any()),
                                   uint32_t(any()), uint32_t(any() - 1), uint32_t(any() * 8), any(),
                                   EventType(any() % (size_t(EventType::RunAborted) + 1)), flag(), flag(),
                                   flag(), flag()});
            table.append(std::span(records).last(300));
        }
        QCOMPARE(table.size(), records.size());
        for (size_t index = 0; index < records.size(); ++index)
            QVERIFY(fieldsOf(table[index]) == fieldsOf(records[index]));
    }

    void findsTextAcrossThePagesThatHoldIt()
    {
        QString story = opened("m", "x");
        for (int count = 0; count < 300; ++count)
            story += "TEXT_MESSAGE_CONTENT messageId:'m',delta:'<" + QString(997, 'x') + ">';";
        const Timeline timeline = timelineOfStory(run(story));
        const EventFilter filter{.text = '<' + std::string(997, 'x') + '>', .groupsDeltas = false};
        const std::vector<EventGroup> found = filterEvents(timeline, filter);
        QCOMPARE(found.size(), 300U);
        QCOMPARE(filterEvents(timeline, filter, found[99].last).size(), 200U);
    }

    void showsWhatASnapshotChanged()
    {
        const Timeline timeline = timelineOfStory(run(
            "STATE_SNAPSHOT snapshot:{a:[1,2],'b/c':1,d:0};STATE_SNAPSHOT snapshot:{a:[0,1,2],'b/c':2};"));
        const auto [before, after] = timeline.states().transitionAt(4);
        std::string text;
        for (const JsonChange &change : differenceOf(before, after, 10))
            text += pointerOf(change.path) + (change.before.exists() ? "-" : "")
                  + (change.after.exists() ? "+ " : " ");
        QCOMPARE(text, "/a/0+ /b~1c-+ /d- ");
    }

    void nestsSpansAndGivesOverlappingOnesTheirOwnTrack()
    {
        const Timeline timeline = timelineOfStory(
            run("STEP_STARTED stepName:'plan';" + called("a") + called("b") + returned("a") + returned("b")
                + "SUBAGENT_STARTED subagentRunId:'s',name:'Bo';" + said("m", "Hi", "subagentRunId:'s'")
                + "SUBAGENT_FINISHED subagentRunId:'s';STEP_FINISHED stepName:'plan';"));
        const Json trace = *chromeTraceOf(timeline);
        std::string text;
        for (const Span &span : timeline.spans()) {
            text += std::string(nameOf(span.kind)) + '<' + std::to_string(int(span.parent)) + '@'
                  + trace["traceEvents"].at(span.index)["tid"].toText() + ' ';
            QVERIFY(!span.isOpen);
        }
        QCOMPARE(text, "Run<-1@1 Step<0@1 Tool<1@1 Tool<1@2 Subagent<1@1 Message<4@1 ");
    }

    void tracesATimePastAllIntegers()
    {
        std::vector<Entry> journal = journalOf(run(said("m", "Hi")));
        for (double at = 1; Entry &entry : journal)
            entry.at = at *= 1e20;
        const Json trace = *chromeTraceOf(timelineOf("ag-ui", journal));
        QVERIFY(trace["traceEvents"].at(0)["dur"].toDouble() > 1e20);
    }

    void inventsNoTimes()
    {
        std::vector<Entry> journal = journalOf(run(said("m", "Hi")));
        for (Entry &entry : journal)
            entry.at = 0;
        const Timeline timeline = timelineOf("ag-ui", journal);
        QVERIFY(!timeline.hasTimes());
        QVERIFY(!chromeTraceOf(timeline));
        QVERIFY(!timeline.exchanges().at(0).seemsBuffered());
    }

    void tellsABufferingProxyFromASlowOrAFastAgent()
    {
        QVERIFY(exchangeOfDeltas(3000, 0).seemsBuffered());
        QVERIFY(!exchangeOfDeltas(3000, 20).seemsBuffered());
        QVERIFY(!exchangeOfDeltas(10, 0).seemsBuffered());
        const Exchange slow = exchangeOfDeltas(0, 1500);
        QCOMPARE(slow.firstTextAt - slow.startedAt, 6000);
        QCOMPARE(slow.gapCount, slow.readCount);
        QCOMPARE(slow.shares.at("TEXT_MESSAGE_CONTENT").count, 20U);
    }
};

SIGHTGLASS_TEST(TimelineTest)
#include "timeline_test.moc"
