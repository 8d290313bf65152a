#include "tests/support/suite.h"
#include "tests/support/surfaces/envelopes.h"
#include "ui/surfaces/image_store.h"
#include "ui/surfaces/surface_view.h"

#include <QDesktopServices>
#include <QDialog>
#include <QLineEdit>
#include <QSlider>
#include <QTabBar>

using namespace sightglass;
using namespace sightglass::test;

namespace {

const QString words =
    QStringLiteral(",{id:'t',component:'Text',text:'Words'},{id:'u',component:'Text',text:'Others'}");

/// One surface on screen, outside any transcript.
struct Stage {
    Stage()
    {
        QObject::connect(&view, &SurfaceView::rearranged, &view, [this] { view.placeAt({}, 600); });
        QObject::connect(&view, &SurfaceView::edited, &view,
                         [this](const std::string &, const Json &value) { entered = value; });
    }

    void present(const QString &list, const QString &data = "{}", Progress progress = Progress::Done)
    {
        Played played(run(activity(surfaceOf(list, data))));
        Row row = played.replay().takeChanges().insertions.at(0).rows.at(0);
        row.progress = progress;
        view.present(row);
        view.placeAt({}, 600);
        view.show();
    }

    ComponentView &component(const char *id) const { return *view.findChild<ComponentView *>(id); }
    QWidget *named(const QString &name) const
    {
        const QList<QWidget *> all = view.findChildren<QWidget *>();
        const auto found = std::ranges::find_if(
            all, [&](const QWidget *each) { return each->isVisible() && each->accessibleName() == name; });
        return found == all.end() ? nullptr : *found;
    }

    SurfaceState state;
    ImageStore images;
    SurfaceView view{state, images};
    Json entered;
};

} // namespace

class ComponentsTest : public QObject
{
    Q_OBJECT

public slots:
    void open(const QUrl &url) { m_opened << url.toString(); }

private slots:
    void namesEachComponent_data()
    {
        QTest::addColumn<QString>("properties");
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("takesFocus");
        const auto row = [](const char *type, const QString &properties, const char *name, bool takesFocus) {
            QTest::newRow(type) << QString("component:'%1',").arg(type) + properties << name << takesFocus;
        };
        row("Text", "text:'**A** <b>b</b>'", "A <b>b</b>", false);
        row("Image", "url:'https://a.invalid/b.png'", "Load image from a.invalid", true);
        row("Icon", "name:'shoppingCart'", "shopping cart", false);
        row("Video", "url:'https://a.invalid/b'", "Video. Play from a.invalid, outside Sightglass", true);
        row("AudioPlayer", "url:'https://a.invalid/b',description:'Song'",
            "Song. Play from a.invalid, outside Sightglass", true);
        row("Row", "children:['t'],accessibility:{label:'Group'}", "Group", false);
        row("Column", "children:['t','u']", "Others", false);
        row("List", "children:['t'],direction:'horizontal'", "Words", false);
        row("Card", "child:'t'", "Words", false);
        row("Tabs", "tabs:[{title:'One',child:'t'}]", "Tabs", true);
        row("Modal", "trigger:'t',content:'u'", "Words", true);
        row("Button", "child:'t',accessibility:{label:'Go'}", "Go", true);
        row("TextField", "label:'Note',variant:'longText'", "Note", true);
        row("CheckBox", "label:'A & B',value:true", "A & B", true);
        row("ChoicePicker", "options:[{label:'One',value:'1'}],displayStyle:'chips',value:[]", "One", true);
        row("Slider", "label:'Loud',max:1,value:0.5", "Loud", true);
        row("DateTimeInput", "enableTime:true,value:'09:30'", "Time", true);
        row("Chart", "child:'t'", "Unknown component: Chart", false);
    }
    void namesEachComponent()
    {
        QFETCH(QString, properties);
        QFETCH(QString, name);
        QFETCH(bool, takesFocus);
        Stage stage;
        stage.present("{id:'root'," + properties + '}' + words);
        const QWidget *widget = stage.named(name);
        QVERIFY(widget && !widget->size().isEmpty());
        QCOMPARE(bool(widget->focusPolicy() & Qt::TabFocus), takesFocus);
    }

    void entersWhatTheCatalogSays_data()
    {
        QTest::addColumn<QString>("properties");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("value");
        QTest::newRow("a number is text")
            << "component:'TextField',variant:'number',label:'It'" << "1x.5" << "'1.5'";
        QTest::newRow("a time keeps its zone")
            << "component:'DateTimeInput',enableDate:true,enableTime:true,label:'It'" << "2027-01-05 9:30"
            << "'2027-01-05T09:30:00Z'";
        QTest::newRow("a date too early is still what is shown")
            << "component:'DateTimeInput',enableDate:true,min:'2027-02-01',label:'It'" << "2027-01-05"
            << "'2027-01-05'";
        QTest::newRow("so is half a date")
            << "component:'DateTimeInput',label:'It'" << "2027-01" << "'2027-01'";
        QTest::newRow("a zone that is typed counts") << "component:'DateTimeInput',enableTime:true,label:'It'"
                                                     << "9:30:15+02:00" << "'09:30:15+02:00'";
        QTest::newRow("a choice is a list")
            << "component:'ChoicePicker',variant:'multipleSelection',options:[{label:'It',value:'i'}]" << " "
            << "['i']";
    }
    void entersWhatTheCatalogSays()
    {
        QFETCH(QString, properties);
        QFETCH(QString, keys);
        QFETCH(QString, value);
        Stage stage;
        stage.present("{id:'root',value:{path:'/v'}," + properties + '}', "{v:'2020-01-01T00:00:00Z'}");
        QTest::keySequence(stage.named("It"), QKeySequence::SelectAll);
        QTest::keyClicks(stage.named("It"), keys);
        QCOMPARE(stage.entered.serialize(), jsonText(value));
    }

