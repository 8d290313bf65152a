#include "tests/core/langgraph/frames.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString asked = "{'type':'human','id':'u','content':'Hi'}";
const QString replied = asked + ",{'type':'ai','id':'a','content':'A'}";

/// The Nth is saved N seconds into the hour, and all after the second follow that one.
QString checkpoint(int number, const QString &messages, const QString &tasks, const QString &metadata = {})
{
    const QString next = tasks.isEmpty() ? "" : number == 0 ? "'__start__'" : "'n'";
    return QString("{'checkpoint':{'checkpoint_id':'c%1'},'parent_checkpoint':%2,'next':[%3],'tasks':[%4],"
                   "'created_at':'2026-01-01T10:00:0%1.000250+00:00','values':{'messages':[%5]},"
                   "'metadata':{%6'source':'%7'}}")
        .arg(QString::number(number),
             number == 0 ? "null" : QString("{'checkpoint_id':'c%1'}").arg(std::min(number - 1, 1)), next,
             tasks, messages, metadata, number == 0 ? "input" : "loop");
}

QString record(const QString &id, int from, int to, const QString &status, const QString &resume = "null")
{
    return QString("{'run_id':'%1','created_at':'2026-01-01T10:00:0%2Z','updated_at':'2026-01-01T10:00:0%3Z',"
                   "'status':'%4','kwargs':{'command':{'resume':%5}}}")
        .arg(id, QString::number(from), QString::number(to), status, resume);
}

const QString intake = checkpoint(0, "", "{'name':'__start__'}");

/// As our client reads a thread. `checkpoints` are newest first.
void load(Journal &journal, const QStringList &records, const QStringList &checkpoints)
{
    journal.replay().push({.content = Entry::Intent{Json::object({{"readsHistory", true}})}});
    journal.exchange("GET", "/runs", "", ('[' + records.join(',') + ']').toStdString())
        .exchange("GET", "", "", "{'error':{'error':'GraphRecursionError','message':'Too deep'}}")
        .exchange("GET", "/history", "", ('[' + checkpoints.join(',') + ']').toStdString())
        .exchange("GET", "/state", "", checkpoints.first().toStdString());
}

/// The end of each step, with the second of the hour at which it came and what it wrote or threw.
QString stepsIn(const Journal &journal)
{
    QStringList steps;
    for (const Json &event : journal.events()) {
        const Json &said = event["metadata"]["sightglass"];
        if (event["type"].is("STEP_FINISHED"))
            steps << QString::fromStdString(
                event["stepName"].string() + '@'
                + std::to_string(event["timestamp"].toInteger().value_or(0) / 1000 % 60)
                + said["changes"].toText() + said["error"].toText());
    }
    return steps.join(' ');
}

} // namespace

class LangGraphRebuildingTest : public QObject
{
    Q_OBJECT

private slots:
    void runsAreToldApart_data()
    {
        QTest::addColumn<QStringList>("records");
        QTest::addColumn<QStringList>("checkpoints");
        QTest::addColumn<QString>("outcomes");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("chat");
        QTest::newRow("writes that an old Python server puts in the next checkpoint")
            << QStringList{record("r", 0, 2, "success")}
            << QStringList{checkpoint(2, replied, "", "'writes':{'n':{'x':1}},"),
                           checkpoint(1, asked, "{'name':'n'}"), intake}
            << "success" << R"(n@2{"x":1})" << "text Hi|text A";
        QTest::newRow("a failure beside a task that was stopped for it")
            << QStringList{record("r", 0, 3, "error")}
            << QStringList{checkpoint(1, asked,
                                      "{'name':'m','error':'CancelledError()'},{'name':'n','error':'Boom'}"),
                           intake}
            << "error" << "n@3Boom m@3" << "text Hi|error Boom";
        QTest::newRow("a failure that a retry got past")
            << QStringList{record("r", 0, 2, "error"), record("s", 4, 5, "success")}
            << QStringList{checkpoint(5, replied, ""), checkpoint(1, asked, "{'name':'n','error':'Boom'}"),
                           intake}
            << "error success" << "n@2Boom n@5" << "text Hi|error Boom|text A";
        QTest::newRow("a failure between steps")
            << QStringList{record("r", 0, 2, "error")}
            << QStringList{checkpoint(1, asked, "{'name':'n'}"), intake} << "error" << ""
            << "text Hi|error Too deep";
        QTest::newRow("two questions, answered one by one")
            << QStringList{record("r", 0, 2, "success"), record("s", 3, 4, "success", "{'i':1}"),
                           record("t", 5, 6, "success", "{'j':2}")}
            << QStringList{checkpoint(6, replied, ""),
                           checkpoint(1, asked,
                                      "{'name':'m','interrupts':[{'id':'i','value':'I?'}]},"
                                      "{'name':'n','interrupts':[{'id':'j','value':'J?'}]}"),
                           intake}
            << "interrupt interrupt success" << "m@2 n@2 m@4 n@4 m@6 n@6"
            << "text Hi|approval I?|approval J?|text A";
        QTest::newRow("a history without its beginning")
            << QStringList() << QStringList{checkpoint(2, replied, ""), checkpoint(1, asked, "{'name':'n'}")}
            << "success" << "n@2"
            << "text Hi|notice The history that was read begins here. What came before has no steps or "
               "times.|text A";
    }
    void runsAreToldApart()
    {
        QFETCH(QStringList, records);
        QFETCH(QStringList, checkpoints);
        Journal journal;
        load(journal, records, checkpoints);
        load(journal, records, checkpoints);
        const Json result = journal.finish();
        QTEST(each(result["runs"], "outcome"), "outcomes");
        QTEST(stepsIn(journal), "steps");
        QTEST(chatOf(result).join('|'), "chat");
        QCOMPARE(each(result["problems"], "message"), "");
    }

    void aRunHasTheServersTimesAndNoOthers()
    {
        Journal journal;
        load(journal, {record("r", 0, 3, "success")},
             {checkpoint(2, replied, ""), checkpoint(1, asked, "{'name':'n'}"), intake});
        const Run run = journal.replay().summary().run;
        QVERIFY(run.isRebuilt);
        QCOMPARE(run.startedAt, 1'767'261'600'000.0);
        QCOMPARE(run.endedAt - run.startedAt, 3000.0);
        QCOMPARE(run.firstTextAt, 0.0);
    }

    void aFileOfPythonsOwnStatesShowsThatAPauseWasAnswered()
    {
        const QString task =
            "['t','n',[],null,[{'type':'not_implemented','repr':'Interrupt(value=1)'}],null,{}]";
        const QStringList states{checkpoint(9, replied, ""), checkpoint(1, asked, task), intake};
        Journal journal;
        journal.open("POST", "/stream")
            .stream(test::quoted(states.join('\n').toStdString()))
            .end(Entry::End::How::Complete);
        const Json result = journal.finish();
        QCOMPARE(stepsIn(journal), "n@1 n@9");
        QCOMPARE(chatOf(result).join('|'), "text Hi|approval Interrupt(value=1)|text A");
        QCOMPARE(result["turns"].at(1)["rows"].at(1)["status"].string(), "answered");
    }
};

SIGHTGLASS_TEST(LangGraphRebuildingTest)
#include "history_test.moc"
