#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/program/serving_cli.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString approval = R"({"decisions":[{"type":"approve"}]})";

std::string textOf(const Json &content)
{
    std::string text = content.string();
    for (const Json &block : content.items())
        text += block["text"].string();
    return text;
}

/// A line for each message, whether it is in AG-UI's form or in LangChain's. Ids are left out.
QStringList linesOf(const Json &result)
{
    QStringList lines;
    for (const Json &message : result["messages"].items()) {
        const Json &type = message["type"];
        std::string line = type.is("human") ? "user"
                         : type.is("ai")    ? "assistant"
                                            : (type.exists() ? type : message["role"]).string();
        line += ": " + textOf(message["content"]);
        for (const Json &call : message["toolCalls"].items())
            line += call["function"]["name"].string()
                  + Json::parseOrAbsent(call["function"]["arguments"].string()).serialize();
        for (const Json &call : message["tool_calls"].items())
            line += call["name"].string() + call["args"].serialize();
        lines << QString::fromStdString(line);
    }
    return lines;
}

QStringList idsOf(const Json &result)
{
    QStringList ids;
    for (const Json &message : result["messages"].items())
        ids << QString::fromStdString(message["id"].string());
    return ids;
}

} // namespace

class FrontEndTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void getsTheSameThroughTheTap_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("upstream");
        QTest::addColumn<QStringList>("talk");
        const QString server = langGraphUrl(Access::Locked);
        const QStringList weather{"tools", "Weather in Oslo?"};
        const QStringList mail{"approve", "Email Ada", approval};
        QTest::newRow("@ag-ui/client") << "ag-ui" << aguiUrl("tools", Access::Locked) << weather;
        QTest::newRow("@ag-ui/client, with a pause")
            << "ag-ui" << aguiUrl("approve?outcome=1", Access::Locked) << mail;
        QTest::newRow("the SDK's run stream, with a pause") << "runs" << server << mail;
        QTest::newRow("the SDK's thread stream") << "v3" << server << weather;
    }
    void getsTheSameThroughTheTap()
    {
        QFETCH(QString, kind);
        QFETCH(QString, upstream);
        QFETCH(QStringList, talk);
        const QString path = m_folder.filePath("tapped.sightglass");
        const ServingCli tap({"tap", upstream, "--record", path});
        const CliResult direct = runFrontEnd(QStringList{kind, upstream} + talk);
        const CliResult tapped = runFrontEnd(QStringList{kind, tap.url()} + talk);
        QVERIFY2(direct.exitCode == 0 && tapped.exitCode == 0, qPrintable(direct.errors + tapped.errors));
        QCOMPARE(linesOf(direct.json()).size(), 4);
        QCOMPARE(linesOf(tapped.json()), linesOf(direct.json()));
        QCOMPARE(tapped.json()["events"].serialize(), direct.json()["events"].serialize());

        const Json replayed = runCli({"replay", path, "--json"}).json();
        QCOMPARE(replayed["outcome"].string(), "success");
        QCOMPARE(linesOf(replayed), linesOf(tapped.json()));
        QCOMPARE(idsOf(replayed), idsOf(tapped.json()));
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly) && !file.readAll().contains(peerKey().toUtf8()));
    }

    void resumesAgainstAServedLangGraphRecording_data()
    {
        QTest::addColumn<QString>("protocol");
        QTest::newRow("thread stream") << "langgraph-v3";
        QTest::newRow("run stream") << "langgraph-runs";
    }
    void resumesAgainstAServedLangGraphRecording()
    {
        QFETCH(QString, protocol);
        const QString path = m_folder.filePath("served.sightglass");
        const CliResult recorded =
            runCli({"run", langGraphUrl(), "--protocol", protocol, "--agent=approve", "--message=Email Ada",
                    "--answer=approve", "--record", path, "--json"});
        QCOMPARE(recorded.json()["runs"].size(), 2);

        const ServingCli mock({"serve", path, "--speed=10"});
        const CliResult played = runFrontEnd({"ag-ui", mock.url(), "", "Email Ada", approval});
        QCOMPARE(played.errors, "");
        QCOMPARE(played.json()["interrupts"].toInteger(), 1);
        QCOMPARE(linesOf(played.json()), linesOf(recorded.json()));
    }
};

SIGHTGLASS_TEST(FrontEndTest)
#include "front_end_test.moc"
