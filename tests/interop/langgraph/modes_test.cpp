#include "core/replay/replay.h"
#include "tests/interop/langgraph/chat.h"
#include "tests/support/peers/peers.h"
#include "tests/support/suite.h"

#include <QUuid>

using namespace sightglass;
using namespace sightglass::test;

namespace {

/// What the agent is shown to have said and done in a bare capture or a saved file, and how that ended.
QStringList conversationIn(const std::string &bytes)
{
    const Result<Recording> recording = parseRecording(bytes);
    if (!recording)
        return {QString::fromStdString(recording.error().message)};
    Replay replay(*protocolOf(*recording), {.journal = recording->journal});
    std::ignore = replay.pushAll();
    replay.finish();
    const Json result = replay.result();
    QStringList lines = {QString::fromStdString(result["outcome"].string() + result["problems"].serialize())};
    for (const Json &turn : result["turns"].items()) {
        for (const Json &row : turn["rows"].items()) {
            if (turn["role"].is("assistant") && !row["kind"].is("step") && !row["kind"].is("checkpoint"))
                lines << QString::fromStdString(
                    row["kind"].string() + ' ' + row["text"].string() + row["name"].string()
                    + Json::parseOrAbsent(row["arguments"].string()).toText() + row["result"].string());
        }
    }
    return lines;
}

} // namespace

class LangGraphServerModesTest : public QObject
{
    Q_OBJECT

private slots:
    void anyMixOfModesShowsWhatTheServerSaved_data()
    {
        QTest::addColumn<QString>("server");
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("rows");
        QTest::newRow("JavaScript, calls")
            << langGraphUrl() << "tools" << "Weather in Copenhagen and Rome?" << 4;
        QTest::newRow("JavaScript, reasoning")
            << langGraphUrl() << "reasoning_anthropic" << "Think, then check Oslo" << 5;
        QTest::newRow("Python, a call") << pythonLangGraphUrl() << "chat" << "mail" << 2;
        QTest::newRow("Python, a subgraph") << pythonLangGraphUrl() << "nested" << "mail" << 2;
        QTest::newRow("Python, a pause") << pythonLangGraphUrl() << "hitl" << "mail" << 2;
    }

    void anyMixOfModesShowsWhatTheServerSaved()
    {
        QFETCH(QString, server);
        QFETCH(QString, graph);
        QFETCH(QString, message);
        const std::vector<Json> modes = {"values", "updates", "messages",    "messages-tuple",
                                         "debug",  "events",  "checkpoints", "tasks"};
        std::vector<Json> mixes = {Json::array(modes)};
        for (size_t one = 0; one < modes.size(); ++one) {
            mixes.push_back(Json::array({modes[one]}));
            mixes.push_back(Json::array({modes[one], modes[(one + 2) % modes.size()]}));
        }
        const Json said = Json::object({{"role", "user"}, {"content", message.toStdString()}});
        for (size_t number = 0; const Json &mix : mixes) {
            const std::string id = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
            fetch(server, {"threads"}, Json::object({{"thread_id", id}}));
            const QStringList streamed = conversationIn(
                fetch(server, {"threads", id, "runs", "stream"},
                      Json::object({{"assistant_id", graph.toStdString()},
                                    {"input", Json::object({{"messages", Json::array({said})}})},
                                    {"stream_mode", mix},
                                    {"stream_subgraphs", ++number % 3 == 0}})));
            const QStringList saved = conversationIn(fetch(server, {"threads", id, "state"}));
            QTEST(int(saved.size() - 1), "rows");
            QVERIFY2(streamed == saved, qPrintable(mix.serialize().c_str() + streamed.join('\n')));
            QCOMPARE(conversationIn(fetch(server, {"threads", id, "history"})), saved);
        }
    }
};

SIGHTGLASS_TEST(LangGraphServerModesTest)
#include "modes_test.moc"
