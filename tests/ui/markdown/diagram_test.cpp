#include "core/platform/isolation.h"
#include "tests/support/suite.h"
#include "ui/diagrams/flowchart_painting.h"
#include "ui/diagrams/mermaid.h"

#include <QLineF>
#include <QRandomGenerator>
#include <QThread>

#include <cstdlib>

using namespace sightglass;
using namespace std::chrono_literals;

namespace {

/// As "a, b in Group | a -yes-> b", or why it is refused.
QString described(const QString &source)
{
    const Result<Flowchart> chart = parseFlowchart(source);
    if (!chart)
        return QString::fromStdString(chart.error().message);
    QStringList nodes;
    for (const Flowchart::Node &node : chart->nodes) {
        nodes << node.label;
        for (int group = node.group; group != GraphOutline::noGroup; group = chart->groups[group].parent)
            nodes.back() += " in " + chart->groups[group].label;
    }
    const auto nameOf = [&](const GraphOutline::End &end) {
        return end.group == GraphOutline::noGroup ? chart->nodes[end.node].label
                                                  : chart->groups[end.group].label;
    };
    QStringList parts{nodes.join(", ")};
    for (const Flowchart::Edge &edge : chart->edges) {
        const QString line = QString("-.=~").at(int(edge.line));
        const QString tip = QString(" >ox").at(int(edge.tip));
        parts << nameOf(edge.from) + (edge.from.hasTip ? " <" : " ") + line + edge.label + line
                     + (edge.to.hasTip ? tip : "") + ' ' + nameOf(edge.to);
    }
    return parts.join(" | ");
}

Result<GraphLayout> layoutOf(const QString &source)
{
    return layOut(outlineOf(*parseFlowchart(source)));
}

const QString drawnByPython = R"(---
config:
  flowchart:
    curve: linear
---
graph TD;
	__start__([<p>__start__</p>]):::first
	agent(agent<hr/><small><em>tags = ['a']
__interrupt = before</em></small>)
	__end__([<p>__end__</p>]):::last
	__start__ --> agent;
	agent -. &nbsp;go on&nbsp<br>&nbspnow&nbsp; .-> team\3aplan;
	team\3aact -.-> __end__;
	subgraph team
	team\3aplan(plan)
	team\3aact(act)
	team\3aplan -- &nbsp;ok&nbsp; --> team\3aact;
	end
	classDef default fill:#f2f0ff,line-height:1.2
	classDef first fill-opacity:0
	classDef last fill:#bfb6fc
)";

} // namespace

