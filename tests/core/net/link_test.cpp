#include "core/links/http_link.h"
#include "core/links/process_link.h"
#include "tests/core/net/link_log.h"
#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"

#include <QWebSocket>
#include <QWebSocketServer>

using namespace sightglass;
using namespace sightglass::test;
using namespace std::chrono_literals;
using How = Entry::End::How;
using Cause = Entry::End::Cause;

namespace {

const std::string key = "Zx81-key-0042-hunter2";
const std::string greeting = "your key is " + key + "\n";

/// The other end of one link. It greets whoever connects by repeating their key, and then only listens.
class Peer
{
public:
    explicit Peer(QString transport)
        : m_transport(std::move(transport))
    {
        m_sockets.listen(QHostAddress::LocalHost);
        QObject::connect(&m_sockets, &QWebSocketServer::newConnection, [this] {
            QWebSocket *socket = m_sockets.nextPendingConnection();
            socket->setParent(&m_sockets);
            m_heardOnSocket = "hello\n";
            QObject::connect(socket, &QWebSocket::textMessageReceived,
                             [this](const QString &text) { m_heardOnSocket += text; });
            socket->sendTextMessage(QString::fromStdString(greeting));
        });
    }

    Link *open(Links &links, std::chrono::milliseconds idleTimeout = 0ms)
    {
        HttpRequest request{.headers = {{"authorization", "Bearer " + key}}, .idleTimeout = idleTimeout};
        if (m_transport == u"http") {
            request.url = m_http.url();
            request.body = "hello\n";
            return links.openHttp(request);
        }
        if (m_transport == u"socket") {
            request.url = QUrl("http://127.0.0.1:" + QString::number(m_sockets.serverPort()));
            return links.openSocket(request);
        }
        if (m_transport == u"process") {
            return links.openProcess(
                {"sh",
                 {"-c", R"(echo hello >heard; echo "your key is $API_KEY"; cat >>heard)"},
                 m_folder.path(),
                 {{"API_KEY", QString::fromStdString(key)}},
                 idleTimeout});
        }
        links.secrets().add({"key", key});
        FileLink *file = links.openFile(m_folder.filePath("log"));
        file->report(Entry::Data{greeting.substr(0, 20)});
        file->report(Entry::Data{greeting.substr(20)});
        return file;
    }

    /// "hello" once a link has reached it, and then each message.
    QString heard() const
    {
        if (!m_http.requests().empty())
            return QString::fromStdString(m_http.requests().front().body.value_or(""));
        QFile file(m_folder.filePath("heard"));
        return file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : m_heardOnSocket;
    }

private:
    QString m_transport;
    QString m_heardOnSocket;
    QTemporaryDir m_folder;
    ScriptedServer m_http{{{greeting, Reply::Then::Hold}}};
    QWebSocketServer m_sockets{{}, QWebSocketServer::NonSecureMode};
};

/// Lets as much time pass as a later link of that kind needs to connect, be greeted and time out.
bool outwait(const QString &transport)
{
    Peer peer(transport);
    LinkLog log;
    peer.open(log.links, 300ms);
    return QTest::qWaitFor([&] { return log.hasEnded(); });
}

void addTransports(const QStringList &transports)
{
    QTest::addColumn<QString>("transport");
    for (const QString &transport : transports)
        QTest::newRow(qPrintable(transport)) << transport;
}

/// As the store does, until it has the entry.
void blockAtWhatIsToLeave(Links &links)
{
    QObject::connect(&links, &Links::entryMade, [&links](const Entry &entry) {
        if (std::holds_alternative<Entry::Request>(entry.content)
            || std::holds_alternative<Entry::Sent>(entry.content))
            links.setBlocked(true);
    });
}

} // namespace

