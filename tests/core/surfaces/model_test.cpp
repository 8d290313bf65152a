#include "core/surfaces/action.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/limits.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces/envelopes.h"

using namespace sightglass;
using namespace sightglass::test;

namespace {

a2ui::Surface surfaceAfter(const QString &envelopes, a2ui::Route route = a2ui::Route::Message)
{
    a2ui::Surface surface{"s"};
    for (const Json list = json('[' + envelopes + ']'); const Json &envelope : list.items())
        std::ignore = surface.apply(*a2ui::readEnvelope(envelope), route);
    return surface;
}

QString shownBy(const a2ui::Surface &surface)
{
    QStringList strings;
    for (const std::string &each : a2ui::stringsOf(a2ui::treeOf(surface).root))
        strings << QString::fromStdString(each);
    return strings.join('|');
}

QString textSaying(const QString &value)
{
    return "{id:'root',component:'Text',text:" + value + '}';
}

/// A surface of version 0.8 whose root repeats the component "t" over `/l`.
QString listOfVersion08(const QString &components, const QString &contents)
{
    return "{beginRendering:{surfaceId:'s',root:'root'}},{surfaceUpdate:{surfaceId:'s',components:[{id:'root'"
           ","
           "component:{List:{children:{template:{componentId:'t',dataBinding:'/l'}}}}},"
         + components + "]}},{dataModelUpdate:{surfaceId:'s',contents:[" + contents + "]}}";
}

QString textOfVersion08(const QString &path, const QString &id = "t")
{
    return "{id:'" + id + "',component:{Text:{text:{path:'" + path + "'}}}}";
}

/// The context that the last button of the surface sends.
std::string contextSentBy(const a2ui::Surface &surface)
{
    Json context;
    a2ui::treeOf(surface).root.forEach([&](const a2ui::Node &node) {
        if (const auto action = a2ui::actionOf(surface, node, "now"))
            context = a2ui::eventIn(action->payload)["context"];
    });
    return context.serialize();
}

} // namespace

