#include "core/clients/client.h"
#include "core/protocols/registry.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

using namespace sightglass;

namespace {

/// What `describe` makes of the value, or the error's message.
template <typename T, typename Describe>
QString outcomeOf(const Result<T> &result, Describe describe)
{
    return result ? describe(*result) : QString::fromStdString(result.error().message);
}

void addColumns()
{
    QTest::addColumn<QString>("typed");
    QTest::addColumn<QString>("start");
}

} // namespace

class ConnectionTest : public QObject
{
    Q_OBJECT

private slots:
    void readsAUrl_data()
    {
        addColumns();
        QTest::newRow("spaces around") << " https://a.test/x/chat/?b=1\n"
                                       << "chat https://a.test/x/chat/?b=1";
        QTest::newRow("no scheme") << "localhost:2024" << "localhost http://localhost:2024";
        QTest::newRow("a URL in the query") << "a.test/b?c=http://d" << "b http://a.test/b?c=http://d";
        QTest::newRow("empty") << " " << "Enter the agent's URL";
        QTest::newRow("a file") << "file:///notes.txt" << "An agent's URL must start with http";
        QTest::newRow("words") << "my agent" << "This is not a valid URL";
        QTest::newRow("no such port") << "localhost:99999" << "This is not a valid URL";
    }
    void readsAUrl()
    {
        QFETCH(QString, typed);
        QFETCH(QString, start);
        const auto describe = [](const QUrl &url) { return agentNameOf(url) + ' ' + url.toString(); };
        QCOMPARE(outcomeOf(parseAgentUrl(typed), describe).left(start.size()), start);
    }

    void readsAHeader_data()
    {
        addColumns();
        QTest::newRow("colons in the value") << " X-Key :  a:b " << "X-Key=a:b;";
        QTest::newRow("no colon") << "Bearer hunter2" << "A header needs a colon";
        QTest::newRow("no name") << ": hunter2" << "A header's name must be one word";
        QTest::newRow("two lines") << "A: hunter2\r\nB: 2" << "The value of";
        QTest::newRow("ours to set") << "Content-Length: 1" << "Sightglass sets the header";
    }
    void readsAHeader()
    {
        QFETCH(QString, typed);
        QFETCH(QString, start);
        const QString outcome =
            outcomeOf(parseHeader(typed), [](const Header &h) { return h.name + '=' + h.value + ';'; });
        QCOMPARE(outcome.left(start.size()), start);
        QVERIFY(!outcome.contains("hunter2"));
    }

    void readsTools_data()
    {
        addColumns();
        QTest::newRow("none") << " " << "0 tools";
        QTest::newRow("one alone") << R"({"name":"a"})" << "1 tools";
        QTest::newRow("a list") << R"([{"name":"a","parameters":{}},{"name":"b"}])" << "2 tools";
        QTest::newRow("not JSON") << "[{" << "The tools are not valid JSON";
        QTest::newRow("no name") << "[7]" << "Each tool must be a JSON object";
        QTest::newRow("no schema") << R"({"name":"a","parameters":[]})" << "The parameters of the tool";
        QTest::newRow("one name twice") << R"([{"name":"a"},{"name":"a"}])" << "Two tools are named";
    }
    void readsTools()
    {
        QFETCH(QString, typed);
        QFETCH(QString, start);
        const auto describe = [](const auto &tools) { return QString::number(tools.size()) + " tools"; };
        QCOMPARE(outcomeOf(toolsSetting.parse(typed, {}), describe).left(start.size()), start);
    }

    void readsAnAttachmentUpToItsLimit()
    {
        const QTemporaryDir folder;
        const auto describe = [](const Attachment &a) {
            return a.fileName + ' ' + a.mimeType + ' ' + a.bytes;
        };
        QFile file(folder.filePath("notes.txt"));
        QVERIFY(outcomeOf(readAttachment(file.fileName()), describe).endsWith("there is no such file."));
        QVERIFY(outcomeOf(readAttachment(folder.path()), describe).endsWith("it is not a regular file."));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write("hello");
        QCOMPARE(outcomeOf(readAttachment(file.fileName()), describe), "notes.txt text/plain hello");
        QVERIFY(file.resize(maxAttachmentBytes + 1));
        QVERIFY(outcomeOf(readAttachment(file.fileName()), describe).endsWith("it is larger than 20 MiB."));
    }

    void knowsItsProtocols()
    {
        QCOMPARE(protocolTitle("ag-ui"), "AG-UI");
        QVERIFY(createClient({}));
        QVERIFY(!createClient({.protocol = "smoke-signals"}));
    }
};

SIGHTGLASS_TEST(ConnectionTest)
#include "connection_test.moc"
