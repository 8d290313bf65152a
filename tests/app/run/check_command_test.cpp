#include "tests/support/program/cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const Reply faulty = runOf({R"({"type":"<b>&\u001b"})"});

} // namespace

class CheckCommandTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString save(const QString &name, const Reply &reply) const
    {
        QFile file(m_folder.filePath(name));
        if (file.open(QIODevice::WriteOnly))
            file.write(QByteArray::fromStdString(reply.body));
        return file.fileName();
    }

private slots:
    void checksEveryFileAndExitsWithTheWorstCode()
    {
        const QString good = save("good.sse", runSaying("Hi"));
        const QString bad = save("bad.sse", faulty);
        const CliResult text = runCli({"check", bad, good});
        QCOMPARE(text.exitCode, 1);
        QVERIFY2(text.output.contains("unknown-event") && text.output.endsWith("1 of 2 passed.\n"),
                 qPrintable(text.output));

        const CliResult json = runCli({"check", "--json", good + ".gone", bad, good});
        QCOMPARE(json.exitCode, 2);
        const Json results = json.json()["results"];
        QVERIFY(results.at(0)["error"].isString());
        QCOMPARE(results.at(1)["problems"].at(0)["rule"].string(), "unknown-event");
        QVERIFY(results.at(2)["passed"].isTrue());
    }

    void writesWellFormedJUnit()
    {
        const CliResult result = runCli({"check", "--format=junit", save("a&b.sse", faulty),
                                         save("cut.sse", unfinishedRun("Hi", Reply::Then::End))});
        QXmlStreamReader xml(result.output);
        QStringList failures;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"testsuite")
                failures << xml.attributes().value("failures").toString();
        }
        QVERIFY2(!xml.hasError(), qPrintable(result.output));
        QCOMPARE(failures, QStringList({"1", "2"}));
    }

    void checksAnAgent()
    {
        const ScriptedServer server({faulty, runSaying("Hi")});
        const QString url = server.url().toString() + "?token=hunter2";
        const CliResult result = runCli({"check", url, "--json", "--message", "Go"});
        QCOMPARE(result.exitCode, 1);
        QVERIFY(result.output.contains("unknown-event") && !result.output.contains("hunter2"));
        QCOMPARE(server.input(0)["messages"].at(0)["content"].string(), "Go");
        QCOMPARE(runCli({"check", url}).exitCode, 0);
        QCOMPARE(runCli({"check", url, "-"}).exitCode, 2);
    }
};

SIGHTGLASS_TEST(CheckCommandTest)
#include "check_command_test.moc"