class LinkTest : public QObject
{
    Q_OBJECT

private slots:
    void connectsOnlyOnceUnblocked_data() { addTransports({"http", "socket", "process"}); }
    void connectsOnlyOnceUnblocked()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        blockAtWhatIsToLeave(log.links);
        peer.open(log.links);
        QCOMPARE(log.all<Entry::Request>().size(), 1);
        // Unblocked and blocked again before the event loop runs.
        log.links.setBlocked(false);
        log.links.setBlocked(true);
        QVERIFY(outwait(transport));
        QCOMPARE(peer.heard(), "");
        log.links.setBlocked(false);
        QTRY_COMPARE(peer.heard(), "hello\n");
    }

    void neverConnectsIfClosedWhileBlocked_data() { addTransports({"http", "socket", "process"}); }
    void neverConnectsIfClosedWhileBlocked()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        log.links.setBlocked(true);
        Link *link = peer.open(log.links);
        log.links.setBlocked(false);
        link->close();
        QVERIFY(outwait(transport));
        QCOMPARE(peer.heard(), "");
    }

    void sendsOnlyOnceUnblocked_data() { addTransports({"socket", "process"}); }
    void sendsOnlyOnceUnblocked()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        Link *link = peer.open(log.links);
        QVERIFY(link->send("early\n"));
        QTRY_COMPARE(peer.heard(), "hello\nearly\n");

        blockAtWhatIsToLeave(log.links);
        QVERIFY(link->send("one\n") && link->send("two\n"));
        QCOMPARE(log.all<Entry::Sent>().size(), 3);
        QVERIFY(outwait(transport));
        QCOMPARE(peer.heard(), "hello\nearly\n");
        log.links.setBlocked(false);
        QTRY_COMPARE(peer.heard(), "hello\nearly\none\ntwo\n");

        QVERIFY(link->send("dropped\n"));
        log.links.setBlocked(false);
        link->close();
        QVERIFY(!link->send("too late\n"));
        QVERIFY(outwait(transport));
        QCOMPARE(peer.heard(), "hello\nearly\none\ntwo\n");
        QCOMPARE(log.all<Entry::Sent>().back().text, "dropped\n");
    }

    void sendsNothingWhereItOnlyReceives_data() { addTransports({"http", "file"}); }
    void sendsNothingWhereItOnlyReceives()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        QVERIFY(!peer.open(log.links)->send("one\n"));
        QVERIFY(log.all<Entry::Sent>().empty());
    }

    void holdsBackWhatArrivesWhileBlocked_data() { addTransports({"http", "socket", "process"}); }
    void holdsBackWhatArrivesWhileBlocked()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        peer.open(log.links);
        log.links.setBlocked(true);
        QVERIFY(outwait(transport));
        QCOMPARE(log.data(), "");
        log.links.setBlocked(false);
        QTRY_VERIFY(log.data().startsWith("your key is"));
    }

    void masksSecrets_data() { addTransports({"http", "socket", "process", "file"}); }
    void masksSecrets()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        peer.open(log.links);
        QTRY_VERIFY(log.data().endsWith("*\n"));
        QCOMPARE(log.data(), "your key is " + QString(qsizetype(key.size()), u'*') + '\n');
        QVERIFY(!log.text().contains("hunter2"));
    }

    void sendsASecretInPlaceOfItsStandIn_data() { addTransports({"socket", "process"}); }
    void sendsASecretInPlaceOfItsStandIn()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        const std::string standIn = randomStandIn();
        log.links.secrets().add(
            {.name = "password", .value = "correct-horse-42-battery", .standIn = standIn});
        Link *link = peer.open(log.links);
        link->send("correct-horse-42-battery\n");
        link->send(standIn + '\n');
        QTRY_COMPARE(peer.heard(), "hello\ncorrect-horse-42-battery\ncorrect-horse-42-battery\n");
        QCOMPARE(log.all<Entry::Sent>().front().text, standIn + '\n');
        QVERIFY(!log.text().contains("horse"));
    }

    void timesOutOnlyWhileThePeerShouldSpeak_data() { addTransports({"http", "socket", "process"}); }
    void timesOutOnlyWhileThePeerShouldSpeak()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        peer.open(log.links, 100ms);
        log.links.setAwaitingReply(true);
        QVERIFY(outwait(transport));
        log.links.setBlocked(true);
        log.links.setAwaitingReply(false);
        QVERIFY(outwait(transport));
        QVERIFY(!log.hasEnded());

        log.links.setBlocked(false);
        QTRY_VERIFY(log.hasEnded());
        QCOMPARE(log.all<Entry::End>().front().how, How::Lost);
        QCOMPARE(log.all<Entry::End>().front().cause, Cause::TimedOut);
    }

    void endsOnce_data() { addTransports({"http", "socket", "process", "file"}); }
    void endsOnce()
    {
        QFETCH(QString, transport);
        Peer peer(transport);
        LinkLog log;
        const QPointer<Link> link = peer.open(log.links);
        QTRY_VERIFY(!log.data().isEmpty());
        link->close();
        link->close();
        QTRY_VERIFY(!link);
        QCOMPARE(log.all<Entry::End>().size(), 1);
        QCOMPARE(log.entries.back().link, 1);
        QCOMPARE(std::get<Entry::End>(log.entries.back().content).how, How::Closed);
    }

    void saysThatItNeverConnected_data() { addTransports({"http", "socket", "process"}); }
    void saysThatItNeverConnected()
    {
        QFETCH(QString, transport);
        LinkLog log;
        const HttpRequest request{.url = ScriptedServer::closedUrl()};
        const Link *link = transport == u"http"   ? log.links.openHttp(request)
                         : transport == u"socket" ? log.links.openSocket(request)
                                                  : log.links.openProcess({"sightglass-no-such-program"});
        QVERIFY(link->isOpen());
        QTRY_VERIFY(log.hasEnded());
        QCOMPARE(log.all<Entry::End>().size(), 1);
        QCOMPARE(log.all<Entry::End>().front().cause, Cause::NeverConnected);
    }

    void keepsWhyItEndedInARecording_data()
    {
        QTest::addColumn<QString>("members");
        QTest::newRow("no cause") << R"("end":"lost","reason":"It broke.")";
        QTest::newRow("a cause") << R"("end":"lost","reason":"No.","cause":"neverConnected")";
        QTest::newRow("success") << R"("end":"complete","exitCode":0)";
        QTest::newRow("failure") << R"("end":"lost","reason":"No.","cause":"exited","exitCode":3)";
    }
    void keepsWhyItEndedInARecording()
    {
        QFETCH(QString, members);
        const std::string line = R"({"at":1,"link":1,)" + members.toStdString() + '}';
        QCOMPARE(toJson(*entryFromJson(Json::parseOrAbsent(line))).serialize(), line);
    }
};

SIGHTGLASS_TEST(LinkTest)
#include "link_test.moc"
