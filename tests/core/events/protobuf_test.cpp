#include "core/events/protobuf.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

#include <set>

using namespace sightglass;
using namespace sightglass::test;

namespace {

std::vector<Entry> capture(const QString &name)
{
    return entriesOf(readRecordingFile(dataPath("ag-ui/" + name).toStdString()));
}

} // namespace

class ProtobufTest : public QObject
{
    Q_OBJECT

private slots:
    /// The reference encoder wrote both files, from one list of events of every type.
    void givesTheEventsThatSseGives()
    {
        const Played sse(capture("all-events.sse"), true);
        const Played protobuf(capture("all-events.pb"), true);
        QCOMPARE(protobuf.problems(), sse.problems());
        QCOMPARE(protobuf.outcome(), "success");
        QCOMPARE(protobuf.events().size(), sse.events().size());
        std::set<std::string> types;
        for (size_t index = 0; index < sse.events().size(); ++index) {
            const Json &event = protobuf.events()[index];
            QVERIFY2(event == sse.events()[index], event.serialize().c_str());
            types.insert(event["type"].string());
        }
        // The three kinds of chunk have been expanded.
        QCOMPARE(types.size(), 28U);
    }

    void takesAFileThatEndsInAFrameAsCutShort()
    {
        std::vector<Entry> entries = capture("all-events.pb");
        std::get<Entry::Data>(entries.at(2).content).bytes.pop_back();
        QCOMPARE(Played(entries).outcome(), "truncated");
    }

    void judgesAFrame_data()
    {
        QTest::addColumn<QString>("hex");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("an empty base event is type 0") << "0a05 0a00 12016d" << "TEXT_MESSAGE_START";
        QTest::newRow("an unknown arm") << "9a0600" << "protobuf field 99";
        QTest::newRow("empty") << "" << "it is empty";
        QTest::newRow("garbage") << "ffff" << "it is not protobuf";
        QTest::newRow("no base event") << "0a00" << "it has no base event";
        QTest::newRow("two types") << "0a04 0a020801" << "its base event has another type than its envelope";
        QTest::newRow("two arms") << "0a020a00 1200" << "it holds two alternatives at once";
    }
    void judgesAFrame()
    {
        QFETCH(QString, hex);
        const Result<Json> event = decodeProtobufEvent(QByteArray::fromHex(hex.toLatin1()).toStdString());
        QTEST(QString::fromStdString(event ? (*event)["type"].string() : event.error().message), "verdict");
    }
};

SIGHTGLASS_TEST(ProtobufTest)
#include "protobuf_test.moc"
