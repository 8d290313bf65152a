#include "core/clients/client.h"
#include "core/clients/secrets.h"
#include "core/journal/capture.h"
#include "core/links/credentials.h"
#include "core/protocols/detection.h"
#include "core/protocols/registry.h"
#include "core/workspace/connection_json.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace sightglass;
using namespace sightglass::test;

namespace {

} // namespace

class RegistryTest : public QObject
{
    Q_OBJECT

private slots:
    void generalCodeNamesOnlyTheVocabulary()
    {
        // A2UI is the vocabulary of surfaces, as AG-UI is that of events.
        QStringList names;
        for (const Protocol &protocol : protocols()) {
            if (protocol.variantOf.empty() && protocol.id != "ag-ui" && protocol.id != "a2ui")
                names << QString::fromUtf8(protocol.id);
        }
        const QRegularExpression word("((?<![A-Za-z])|(?=[A-Z]))(?i:" + names.join('|') + ")(?![a-z])");
        const QDir root(dataPath("../.."));
        QStringList naming;
        for (const char *folder : {"app", "core", "ui"}) {
            for (QDirIterator files(root.filePath(folder), QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                QFile file(files.next());
                QVERIFY(file.open(QIODevice::ReadOnly));
                if (QString::fromUtf8(file.readAll()).contains(word))
                    naming << root.relativeFilePath(file.fileName());
            }
        }
        QVERIFY(naming.contains("core/protocols/protocols.def"));
        QCOMPARE(naming.filter(QRegularExpression("^(?!core/(protocols|demo)/)")).join(' '), "");
    }

    void protocolsAgreeOnASettingThatTheyShare()
    {
        const QList<const Setting *> all = allSettings();
        for (const Protocol &protocol : protocols()) {
            for (const Setting *setting : protocol.settings) {
                QCOMPARE(std::ranges::count(all, setting->key, &Setting::key), 1);
                QVERIFY(!toJson(Connection{.tapPort = 1})[setting->key].exists());
            }
        }
    }

    void theTapIsNoProtocol()
    {
        const Connection tap{.protocol = tapProtocol, .tapPort = 1};
        QVERIFY(!protocolOf(tap));
        QVERIFY(!createClient(tap));
        QVERIFY(whyReadOnly(tap).contains("through a tap"));
        QCOMPARE(journalProtocolOf(tap), "tap");
    }

    void aVariantIsJournalledAsItsProtocol()
    {
        QCOMPARE(journalProtocolOf({.protocol = "langgraph-v3"}), "langgraph");
        QCOMPARE(journalProtocolOf({.protocol = "mngr-folder"}), "mngr");
        QCOMPARE(folderProtocolTitles(), "Agent Relay or mngr");
    }

    void readsTheSettingsThatAReleaseStored()
    {
        const QString settings =
            "user:'ada',configurable:{model:'small'},extraInput:{apiKey:'hunter-key-1'},"
            "tools:[{name:'login',description:'',parameters:{password:'string'}}],previewOnScreen:0";
        const Connection connection =
            connectionFromJson(json("{id:'c',listed:true,previewOtherwise:5000," + settings + "}"));
        QVERIFY(connection.settings == json("{" + settings + "}"));
        QVERIFY(connectionFromJson(toJson(connection)) == connection);
        QVERIFY(toJson(connection)["user"].is("ada"));
        // The stand-ins in stored journals derive from the place.
        const std::vector<Secret> secrets = secretsOf(connection);
        QCOMPARE(secrets.size(), 1U);
        QCOMPARE(secrets.front().place, "/input/apiKey");
    }

    void keepsASecretTextSettingOutOfTheStore()
    {
        const Connection connection{.settings = json("{apiKey:'hunter-key-1',user:'ada'}")};
        QVERIFY(withoutSecrets(connection).settings == json("{apiKey:'***',user:'ada'}"));
        QVERIFY(withSecretsFrom(withoutSecrets(connection), connection) == connection);
    }

    void weighsACapture_data()
    {
        QTest::addColumn<QString>("capture");
        QTest::addColumn<QString>("protocol");
        const QString adk = "{invocationId:'i',author:'a',id:'e',content:{parts:[]}}";
        const QString text = "{type:'TEXT_MESSAGE_CONTENT',messageId:'m',delta:'a'}";
        const auto sse = [](const QString &json, const QString &name = {}) -> QString {
            return (name.isEmpty() ? "" : "event: " + name + '\n')
                 + "data: " + QString::fromStdString(jsonText(json)) + "\n\n";
        };
        QTest::newRow("most frames outweigh the first") << sse(text) + sse(adk) + sse(adk) << "adk";
        QTest::newRow("the first breaks a tie") << sse(adk) + sse(text) << "adk";
        QTest::newRow("an opening outweighs what a graph passes on")
            << sse("{run_id:'r'}", "metadata") + sse(text, "custom").repeated(30) << "langgraph";
        QTest::newRow("an opening that is not first")
            << sse("{}", "values") + sse("{type:'RUN_STARTED'}") << "ag-ui";
        QTest::newRow("a header outweighs a frame")
            << "HTTP/1.1 200 OK\ncontent-type: application/vnd.ag-ui.event+proto\n\n" + sse(adk) << "ag-ui";
        QTest::newRow("an unclaimed stream") << sse("{a:1}") << "ag-ui";
        QTest::newRow("unclaimed JSON") << "[1]" << "refused";
    }
    void weighsACapture()
    {
        QFETCH(QString, capture);
        const Result<const Protocol *> detected =
            detectProtocol(**journalOfCapture(InputFile::holding(capture.toStdString())));
        QTEST(detected ? QString::fromUtf8((*detected)->id) : "refused", "protocol");
    }

    void weighsTheRequest()
    {
        const Entry::Request request{"POST", "/run_sse", {}, jsonText("{appName:'a',sessionId:'s'}")};
        QVERIFY(*detectProtocol(MemoryJournal({{.link = 1, .content = request}})) == protocolNamed("adk"));
    }
};

SIGHTGLASS_TEST(RegistryTest)
#include "registry_test.moc"
