#include "core/events/observed_events.h"
#include "tests/support/story/story.h"
#include "tests/support/suite.h"

using namespace sightglass;
using namespace sightglass::extension;
using namespace sightglass::test;

namespace {

template <typename T>
void addRow(const char *name, const T &value, const QString &written)
{
    const Event event = eventOf(value);
    QTest::newRow(name) << event.json << valueOf(read<T>(event).value()) << written;
}

Event custom(const QString &members)
{
    return {EventType::Custom, json("{type:'CUSTOM'," + members + '}')};
}

} // namespace

class ExtensionTest : public QObject
{
    Q_OBJECT

private slots:
    void writesAndReadsBack_data()
    {
        QTest::addColumn<Json>("event");
        QTest::addColumn<Json>("readBack");
        QTest::addColumn<QString>("written");
        addRow("no members", StartOver{}, "name:'sightglass.startOver',value:{}");
        addRow("an empty text that matters", Rewrite{"m", ""},
               "name:'sightglass.rewrite',value:{messageId:'m',text:''}");
        addRow("one that does not", Checkpoint{"c", "", -1},
               "name:'sightglass.checkpoint',value:{id:'c',step:-1}");
        addRow("optionals", Preview{.isAhead = false}, "name:'sightglass.preview',value:{isAhead:false}");
        addRow("numbers", TerminalOutput{"Ada", 24, 80, "$"},
               "name:'sightglass.terminal',value:{agent:'Ada',rows:24,columns:80,text:'$'}");
        addRow("a flag", Call{"c", true}, "name:'sightglass.call',value:{toolCallId:'c',failed:true}");
        addRow("a word", extension::Delivery{.messageId = "m", .state = DeliveryState::HandedOver},
               "name:'sightglass.delivery',value:{messageId:'m',state:'handed-over'}");
        addRow("a word that is left out", Task{"t", "Plan"},
               "name:'sightglass.task',value:{id:'t',title:'Plan'}");
    }
    void writesAndReadsBack()
    {
        QFETCH(Json, event);
        QFETCH(Json, readBack);
        QFETCH(QString, written);
        QCOMPARE(event.serialize(), custom(written).json.serialize());
        QCOMPARE(readBack.serialize(), event["value"].serialize());
    }

    void takesWhatIsMalformedForAbsent()
    {
        const auto media = read<Media>(
            custom("name:'sightglass.media',value:{mimeType:7,name:'a.png',base64:null,role:'robot'}"));
        QCOMPARE(valueOf(media.value()).serialize(), jsonText("{mimeType:'',name:'a.png'}"));
        QCOMPARE(read<Notice>(custom("name:'sightglass.notice',value:[]")).value().text, "");
    }

    void readsOnlyItsOwnEvent()
    {
        QVERIFY(!read<Notice>(eventOf(Preview{"Hi"})));
        QVERIFY(!read<Notice>(Event::make(EventType::SubagentStarted, {{"name", "sightglass.notice"}})));
    }
};

SIGHTGLASS_TEST(ExtensionTest)
#include "extension_test.moc"