class SurfaceModelTest : public QObject
{
    Q_OBJECT

private slots:
    void writesAtAPath_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("after");
        QTest::newRow("a write replaces") << "{a:{b:1}}" << "/a" << "{c:2}" << "{a:{c:2}}";
        QTest::newRow("a slash is the whole") << "{a:1}" << "/" << "{b:2}" << "{b:2}";
        QTest::newRow("parents are made") << "{}" << "/a/1/b" << "7" << "{a:[null,{b:7}]}";
        QTest::newRow("escapes") << "{}" << "/a~1b/~0" << "1" << "{'a/b':{'~':1}}";
        QTest::newRow("a deletion leaves a hole") << "{a:[1,2]}" << "/a/0" << "" << "{a:[null,2]}";
        QTest::newRow("deleting nothing makes nothing") << "{}" << "/a/b" << "" << "{}";
        QTest::newRow("a dash is refused") << "{a:[]}" << "/a/-" << "1" << "refused";
        QTest::newRow("a huge index is refused") << "{}" << "/a/10001" << "1" << "refused";
        QTest::newRow("a deep path is refused") << "{}" << QString("/a").repeated(33) << "1" << "refused";
    }
    void writesAtAPath()
    {
        QFETCH(QString, before);
        QFETCH(QString, path);
        QFETCH(QString, value);
        QFETCH(QString, after);
        Json model = json(before);
        const bool isWritten =
            bool(a2ui::writeAt(model, path.toStdString(), value.isEmpty() ? Json() : json(value)));
        QCOMPARE(isWritten, after != u"refused");
        QCOMPARE(model.serialize(), jsonText(isWritten ? after : before));
    }

    void fillsAString_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("text");
        const auto row = [](const char *source, const char *text) {
            QTest::newRow(source) << source << text;
        };
        row("${/n} ${/list} ${/none}!", "7 [1,2] !");
        row("\\${/n} ${/n", "${/n} ${/n");
        row("${formatNumber(value: 1234567.8915)}", "1,234,567.892");
        row("${formatNumber(value: 1.005, decimals: 2)} ${formatNumber(value: 2.5, decimals: 0)}", "1.01 3");
        row("${formatNumber(value: 9999.5, decimals: 0, grouping: false)}", "10000");
        row("${formatCurrency(value: -1234.5, currency: 'EUR')}", "-€1,234.50");
        row("${formatCurrency(value: 5, currency: 'CHF')}", "CHF\u00A05.00");
        row("${formatDate(value: ${/at}, format: \"EEE d MMMM yy 'at' h:mm a\")}",
            "Sun 29 March 26 at 2:30 AM");
        row("${formatDate(value: ${/at}, format: 'ISO')}", "2026-03-29T07:30:00.000Z");
        row("[${formatDate(value: 1700000000, format: 'd')}]", "[]");
        row("${pluralize(value: 0, zero: 'no', other: 'some')} ${pluralize(value: 1, other: 'some')}",
            "no some");
        row("${required(value: false)} ${required(value: '')}", "true false");
        row("${numeric(value: '7', min: 7)} ${numeric(value: 'x')}", "true false");
        row("${length(value: '🚀', max: 1)}", "false");
        row("${email(value: 'a@b.c')} ${email(value: 'a@b')}", "true false");
        row("${not(value: regex(value: 'OPS-1', pattern: '^OPS-\\\\d$'))}", "false");
        row("${formatString(value: ${/self})}", "");
    }
    void fillsAString()
    {
        QFETCH(QString, source);
        QFETCH(QString, text);
        Json data = json("{n:7.0,list:[1,2],at:'2026-03-29T02:30:00-05:00'}");
        data.set("self", "${formatString(value: ${/self})}${formatString(value: ${/self})}");
        const Json call = Json::object(
            {{"@call", "formatString"}, {"args", Json::object({{"value", source.toStdString()}})}});
        a2ui::Faults faults;
        QCOMPARE(a2ui::Evaluator(data, faults).evaluate(call, {}).string(), text.toStdString());
    }

    void readsEveryVersion_data()
    {
        QTest::addColumn<QString>("envelopes");
        QTest::addColumn<QString>("shown");
        const QString list08 =
            "{surfaceUpdate:{surfaceId:'s',components:[{id:'top',component:{List:{children:{template:"
            "{componentId:'t',dataBinding:'/m'}}}}},{id:'t',component:{Text:{text:{path:'n'}}}}]}},"
            "{dataModelUpdate:{surfaceId:'s',path:'m',contents:[{key:'z.n',valueString:'Zed'},"
            "{key:'a',valueMap:[{key:'n',valueNumber:1}]}]}}";
        QTest::newRow("0.8 is unseen until it begins") << list08 << "";
        QTest::newRow("0.8 repeats over a map in order")
            << list08 + ",{beginRendering:{surfaceId:'s',root:'top'}}" << "Zed|1";
        QTest::newRow("0.8 writes the literal of a binding")
            << "{beginRendering:{surfaceId:'s',root:'t'}},{surfaceUpdate:{surfaceId:'s',components:[{id:'t',"
               "component:{Text:{text:{path:'/a',literalString:'Hi'}}}}]}}"
            << "Hi";
        const QString rows = "{key:'top',valueString:'Top'},{key:'n',valueString:'Not of a row'},"
                             "{key:'l[0].n',valueString:'A'},{key:'l.1.m[0]',valueString:'x'},"
                             "{key:'l/2/n',valueString:'C'}";
        for (const char *path : {"n", "/n", "./n", "/item/n"})
            QTest::addRow("0.8 reads %s in a row", path)
                << listOfVersion08(textOfVersion08(path), rows) << "A|C";
        QTest::newRow("0.8 steps at dots and brackets")
            << listOfVersion08(textOfVersion08("/m[0]"), rows) << "x";
        QTest::newRow("0.8 reads from the top what no row has")
            << listOfVersion08(textOfVersion08("/top"), rows) << "Top|Top|Top";
        for (const char *path : {".", "/", "/item", "/text", "/label"})
            QTest::addRow("0.8 reads %s as a row of text", path)
                << listOfVersion08(textOfVersion08(path), "{key:'l',valueString:'[`a`,`b`]'}") << "a|b";
        QTest::newRow("0.8 repeats over a member of a row") << listOfVersion08(
            "{id:'t',component:{Row:{children:{template:{componentId:'u',dataBinding:'/m'}}}}},"
                + textOfVersion08(".", "u"),
            rows) << "x";
        QTest::newRow("0.8 takes a number for a key and not a place")
            << listOfVersion08(textOfVersion08("."), {})
                   + ",{dataModelUpdate:{surfaceId:'s',path:'/"
                     "l.1718000000',contents:[{key:'.',valueString:'a'}]}}"
            << "a";
        QTest::newRow("0.8 takes a list by any name")
            << listOfVersion08(textOfVersion08("."), "{key:'l',valueString:null,valueList:['a']}") << "a";
        QTest::newRow("0.9 starts a slash from the top")
            << surfaceOf("{id:'root',component:'List',children:{componentId:'t',path:'/l'}},"
                         "{id:'t',component:'Text',text:{path:'/n'}}",
                         "{n:'Top',l:[{n:'A'}]}")
            << "Top";
        QTest::newRow("0.9 takes a dot for a letter")
            << surfaceOf(textSaying("{path:'/a.b'}"), "{'a.b':1}") << "1";
        QTest::newRow("0.9 in reverse")
            << dataUpdate("/a", "'Hi'") + ',' + components(textSaying("{path:'/a'}")) + ',' + creation()
            << "Hi";
        QTest::newRow("0.9 does not repeat over an object")
            << surfaceOf("{id:'root',component:'List',children:{componentId:'t',path:'/"
                         "m'}},{id:'t',component:'Text',text:'x'}",
                         "{m:{a:1}}")
            << "";
        QTest::newRow("1.0 takes a path for data")
            << "{version:'1.0',createSurface:{surfaceId:'s',components:["
                   + textSaying("{path:'/a','@@b':{'@path':'/a'}}") + "],dataModel:{a:1}}}"
            << R"({"path":"/a","@b":1})";
        QTest::newRow("1.0 counts rows")
            << "{version:'v1.0',createSurface:{surfaceId:'s',dataModel:{l:[0,0]},components:[{id:'root',"
               "component:'Row',children:"
               "{componentId:'t',path:'/"
               "l'}},{id:'t',component:'Text',text:{'@call':'@index',args:{offset:1}}}]}}"
            << "1|2";
    }
    void readsEveryVersion()
    {
        QFETCH(QString, envelopes);
        QFETCH(QString, shown);
        QCOMPARE(shownBy(surfaceAfter(envelopes)), shown);
    }

    void readsPropertiesUnderOtherNames_data()
    {
        QTest::addColumn<QString>("given");
        QTest::addColumn<QString>("proper");
        const auto row = [](const char *name, const QString &type, const char *given, const char *proper) {
            const QString start = "{id:'root',component:'" + type + "',";
            QTest::newRow(name) << start + given + '}' << start + proper + '}';
        };
        row("text", "TextField", "text:{path:'/v'}", "value:{path:'/v'}");
        row("a binding beats a literal", "TextField", "value:'',text:{path:'/v'}", "value:{path:'/v'}");
        row("a password", "TextField", "textFieldType:'obscured'", "variant:'obscured'");
        row("checked", "CheckBox", "checked:{path:'/v'}", "value:{path:'/v'}");
        row("a date", "DateTimeInput", "text:{path:'/v'}", "value:{path:'/v'}");
        row("a range", "Slider", "minValue:1,maxValue:5", "min:1,max:5");
        row("selections", "ChoicePicker", "selections:{path:'/v'}",
            "value:{path:'/v'},variant:'multipleSelection'");
        row("tabs", "Tabs", "tabItems:[]", "tabs:[]");
        row("a modal", "Modal", "entryPointChild:'a',contentChild:'b'", "trigger:'a',content:'b'");
    }
    void readsPropertiesUnderOtherNames()
    {
        QFETCH(QString, given);
        QFETCH(QString, proper);
        const a2ui::Operation loose = *a2ui::readEnvelope(json(components(given)));
        const a2ui::Operation exact = *a2ui::readEnvelope(json(components(proper)));
        QVERIFY(loose.components == exact.components);
        QVERIFY(!loose.misnamings.empty() && exact.misnamings.empty());
    }

    void sendsWhatAnInputShows_data()
    {
        QTest::addColumn<QString>("input");
        QTest::addColumn<QString>("data");
        QTest::addColumn<QString>("sent");
        const QString picker = "'ChoicePicker',options:[{label:'One',value:'1'},'two']";
        QTest::newRow("an empty field is left out") << "'TextField'" << "{}" << "{}";
        QTest::newRow("an unset box is unticked") << "'CheckBox'" << "{}" << "{v:false}";
        QTest::newRow("so is the word false") << "'CheckBox'" << "{v:'false'}" << "{v:false}";
        QTest::newRow("an unset slider is at its least") << "'Slider',min:3,max:9" << "{}" << "{v:3}";
        QTest::newRow("a slider holds a number") << "'Slider',max:9" << "{v:'4'}" << "{v:4}";
        QTest::newRow("what is no option is not chosen") << picker << "{v:['gone','two']}" << "{v:['two']}";
        QTest::newRow("a number is its option") << picker << "{v:[1]}" << "{v:['1']}";
        QTest::newRow("a lone choice stays so") << picker << "{v:'two'}" << "{v:'two'}";
    }
    void sendsWhatAnInputShows()
    {
        QFETCH(QString, input);
        QFETCH(QString, data);
        QFETCH(QString, sent);
        const QString form =
            "{id:'root',component:'Row',children:['i','b']},{id:'i',value:{path:'/v'},component:" + input
            + "},{id:'b',component:'Button',action:{event:{name:'go',context:{v:{path:'/v'}}}}}";
        QCOMPARE(contextSentBy(surfaceAfter(surfaceOf(form, data))), jsonText(sent));
    }

    void bindsAnInputOfVersion08ToItsRow()
    {
        a2ui::Surface surface = surfaceAfter(listOfVersion08(
            "{id:'t',component:{Row:{children:{explicitList:['i','b']}}}},"
            "{id:'i',component:{TextField:{text:{path:'/note',literalString:'None'}}}},"
            "{id:'b',component:{Button:{action:{name:'go',context:[{key:'note',value:{path:'/note'}}]}}}}",
            "{key:'l.a.n',valueNumber:1},{key:'l.b.n',valueNumber:2}"));
        const auto enter = [&](size_t row, const char *text) {
            const a2ui::Node input = a2ui::treeOf(surface).root.children.at(row).children.front();
            QVERIFY(a2ui::writeAt(surface.data, input.boundPath.value_or(""), text));
        };
        enter(0, "First");
        QCOMPARE(contextSentBy(surface), jsonText("{note:'None'}"));
        enter(1, "Second");
        QCOMPARE(contextSentBy(surface), jsonText("{note:'Second'}"));
    }

    void reportsEveryFailingCheckInOrder()
    {
        const auto failures = [](const QString &data) {
            const QString field = "{id:'root',component:'TextField',value:{path:'/a'},checks:["
                                  "{condition:{call:'required',args:{value:{path:'/a'}}},message:'Empty'},"
                                  "{call:'email',args:{value:{path:'/a'}},message:'No address'},"
                                  "{condition:{path:'/ok'},message:'Unset'}]}";
            return a2ui::treeOf(surfaceAfter(surfaceOf(field, data))).root.failedChecks;
        };
        QCOMPARE(failures("{}"), (std::vector<std::string>{"Empty", "No address", "Unset"}));
        QCOMPARE(failures("{a:'a@b.c',ok:{valid:false}}"), std::vector<std::string>{"Unset"});
        QVERIFY(failures("{a:'a@b.c',ok:true}").empty());
    }

    void keepsWithinItsLimits_data()
    {
        QTest::addColumn<QString>("envelopes");
        QTest::addColumn<a2ui::Fault>("fault");
        QStringList chain;
        QStringList doubling;
        for (int level = 0; level < 40; ++level) {
            const QString id = level == 0 ? "root" : QString::number(level);
            chain << QString("{id:'%1',component:'Card',child:'%2'}").arg(id).arg(level + 1);
            doubling << QString("{id:'%1',component:'Row',children:['%2','%2']}").arg(id).arg(level + 1);
        }
        QTest::newRow("a cycle") << surfaceOf("{id:'root',component:'Card',child:'root'}")
                                 << a2ui::Fault::Cycle;
        QTest::newRow("depth") << surfaceOf(chain.join(',')) << a2ui::Fault::TooLarge;
        QTest::newRow("a trillion widgets") << surfaceOf(doubling.join(',')) << a2ui::Fault::TooLarge;
        QTest::newRow("a pattern that backtracks for ever") << surfaceOf(
            textSaying("{call:'regex',args:{value:'" + QString(60, 'a') + "!',pattern:'^(a+)+$'}}"))
                                                            << a2ui::Fault::TooLarge;
        QTest::newRow("an input that is not bound")
            << surfaceOf("{id:'root',component:'TextField',value:'Ada'}") << a2ui::Fault::Unbound;
        QTest::newRow("an unknown type")
            << surfaceOf("{id:'root',component:'Chart'}") << a2ui::Fault::Unknown;
    }
    void keepsWithinItsLimits()
    {
        QFETCH(QString, envelopes);
        QFETCH(a2ui::Fault, fault);
        const a2ui::Tree tree = a2ui::treeOf(surfaceAfter(envelopes));
        size_t count = 0;
        tree.root.forEach([&](const a2ui::Node &) { ++count; });
        QVERIFY(tree.faults.contains(fault));
        QVERIFY(count <= a2ui::limits::widgets + 1);
    }

    void makesAnActionInTheScopeOfItsRow()
    {
        const QString envelopes = surfaceOf("{id:'root',component:'List',children:{componentId:'b',path:'/"
                                            "l'}},{id:'t',component:'Text',text:{path:'n'}},"
                                            "{id:'b',component:'Button',child:'t',action:{event:{name:'"
                                            "pickOne',context:{path:{path:'n'},gone:{path:'/x'}}}}}",
                                            "{l:[{n:'A'},{n:'B'}]}");
        const QString event =
            "name:'pickOne',surfaceId:'s',sourceComponentId:'b',timestamp:'now',context:{path:'B'}";
        const auto payloadBy = [&](a2ui::Route route) {
            const a2ui::Surface surface = surfaceAfter(envelopes, route);
            return a2ui::actionOf(surface, a2ui::treeOf(surface).root.children.at(1), "now")->payload;
        };
        QCOMPARE(payloadBy(a2ui::Route::Message).serialize(),
                 jsonText("{version:'v0.9',action:{" + event + ",label:'B'}}"));
        const Json forwarded = payloadBy(a2ui::Route::ForwardedProps);
        QCOMPARE(forwarded.serialize(), jsonText("{userAction:{" + event + "}}"));
        QCOMPARE(a2ui::wordsFor(a2ui::eventIn(forwarded), surfaceAfter(envelopes)), "Pick one");
    }
};

SIGHTGLASS_TEST(SurfaceModelTest)
#include "model_test.moc"
