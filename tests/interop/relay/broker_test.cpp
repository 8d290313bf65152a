#include "core/clients/routes.h"
#include "core/clients/server_discovery.h"
#include "core/reducers/terminal_screen.h"
#include "core/workspace/workspace.h"
#include "tests/support/peers/peers.h"
#include "tests/support/program/cli.h"
#include "tests/support/stand_ins/stand_ins.h"
#include "tests/support/suite.h"

#include <QProcess>

using namespace sightglass;
using namespace sightglass::test;

namespace {

constexpr int patience = 60'000;

/// The real broker. Each start is on another port, with another key.
class Broker
{
public:
    Broker() = default;
    Broker(const Broker &) = delete;
    Broker &operator=(const Broker &) = delete;
    ~Broker() { stop(); }

    QString folder() const { return m_state.path(); }
    const Connection &byUrl() const { return m_connection; }

    bool start()
    {
        const QString key = "br_test_key_" + QString::number(++m_starts);
        m_connection = {.url = ScriptedSource().url(), .protocol = "relay", .headers = {{"X-API-Key", key}}};
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("RELAY_PEER_KEY", key);
        m_process.setProcessEnvironment(environment);
        // The broker does not exit while it is reading from an open pipe.
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.start(relayPeerScript(), {QString::number(m_connection.url.port()), folder()});
        return QTest::qWaitFor([this] { return ask({"api", "spawned"}); }, patience);
    }

    bool spawn(const char *name)
    {
        return ask({"api", "spawn"}, Json::object({{"name", name},
                                                   {"cli", "toy-agent"},
                                                   {"args", Json::array({name})},
                                                   {"idle_threshold_secs", 2}}));
    }

    void stop()
    {
        if (m_process.state() == QProcess::NotRunning)
            return;
        ask({"api", "shutdown"}, Json::object());
        m_process.waitForFinished();
    }

private:
    bool ask(const std::vector<std::string> &path, const Json &body = {})
    {
        QEventLoop loop;
        ServerQuery{m_connection, &loop}.ask(
            requestFor(m_connection.url, path, body),
            [&loop](const Reply &reply) { loop.exit(reply.isOk() ? 0 : 1); });
        return loop.exec() == 0;
    }

    QTemporaryDir m_state;
    Connection m_connection;
    QProcess m_process;
    int m_starts = 0;
};

bool terminalShows(const ThreadSession *thread, const std::string &text)
{
    const auto holdsIt = [&](const TerminalLine &line) {
        return std::ranges::any_of(line, [&](const TerminalSpan &span) { return span.text.ends_with(text); });
    };
    return std::ranges::any_of(thread->summary().agents, [&](const KnownAgent &agent) {
        return agent.screen && std::ranges::any_of(agent.screen->lines, holdsIt);
    });
}

} // namespace

class BrokerTest : public QObject
{
    Q_OBJECT

private slots:
    void followsAProjectThroughARestart()
    {
        Broker broker;
        QVERIFY(broker.start() && broker.spawn("Ada"));
        Workspace workspace;
        ThreadSession *thread =
            workspace.newThread({.url = QUrl::fromLocalFile(broker.folder()), .protocol = "relay"});
        const QSignalSpy flips(thread, &ThreadSession::agentActivityChanged);
        QTRY_VERIFY_WITH_TIMEOUT(terminalShows(thread, "Ada ready"), patience);

        QVERIFY(thread->send({"work 1"}));
        QTRY_COMPARE_WITH_TIMEOUT(flips.size(), 2, patience);
        QCOMPARE(flips[0].first(4), QVariantList({"Ada", true, 1, "delivery_queued"}));
        QCOMPARE(flips[1].first(4), QVariantList({"Ada", false, 0, "agent_idle"}));
        QTRY_COMPARE_WITH_TIMEOUT(describe(thread->rows()),
                                  "note: Ada has started. | you to Ada: work 1 (delivered)", patience);
        QVERIFY(terminalShows(thread, "café ✓"));

        QVERIFY(thread->send({.text = "Hi", .recipient = "Nobody"}));
        QTRY_COMPARE(thread->status(), ThreadStatus::Failed);

        broker.stop();
        QTRY_COMPARE(thread->status(), ThreadStatus::Disconnected);
        QVERIFY(broker.start() && broker.spawn("Bo"));
        QTRY_VERIFY_WITH_TIMEOUT(terminalShows(thread, "Bo ready"), patience);
        const std::string rows = describe(thread->rows());
        QVERIFY2(rows.find("The broker has restarted.") < rows.find("Bo has started.")
                     && rows.ends_with("Bo has started."),
                 rows.c_str());
        QVERIFY(thread->summary().problems.empty());
    }

    void isFoundByItsUrlAndWantsItsKey()
    {
        Broker broker;
        QVERIFY(broker.start() && broker.spawn("Ada"));
        const QStringList run{"run",     broker.byUrl().url.toString(), "--message", "Hello", "--json",
                              "--header"};
        const CliResult refused = runCli(run + QStringList("X-API-Key: br_wrong"));
        QCOMPARE(refused.json()["outcome"].string(), "refused");
        QVERIFY2(refused.errors.contains("Missing or invalid API key"), qPrintable(refused.errors));

        const QString recording = broker.folder() + "/run.sightglass";
        const CliResult done = runCli(
            run + QStringList({"X-API-Key: " + broker.byUrl().headers[0].value, "--record", recording}));
        QCOMPARE(done.json()["outcome"].string(), "success");
        QCOMPARE(done.json()["activity"].size(), size_t{2});
        QCOMPARE(objectionOfReferenceClient(recording), "");
    }
};

SIGHTGLASS_TEST(BrokerTest)
#include "broker_test.moc"