class DiagramTest : public QObject
{
    Q_OBJECT

private slots:
    void readsFlowcharts_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("chart");
        const auto add = [](const char *title, const QString &body, const QString &chart) {
            QTest::newRow(title) << "flowchart LR\n" + body << chart;
        };
        add("labels", "A[Start] --> B{Ok?}\nB -->|yes| C\nB -- no --> A",
            "Start, Ok?, C | Start --> Ok? | Ok? -yes-> C | Ok? -no-> Start");
        add("no spaces", "a-->b;b-.->c-d;c-d==>a", "a, b, c-d | a --> b | b ..> c-d | c-d ==> a");
        add("lines", "a --- b -.- c === d ~~~ e", "a, b, c, d, e | a -- b | b .. c | c == d | d ~~ e");
        add("tips", "a <--> b --o c x--x d", "a, b, c, d | a <--> b | b --o c | c <--x d");
        add("long lines", "a ----> b -..-> c", "a, b, c | a --> b | b ..> c");
        add("words in lines", "a -. x-y .-> b == \"p --> q\" ==> c", "a, b, c | a .x-y.> b | b =p --> q=> c");
        add("several at once", "a & b --> c & d", "a, b, c, d | a --> c | a --> d | b --> c | b --> d");
        add("brackets in labels", "a[f(x) of y[0]]\nb(\"a ) b; c\")", "f(x) of y[0], a ) b; c");
        add("entities", "a[\"#quot;x#quot; #35;1 &lt;b&gt; #nope;\"]", "\"x\" #1 <b> #nope;");
        add("tags", "a[<b>x</b><br/>List<T> <img src=x>]", "x\nList<T> <img src=x>");
        add("Markdown", "a[\"`**x** y`\"]", "x y");
        add("properties", "a@{ shape: cyl, label: \"x, y\" } --> b@{ shape: diam }", "x, y, b | x, y --> b");
        add("other scripts", "開始 --> конец", "開始, конец | 開始 --> конец");
        add("ids like keywords", "endpoint --> style_a --> classes",
            "endpoint, style_a, classes | endpoint --> style_a | style_a --> classes");
        add("what draws nothing",
            "%% a --> x\na %% b\nclick a call run()\nlinkStyle 0 stroke:red\naccTitle: T", "a");
        add("subgraphs",
            "a\nsubgraph o [Outer]\ndirection TB\na --> b\nsubgraph In ner\nb\nend\nend\nc --> o",
            "a in Outer, b in In ner in Outer, c | a --> b | c --> Outer");
        add("an empty subgraph", "subgraph s\nend\na --> s", "a,  in s | a --> s");
        add("a subgraph that is not closed", "subgraph s\na", "a in s");
        add("nothing", "", "It has no nodes.");
        add("cut short", "a --> b\nb -->", "Line 3 is not understood.");
        add("an open bracket", "a[x --> b", "Line 2 is not understood.");
        add("too many edges", QString("a --> b\n").repeated(601), "It has more than 200 nodes or 600 edges.");
        add("too many at once",
            QString("a & ").repeated(5000) + "a --> " + QString("b & ").repeated(5000) + "b",
            "It has more than 200 nodes or 600 edges.");
        add("too long", QString(50'000, u' '), "It has more than 50000 characters.");
        QTest::newRow("LangGraph in Python")
            << drawnByPython
            << "__start__, agent\ntags = ['a']\n__interrupt = before, __end__, plan in team, act in team"
               " | __start__ --> agent\ntags = ['a']\n__interrupt = before"
               " | agent\ntags = ['a']\n__interrupt = before .go on\nnow.> plan | act ..> __end__ | plan "
               "-ok-> act";
        QTest::newRow("LangGraph in JavaScript")
            << "%%{init: {'flowchart': {'curve': 'linear'}}}%%\ngraph "
               "TD;\n\t__start__([<p>__start__</p>]):::first\n"
               "\tt_a(a)\n\tt_b(b)\n\t__start__ -.-> t_a;\n\tsubgraph t\n\tt_a --> t_b;\n\tend\n"
               "\tclassDef default fill:#f2f0ff,line-height:1.2;\n"
            << "__start__, a in t, b in t | __start__ ..> a | a --> b";
    }
    void readsFlowcharts()
    {
        QFETCH(QString, source);
        QTEST(described(source), "chart");
    }

    void readsShapesFillsAndTitles()
    {
        const Result<Flowchart> chart =
            parseFlowchart("---\ntitle: All\n---\ngraph "
                           "BT\na[x];b(x);c([x]);d[[x]];e[(x)];f((x));g(((x)));h{x};i{{x}};j>x]\n"
                           "k[/x/];l[\\x\\];m[/x\\];n[\\x/]\nclassDef hot fill:red\nclass a, b hot\nstyle b "
                           "fill:#00f\nc:::hot");
        QVERIFY(chart);
        QCOMPARE(chart->title, "All");
        QCOMPARE(chart->direction, GraphOutline::Direction::Up);
        QCOMPARE(chart->nodes.size(), 14U);
        for (size_t index = 0; index < chart->nodes.size(); ++index) {
            QCOMPARE(chart->nodes[index].shape, Flowchart::Shape(index));
            QCOMPARE(chart->nodes[index].label, "x");
            QCOMPARE(chart->nodes[index].fill, index == 1  ? QColor(Qt::blue)
                                               : index < 3 ? QColor(Qt::red)
                                                           : QColor());
        }
    }

    void leavesOtherKindsAlone()
    {
        for (const char *source : {"sequenceDiagram\nA->>B: graph", "graphs", "%% graph\npie", ""})
            QVERIFY2(!isFlowchart(source), source);
    }

    void laysOutInTheDirectionGiven()
    {
        const Result<GraphLayout> right = layoutOf("graph LR\na -->|a long label| b --> b");
        QVERIFY(right);
        QVERIFY(right->nodes[0].right() < right->edges[0].label.left());
        QVERIFY(right->edges[0].label.right() < right->nodes[1].left());
        QVERIFY(std::abs(right->edges[0].toTip.x() - right->nodes[1].left()) < 3);
        const Result<GraphLayout> up = layoutOf("graph BT\na --> b");
        QVERIFY(up && up->nodes[1].bottom() < up->nodes[0].top());
    }

    void keepsOppositeEdgesApart()
    {
        const Result<GraphLayout> layout =
            layoutOf("graph TD\na[Request] --> b{Valid?}\nb -->|No| a\nb -->|Yes| c");
        QVERIFY(layout);
        const GraphLayout::Edge &down = layout->edges.at(0);
        const GraphLayout::Edge &up = layout->edges.at(1);
        QVERIFY(QLineF(down.fromTip, up.toTip).length() > 8);
        QVERIFY(QLineF(down.toTip, up.fromTip).length() > 8);
    }

    void keepsASubgraphAroundItsNodes()
    {
        const Result<GraphLayout> layout = layoutOf(drawnByPython);
        QVERIFY(layout);
        const auto [box, label] = layout->groups.at(0);
        QVERIFY(box.contains(label) && !label.isEmpty());
        for (qsizetype node = 0; node < layout->nodes.size(); ++node) {
            QCOMPARE(box.intersects(layout->nodes[node]), node >= 3);
            QVERIFY(!label.intersects(layout->nodes[node]));
        }
    }

    void makesSoundChartsOfAnyWords()
    {
        const QStringList words{"a",
                                "b",
                                "s",
                                " ",
                                "\n",
                                "\n",
                                ";",
                                "-->",
                                "-.",
                                ".->",
                                "--",
                                "|",
                                "&",
                                "[",
                                "]",
                                "(",
                                ")",
                                "\"",
                                "{",
                                "}",
                                "@",
                                "/",
                                ":::",
                                "🚀",
                                "%%",
                                "\nsubgraph s\n",
                                "\nsubgraph b\n",
                                "\nend\n"};
        QRandomGenerator random(1);
        int understood = 0;
        for (int round = 0; round < 5000; ++round) {
            QString source = "graph\na";
            for (int count = random.bounded(9); count > 0; --count)
                source += words[random.bounded(words.size())];
            const Result<Flowchart> chart = parseFlowchart(source);
            understood += chart ? 1 : 0;
            for (const Flowchart::Edge &edge : chart ? chart->edges : std::vector<Flowchart::Edge>())
                QVERIFY2(std::max(edge.from.node, edge.to.node) < chart->nodes.size(), qPrintable(source));
        }
        QCOMPARE_GT(understood, 500);
    }

    void outlivesALayoutThatCrashesOrHangs()
    {
        QCOMPARE(runIsolated([] { return QByteArray(200'000, '.'); }, 60s), QByteArray(200'000, '.'));
        QVERIFY(!runIsolated([]() -> QByteArray { std::abort(); }, 60s));
        QVERIFY(!runIsolated([]() -> QByteArray { std::exit(0); }, 60s));
        QVERIFY(!runIsolated(
            [] {
                QThread::sleep(60);
                return QByteArray("late");
            },
            1s));
    }
};

SIGHTGLASS_TEST(DiagramTest)
#include "diagram_test.moc"
