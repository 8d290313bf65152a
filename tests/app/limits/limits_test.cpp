#include "tests/support/program/cli.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr size_t mebibyte = 1024 * 1024;

/// With 1 GiB of address space, where the system can limit that. runProgram() has the timeout.
CliResult runConfined(const QStringList &arguments, const QByteArray &input = {})
{
#ifdef Q_OS_LINUX
    return runProgram(
        "sh", QStringList{"-c", "ulimit -v 1048576 && exec \"$@\"", "sh", cliPath()} + arguments, input);
#else
    return runCli(arguments, input);
#endif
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

std::string patchOf(const std::string &activityId, const std::string &operations)
{
    return activityId.empty() ? R"({"type":"STATE_DELTA","delta":[)" + operations + "]}"
                              : R"({"type":"ACTIVITY_DELTA","activityType":"x","messageId":")" + activityId
                                    + R"(","patch":[)" + operations + "]}";
}

/// Starts the state, or an activity, as `{"a": value}`, and patches it `count` times.
std::vector<std::string> patched(const std::string &activityId, const std::string &value, size_t count,
                                 const std::string &operations)
{
    std::vector<std::string> events(count + 1, patchOf(activityId, operations));
    events.front() = (activityId.empty() ? R"({"type":"STATE_SNAPSHOT","snapshot":{"a":)"
                                         : R"({"type":"ACTIVITY_SNAPSHOT","activityType":"x","messageId":")"
                                               + activityId + R"(","content":{"a":)")
                   + value + "}}";
    return events;
}

std::string repeated(const std::string &operation, int count)
{
    return QByteArray::fromStdString(operation + ',').repeated(count).chopped(1).toStdString();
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

    void refusesDataThatExplodesAndGoesOn_data()
    {
        QTest::addColumn<Reply>("bomb");
        QTest::addColumn<QString>("rule");
        const auto add = [](const char *name, const std::vector<std::string> &events,
                            const char *rule = "patch-too-large") {
            QTest::newRow(name) << runOf(
                events, R"({"type":"interrupt","interrupts":[{"id":"i","reason":"approval"}]})")
                                << rule;
        };
        const std::string doubling = R"({"op":"copy","from":"/a","path":"/a/-"})";
        const std::string list = "[\"" + std::string(100'000, 'x') + "\"]";
        add("state that doubles", patched("", list, 5000, doubling));
        add("in one patch", patched("", "[]", 1, repeated(doubling, 100)));
        add("copies that overwrite each other",
            patched("", '"' + std::string(mebibyte, 'x') + '"', 1,
                    repeated(R"({"op":"copy","from":"/a","path":"/b"})", 5000)));
        add("state that deepens", patched("", "0", 600, R"({"op":"copy","from":"","path":"/a"})"));
        std::vector<std::string> activities;
        for (int count = 0; count < 100; ++count)
            std::ranges::copy(patched('a' + std::to_string(count), list, 9, doubling),
                              std::back_inserter(activities));
        add("activities that double, each within the limit", activities);

        const std::string path = "/a" + QByteArray("/9999").repeated(31).toStdString();
        std::vector<std::string> surfaces;
        for (int count = 0; count < 1000; ++count) {
            const std::string id = std::to_string(count);
            const Json write = Json::object({{"surfaceId", id}, {"path", path}, {"value", 1}});
            const Json envelope = Json::object({{"version", "v0.9"}, {"updateDataModel", write}});
            surfaces.push_back(Json::object({{"type", "ACTIVITY_SNAPSHOT"},
                                             {"messageId", id},
                                             {"activityType", "a2ui-surface"},
                                             {"content", envelope}})
                                   .serialize());
        }
        add("surfaces whose lists are filled up to an index", surfaces, "surface-too-large");
    }
    void refusesDataThatExplodesAndGoesOn()
    {
        QFETCH(Reply, bomb);
        const ScriptedServer server({bomb, runSaying("After")});
        const CliResult result = runConfined({"run", server.url().toString(), "--protocol=ag-ui",
                                              "--message=Hi", "--answer=approve", "--json"});
        const Json json = result.json();
        QCOMPARE(json["outcome"].string(), "success");
        QCOMPARE(json["messages"].items().back()["content"].string(), "After");
        QFETCH(QString, rule);
        QVERIFY2(result.errors.contains(rule), qPrintable(result.errors));
        QVERIFY(server.input(1).isObject());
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
