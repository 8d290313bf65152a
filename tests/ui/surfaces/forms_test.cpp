#include "tests/support/server/scripted_server.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces/envelopes.h"
#include "tests/support/window/window.h"
#include "ui/surfaces/component_view.h"
#include "ui/surfaces/surface_view.h"
#include "ui/transcript/transcript_view.h"
#include "ui/widgets/json_view.h"

#include <QBuffer>
#include <QCheckBox>
#include <QDirIterator>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSlider>
#include <QTabWidget>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString form = QStringLiteral(
    "{id:'root',component:'Column',children:['title','email','secret','level','hours','day','agree','send']},"
    "{id:'title',component:'Text',text:{path:'/title'}},"
    "{id:'email',component:'TextField',label:'Email',value:{path:'/f/email'},"
    "checks:[{condition:{call:'email',args:{value:{path:'/f/email'}}},message:'Not an address'}]},"
    "{id:'secret',component:'TextField',label:'Password',variant:'obscured',value:{path:'/f/password'}},"
    "{id:'level',component:'ChoicePicker',label:'Level',value:{path:'/f/level'},"
    "options:[{label:'Read',value:'ro'},{label:'Write',value:'rw'}]},"
    "{id:'hours',component:'Slider',label:'Hours',min:1,max:8,value:{path:'/f/hours'}},"
    "{id:'day',component:'DateTimeInput',label:'Day',enableDate:true,value:{path:'/f/day'}},"
    "{id:'agree',component:'CheckBox',label:'I "
    "agree',value:{path:'/f/agree'}},{id:'words',component:'Text',text:'Ask'},"
    "{id:'send',component:'Button',child:'words',checks:[{condition:{path:'/f/agree'},message:'Agree "
    "first'}],"
    "action:{event:{name:'ask',context:{form:{path:'/f'}}}}}");
const QString formData = QStringLiteral("{title:'Access',f:{email:'',level:['ro'],hours:2,agree:false}}");

std::string asActivity(const QString &envelopes)
{
    return jsonText("{type:'ACTIVITY_SNAPSHOT'," + activity(envelopes).section(' ', 1).chopped(1) + '}');
}

Reply runTagging(const QString &envelopes)
{
    const std::string text = "<a2ui-json>" + jsonText('[' + envelopes + ']') + "</a2ui-json>";
    return runOf(
        {Json::object({{"type", "TEXT_MESSAGE_CHUNK"}, {"messageId", "form"}, {"delta", text}}).serialize()});
}

void begin(Window &window, const ScriptedServer &server)
{
    window.connectTo({.name = "agent", .url = server.url()});
    window.enter("Hello");
    QTRY_VERIFY(window.find<SurfaceView>());
}

void fillIn(Window &window)
{
    QTRY_VERIFY(window.find<QLineEdit>("Email"));
    window.find<QLineEdit>("Email")->setFocus();
    window.type("ada@example.org\thunter\"2\t");
    window.press(Qt::Key_Down);
    window.press(Qt::Key_Tab);
    window.press(Qt::Key_Right);
    window.type("\t2027-01-05\t \t");
}

QByteArray everythingIn(const QString &folder)
{
    QByteArray bytes;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        if (QFile file(files.next()); file.open(QIODevice::ReadOnly))
            bytes += file.readAll();
    }
    return bytes;
}

} // namespace

