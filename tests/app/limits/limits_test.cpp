#include "tests/support/program/cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr size_t mebibyte = 1024 * 1024;

/// With 1 GiB of address space. runProgram() has the timeout.
CliResult runConfined(const QStringList &arguments, const QByteArray &input = {})
{
    return runProgram(
        "sh", QStringList{"-c", "ulimit -v 1048576 && exec \"$@\"", "sh", cliPath()} + arguments, input);
}

CliResult askConfined(const ScriptedServer &server)
{
    return runConfined({"run", server.url().toString(), "--protocol=ag-ui", "--message=Hi", "--json"});
}

void verifyCutShortAfterItsText(const CliResult &result)
{
    QCOMPARE(result.exitCode, 1);
    QCOMPARE(result.json()["outcome"].string(), "truncated");
    QCOMPARE(result.json()["messages"].at(1)["content"].string(), "So far");
    QVERIFY2(result.output.contains("128 MiB without ending a frame"), qPrintable(result.output));
}

} // namespace

class LimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void hangsUpOnAnEndlessFrame_data()
    {
        QTest::addColumn<QByteArray>("piece");
        QTest::newRow("one line") << QByteArray(1024, 'x');
        QTest::newRow("many lines") << "data: " + QByteArray(1017, 'x') + '\n';
    }
    void hangsUpOnAnEndlessFrame()
    {
        QFETCH(QByteArray, piece);
        const std::string more = piece.repeated(1024).toStdString();
        const ScriptedServer server({unfinishedRun("So far", Reply::Then::Hold)});
        QTimer pump;
        connect(&pump, &QTimer::timeout, &pump, [&] {
            for (int count = 0;
                 count < 8 && server.held() && std::cmp_less(server.held()->bytesToWrite(), 8 * mebibyte);
                 ++count)
                server.held()->write(more);
        });
        pump.start();
        verifyCutShortAfterItsText(askConfined(server));
    }

    void hangsUpOnADecompressionBomb()
    {
        Reply bomb = unfinishedRun("So far", Reply::Then::End);
        bomb.body += "data: " + std::string(200 * mebibyte, '0');
        verifyCutShortAfterItsText(askConfined(ScriptedServer({deflated(std::move(bomb))})));
    }

    void skipsAFrameThatIsPastALimitAndGoesOn_data()
    {
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<QString>("rule");
        QTest::newRow("within") << '"' + QByteArray(60 * mebibyte, 'x') + '"' << "";
        QTest::newRow("large") << '"' + QByteArray(70 * mebibyte, 'x') + '"' << "frame-too-large";
        QTest::newRow("deep") << QByteArray(1'000'000, '[') + QByteArray(1'000'000, ']') << "frame-invalid";
    }
    void skipsAFrameThatIsPastALimitAndGoesOn()
    {
        QFETCH(QByteArray, value);
        const Reply run = runOf({R"({"type":"RAW","event":$VALUE})",
                                 R"({"type":"TEXT_MESSAGE_CHUNK","messageId":"m","delta":"After"})"});
        const CliResult result = runConfined({"replay", "-", "--json"},
                                             QByteArray::fromStdString(run.body).replace("$VALUE", value));
        QCOMPARE(result.json()["messages"].at(0)["content"].string(), "After");
        QTEST(QString::fromStdString(result.json()["problems"].at(0)["rule"].string()), "rule");
    }
};

SIGHTGLASS_TEST(LimitsTest)
#include "limits_test.moc"