    void slidesByFractionsAndShowsItElsewhere()
    {
        Stage stage;
        stage.present(
            "{id:'root',component:'Column',children:['s','t']},{id:'t',component:'Text',text:{path:'/v'}},"
            "{id:'s',component:'Slider',label:'It',max:1,value:{path:'/v'}}",
            "{v:0.56}");
        QTest::keyClick(stage.named("It"), Qt::Key_Right);
        QCOMPARE(stage.entered.serialize(), "0.57");
        QVERIFY(stage.named("0.57"));
    }

    void slidesToNoMoreDigitsThanItShows()
    {
        Stage stage;
        stage.present("{id:'root',component:'Slider',label:'It',max:0.001,steps:3,value:{path:'/v'}}");
        QTest::keyClick(stage.named("It"), Qt::Key_Right);
        QCOMPARE(stage.entered.toDouble(), 0.000333);
        QCOMPARE(stage.named("It")->accessibleDescription(), "0.000333");
    }

    void showsAValueThatIsNoDate()
    {
        Stage stage;
        stage.present("{id:'root',component:'DateTimeInput',label:'It',value:{path:'/v'}}", "{v:'Tuesday'}");
        QCOMPARE(qobject_cast<QLineEdit *>(stage.named("It"))->text(), "Tuesday");
    }

    void keepsWhatIsChosenInSightOfAFilter()
    {
        Stage stage;
        stage.present("{id:'root',component:'ChoicePicker',label:'It',filterable:true,value:{path:'/v'},"
                      "options:['Ash','Birch','Cedar']}",
                      "{v:['Ash']}");
        QTest::keyClicks(stage.named("Filter the options of It"), "bi");
        QVERIFY(stage.named("Ash") && stage.named("Birch") && !stage.named("Cedar"));
    }

    void keepsItsWidgetsAndItsTabThroughAnUpdate()
    {
        const QString tabs =
            "{id:'root',component:'Tabs',tabs:[{title:{path:'/a'},child:'t'},{title:'Two',child:'u'}]}"
            + words;
        Stage stage;
        stage.present(tabs, "{a:'One'}");
        QVERIFY(stage.named("Words") && !stage.named("Others"));
        QTest::keyClick(stage.named("Tabs"), Qt::Key_Right);
        const QList<QWidget *> before = stage.view.findChildren<QWidget *>();
        stage.present(tabs, "{a:'Uno'}");
        QCOMPARE(stage.view.findChildren<QWidget *>(), before);
        QCOMPARE(stage.view.findChild<QTabBar *>()->tabText(0), "Uno");
        QVERIFY(!stage.named("Words") && stage.named("Others"));
    }

    void swapsASkeletonWithoutMovingAnything()
    {
        const QString list = "{id:'root',component:'Column',children:['late','t','never']},{id:'late',"
                             "component:'Text',text:{path:'/a'}}"
                           + words;
        Stage stage;
        stage.present(list, "{}", Progress::Active);
        QVERIFY(stage.component("late").isSkeleton() && stage.component("never").isSkeleton());
        const QRect place = stage.component("t").geometry();
        stage.present(list, "{a:'Here'}", Progress::Active);
        QVERIFY(stage.named("Here"));
        QCOMPARE(stage.component("t").geometry(), place);
        stage.present(list, "{a:'Here'}");
        QVERIFY(!stage.component("never").isVisible());
    }

    void linesWeightedColumnsUp()
    {
        Stage stage;
        stage.present("{id:'root',component:'List',children:{componentId:'r',path:'/"
                      "l'}},{id:'r',component:'Row',children:['a','d','b']},"
                      "{id:'a',component:'Text',text:{path:''},weight:2},{id:'d',component:'Divider',axis:'"
                      "vertical'},{id:'b',component:'Text',text:'x',weight:1}",
                      "{l:['Short','A good deal longer than that']}");
        const auto dividers = stage.view.findChildren<ComponentView *>("d");
        QCOMPARE(dividers.at(0)->x(), dividers.at(1)->x());
        QVERIFY(dividers.at(0)->x() > 300 && dividers.at(0)->height() > 10);
    }

    void opensAModalAndOnlySafeAddresses()
    {
        for (const char *scheme : {"https", "file"})
            QDesktopServices::setUrlHandler(scheme, this, "open");
        Stage stage;
        stage.present(
            "{id:'root',component:'Modal',trigger:'b',content:'c'},{id:'b',component:'Button',child:'t'},"
            "{id:'c',component:'Button',child:'u',action:{functionCall:{call:'openUrl',args:{url:{path:'/"
            "u'}}}}}"
                + words,
            "{u:'https://a.invalid/'}");
        const auto *dialog = stage.view.findChild<QDialog *>();
        const auto pressBoth = [&] {
            QTest::mouseClick(stage.named("Words"), Qt::LeftButton);
            QVERIFY(dialog->isVisible());
            QTest::mouseClick(stage.named("Others"), Qt::LeftButton);
            QVERIFY(!dialog->isVisible());
        };
        pressBoth();
        stage.present(
            "{id:'root',component:'Modal',trigger:'b',content:'c'},{id:'b',component:'Button',child:'t'},"
            "{id:'c',component:'Button',child:'u',action:{functionCall:{call:'openUrl',args:{url:'file:///"
            "a'}}}}"
            + words);
        pressBoth();
        QCOMPARE(m_opened, QStringList{"https://a.invalid/"});
        for (const char *scheme : {"https", "file"})
            QDesktopServices::unsetUrlHandler(scheme);
    }

private:
    QStringList m_opened;
};

SIGHTGLASS_TEST(ComponentsTest)
#include "components_test.moc"