class FormsTest : public QObject
{
    Q_OBJECT

private slots:
    void sendsAFormByTheRouteItCameOn_data()
    {
        QTest::addColumn<bool>("isActivity");
        QTest::newRow("an activity") << true;
        QTest::newRow("a message") << false;
    }
    void sendsAFormByTheRouteItCameOn()
    {
        QFETCH(bool, isActivity);
        const QString envelopes = surfaceOf(form, formData);
        ScriptedServer server({isActivity ? runOf({asActivity(envelopes)}) : runTagging(envelopes),
                               refusal(503, "{}"), runSaying("Granted"), runSaying("Again")});
        const auto actionIn = [&](size_t request) {
            const Json input = server.input(request);
            const Json &messages = input["messages"];
            return isActivity
                     ? input["forwardedProps"]["a2uiAction"]["userAction"]
                     : Json::parseOrAbsent(messages.at(messages.size() - 1)["content"].string())["action"];
        };
        Window window;
        begin(window, server);
        window.waitUntilIdle();
        QVERIFY(!window.button("Ask")->isEnabled());
        fillIn(window);
        window.press(Qt::Key_Space);
        window.waitUntilIdle();

        const Json action = actionIn(1);
        QCOMPARE(action["name"].string(), "ask");
        QCOMPARE(action["surfaceId"].string(), "s");
        QCOMPARE(action["sourceComponentId"].string(), "send");
        QVERIFY(QDateTime::fromString(action["timestamp"].string().c_str(), Qt::ISODate).isValid());
        QCOMPARE(action["context"]["form"].serialize(),
                 jsonText("{email:'ada@example.org',level:['rw'],hours:3,agree:true,day:'2027-01-05',"
                          "password:'hunter`2'}"));
        QCOMPARE(server.input(1)["messages"].size(), isActivity ? 1 : 3);

        window.clickInTranscript("Retry");
        window.waitUntilIdle();
        QCOMPARE(actionIn(2).serialize(), action.serialize());
        QCOMPARE(window.transcript().split('\n').count("Ask"), 1);
        QVERIFY(window.transcript().endsWith("Granted") && !window.transcript().contains("surfaceId"));

        window.find<QPlainTextEdit>("Message")->setFocus();
        window.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        window.waitUntilIdle();
        QCOMPARE(actionIn(3).serialize(), action.serialize());
        QVERIFY(window.transcript().endsWith("Ask\nAgain"));
    }

    void sendsWhatWasEnteredInInputsBoundByOtherNames()
    {
        const QString loose =
            "{id:'root',component:'Column',children:['name','news','send']},{id:'words',component:'Text',"
            "text:'Go'},"
            "{id:'name',component:'TextField',label:'Name',text:{path:'/f/name'}},"
            "{id:'news',component:'CheckBox',label:'News',checked:{path:'/f/news'}},"
            "{id:'send',component:'Button',child:'words',action:{event:{name:'go',context:{f:{path:'/f'}}}}}";
        const ScriptedServer server(
            {runOf({asActivity(surfaceOf(loose, "{f:{name:'Ada',news:true}}"))}), runSaying("Thanks")});
        Window window;
        begin(window, server);
        window.waitUntilIdle();
        QTRY_VERIFY(window.find<QLineEdit>("Name"));
        window.find<QLineEdit>("Name")->setFocus();
        window.press(Qt::Key_End);
        window.type("m\t ");
        window.click("Go");
        window.waitUntilIdle();
        QCOMPARE(server.input(1)["forwardedProps"]["a2uiAction"]["userAction"]["context"].serialize(),
                 jsonText("{f:{name:'Adam',news:false}}"));
    }

    void keepsWhatWasTypedButNoPassword()
    {
        const QTemporaryDir folder;
        const QString recording = folder.filePath("saved.sightglass");
        const std::string echo = jsonText("{type:'CUSTOM',name:'heard',value:{password:'hunter`2'}}");
        ScriptedServer server({runTagging(surfaceOf(form, formData)), runOf({echo})});
        {
            Window window(folder.path());
            begin(window, server);
            window.waitUntilIdle();
            fillIn(window);
            window.click("Ask");
            window.waitUntilIdle();
            QVERIFY(server.requests().at(1).body->find("hunter") != std::string::npos);
            window.workspace().threads().front()->saveRecording(recording);
            QTRY_VERIFY(QFile::exists(recording));
        }
        const QByteArray stored = everythingIn(folder.path());
        QVERIFY(stored.contains(R"("edit":{"surfaceId":"s","path":"/f/email","value":"ada@example.org")"));
        QVERIFY(stored.contains(R"(\"password\":\"***-)"));
        QVERIFY(!stored.contains("hunter"));

        Window window(folder.path());
        QTRY_VERIFY(window.find<QLineEdit>("Email"));
        window.waitUntilIdle();
        QCOMPARE(window.find<QLineEdit>("Email")->text(), "ada@example.org");
        QCOMPARE(window.find<QLineEdit>("Password")->text(), "");
        QCOMPARE(window.find<QLineEdit>("Day")->text(), "2027-01-05");
        QVERIFY(window.find<QCheckBox>("I agree")->isChecked());

        // A server that keeps the thread still has the password, which this window has never seen.
        server.add(
            runOf({Json::object({{"type", "MESSAGES_SNAPSHOT"}, {"messages", server.input(1)["messages"]}})
                       .serialize()}));
        window.enter("Once more");
        window.waitUntilIdle();
        QVERIFY(QFile::remove(recording));
        window.workspace().threads().front()->saveRecording(recording);
        QTRY_VERIFY(QFile::exists(recording));
        QVERIFY(everythingIn(folder.path()).contains("MESSAGES_SNAPSHOT"));
        QVERIFY(!everythingIn(folder.path()).contains("hunter"));
        QVERIFY(window.shows("No problems"));
    }

    void fillsInAroundTheTypist()
    {
        const ScriptedServer server({unfinishedRun("Here", Reply::Then::Hold)});
        Window window;
        window.connectTo({.name = "agent", .url = server.url()});
        window.enter("Hello");
        QTRY_VERIFY(server.held());
        server.held()->write(sse({asActivity(surfaceOf(form))}));
        QTRY_VERIFY(window.find<QLineEdit>("Email"));
        const QPointer email = window.find<QLineEdit>("Email");
        const QPointer title = window.widget().findChild<ComponentView *>("title");
        QVERIFY(title->isSkeleton());
        QVERIFY(!window.shows("Not an address"));

        email->setFocus();
        window.type("aa");
        window.press(Qt::Key_Left);
        QVERIFY(window.shows("Not an address"));
        server.held()->write(sse({asActivity(surfaceOf(form, formData))}));
        QTRY_VERIFY(window.shows("Access"));
        QVERIFY(title && !title->isSkeleton());
        window.type("d");
        QCOMPARE(email->text(), "ada");

        server.held()->write(sse({asActivity(surfaceOf(form, "{f:{email:''}}")),
                                  Json::object({{"type", "TEXT_MESSAGE_CHUNK"},
                                                {"messageId", "long"},
                                                {"delta", QString("Line\n\n").repeated(200).toStdString()}})
                                      .serialize()}));
        QTRY_VERIFY(email->visibleRegion().isEmpty());
        QVERIFY(!title->isSkeleton());
        window.type("-");
        window.find<TranscriptView>()->verticalScrollBar()->setValue(0);
        QTRY_VERIFY(!email->visibleRegion().isEmpty());
        QCOMPARE(email->text(), "ad-a");
        QVERIFY(email->hasFocus());
    }

    void buildsOnlyWhatIsInSightAndRemembersTheRest()
    {
        std::vector<std::string> events(30);
        for (int number = 0; std::string &event : events)
            event = asActivity(surfaceOf(form, formData).replace("'s'", QString("'s%1'").arg(number++)));
        const ScriptedServer server({runOf(events)});
        Window window;
        begin(window, server);
        window.waitUntilIdle();
        auto *transcript = window.find<TranscriptView>();
        const auto scrollTo = [&](int y) {
            transcript->verticalScrollBar()->setValue(y);
            transcript->grab();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        };
        const auto topPassword = [&] {
            auto *top = transcript->viewport()->childAt(transcript->width() / 2, 200);
            while (!qobject_cast<SurfaceView *>(top))
                top = top->parentWidget();
            return top->findChild<ComponentView *>("secret")->findChild<QLineEdit *>();
        };
        scrollTo(0);
        const QPointer first = topPassword();
        QTest::keyClicks(first, "abc");
        for (int page = 1; page < 20; ++page)
            scrollTo(page * 500);
        QVERIFY(!first);
        QVERIFY(transcript->findChildren<SurfaceView *>().size() < 10);
        scrollTo(0);
        QCOMPARE(topPassword()->text(), "abc");
    }

    void fetchesAnImageOnlyWhenAsked_data()
    {
        QTest::addColumn<bool>("isAllowed");
        QTest::newRow("by a click") << false;
        QTest::newRow("by the connection") << true;
    }
    void fetchesAnImageOnlyWhenAsked()
    {
        QFETCH(bool, isAllowed);
        QImage red(8, 8, QImage::Format_RGB32);
        red.fill(Qt::red);
        QBuffer png;
        red.save(&png, "PNG");
        const QTemporaryDir folder;
        red.save(folder.filePath("local.png"));
        const ScriptedServer pictures(
            {{png.data().toStdString(), Reply::Then::End, 200, {{"content-type", "image/png"}}}});
        const ScriptedServer server({runOf({asActivity(
            surfaceOf("{id:'root',component:'Row',children:['far','near']},{id:'far',component:'Image',url:'"
                      + pictures.url("/a.png").toString() + "'},{id:'near',component:'Image',url:'file://"
                      + folder.filePath("local.png") + "'}"))})});
        Window window;
        window.connectTo(
            {.name = "agent", .url = server.url(), .headers = {{"X-Key", "k"}}, .loadsImages = isAllowed});
        window.enter("Hello");
        window.waitUntilIdle();
        QTRY_VERIFY(window.find<SurfaceView>());
        const auto isRed = [&](const char *id) {
            const QImage shown = window.widget().findChild<ComponentView *>(id)->grab().toImage();
            return shown.pixelColor(shown.rect().center()) == Qt::red;
        };
        if (!isAllowed) {
            QVERIFY(pictures.requests().empty());
            QTest::mouseClick(window.find<QAbstractButton>("Load image from 127.0.0.1"), Qt::LeftButton);
        }
        QTRY_VERIFY(isRed("far"));
        QVERIFY(!isRed("near"));
        QCOMPARE(pictures.requests().size(), 1);
        QVERIFY(headerValue(pictures.requests().front().headers, "x-key").empty());
    }

    void filesTheDemosFormAndDebugsIt()
    {
        Window window;
        window.workspace().newThread(*window.workspace().startDemo());
        window.enter("form");
        window.waitUntilIdle();
        QTRY_VERIFY(window.find<QLineEdit>("Owner's email"));
        QVERIFY(window.shows("1,240 ms") && window.shows("Draft"));
        window.find<QLineEdit>("Owner's email")->setFocus();
        window.type("a@b.example");
        window.click("File the follow-up");
        window.waitUntilIdle();
        QTRY_VERIFY(window.shows("Filed"));
        QVERIFY(window.transcript().contains("a@b.example"));

        window.press(Qt::Key_3, Qt::ControlModifier);
        QTRY_VERIFY(window.find<QTabWidget>());
        QTabWidget *tabs = window.find<QTabWidget>();
        constexpr int surfaceTab = 4;
        QTRY_VERIFY(tabs->isTabVisible(surfaceTab));
        tabs->setCurrentIndex(surfaceTab);
        QTRY_VERIFY(window.shows("A2UI v0.9 · 20 components"));
        const auto *shown = window.find<JsonView>("Surface at the cursor");
        QTRY_COMPARE(shown->lines().value()["data"]["status"].string(), "Filed");
        QCOMPARE(shown->lines().value()["components"]["send"]["component"].string(), "Button");
        window.press(Qt::Key_Home);
        QTRY_VERIFY(window.shows("There is no surface at this point."));
    }
};

SIGHTGLASS_TEST(FormsTest)
#include "forms_test.moc"
