#include "ui/diagrams/mermaid.h"

#include "core/format_message.h"
#include "ui/diagrams/mermaid_words.h"

#include <QHash>
#include <QRegularExpression>
#include <QSet>

namespace sightglass {
namespace {

constexpr qsizetype longestFlowchart = 50'000;

QRegularExpression mermaidPattern(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption);
}

/// Front matter, then comments and directives, then the kind of diagram and its direction.
QRegularExpressionMatch headerOf(const QString &source)
{
    static const QRegularExpression header(
        R"(\A\s*+(?>---[ \t]*\n((?s).*?)\n---)?(?>\s+|%%\{(?s:.*?)\}%%|%%.*)*+)"
        R"((?:graph|flowchart(?:-elk)?)\b[ \t]*(T[DB]|BT|LR|RL)?)");
    return header.match(source);
}

/// Reads statements into a chart that still goes by ids, since an id may turn out to be a subgraph's.
class FlowchartReader
{
public:
    FlowchartReader(const QString &source, qsizetype start)
        : m_source(source)
        , m_at(start)
    {
    }

    Result<Flowchart> read();

private:
    struct Link {
        Flowchart::Edge edge;
        QString from;
        QString to;
    };
    struct Subgraph {
        QString id;
        Flowchart::Group group;
        QSet<QString> mentioned;
    };

    QRegularExpressionMatch take(const QRegularExpression &pattern);
    bool readStatement();
    bool readStyle();
    void openSubgraph(const QString &heading);
    void closeSubgraph();
    bool readChain();
    QStringList readNodes();
    QStringView readBrackets();
    std::optional<Flowchart::Edge> readLink();
    Flowchart::Node &nodeNamed(const QString &id);
    Result<> checkSize() const { return checkGraphSize(m_ids.size() + m_subgraphs.size(), m_links.size()); }

    Flowchart finish();
    QColor fillFor(const QString &id) const;

    const QString &m_source;
    qsizetype m_at;
    QStringList m_ids; ///< In the order of their first mention.
    QHash<QString, Flowchart::Node> m_nodes;
    std::vector<Link> m_links;
    std::vector<Subgraph> m_subgraphs;
    int m_openSubgraph = GraphOutline::noGroup;
    QHash<QString, QString> m_classOfNode;
    QHash<QString, QColor> m_fillOfClass;
    QHash<QString, QColor> m_fillOfNode;
};

Result<Flowchart> FlowchartReader::read()
{
    static const QRegularExpression between(R"((?>[\s;]+|%%\{(?s:.*?)(?:\}%%|\z)|%%.*)*+)");
    for (take(between); m_at < m_source.size(); take(between)) {
        const qsizetype start = m_at;
        const bool isUnderstood = readStatement();
        if (const Result<> fits = checkSize(); !fits)
            return fits.error();
        if (!isUnderstood)
            return Error{formatMessage(QObject::tr("Line %1 is not understood."),
                                       QStringView(m_source).first(start).count(u'\n') + 1)};
    }
    while (m_openSubgraph != GraphOutline::noGroup)
        closeSubgraph();
    if (m_ids.isEmpty() && m_subgraphs.empty())
        return Error{formatMessage(QObject::tr("It has no nodes."))};
    return finish();
}

QRegularExpressionMatch FlowchartReader::take(const QRegularExpression &pattern)
{
    // The header's match has checked the whole source, which each of these would do again.
    QRegularExpressionMatch match =
        pattern.match(m_source, m_at, QRegularExpression::NormalMatch,
                      QRegularExpression::AnchorAtOffsetMatchOption
                          | QRegularExpression::DontCheckSubjectStringMatchOption);
    if (match.hasMatch())
        m_at = match.capturedEnd();
    return match;
}

bool FlowchartReader::readStatement()
{
    static const QRegularExpression subgraph(R"(subgraph\b((?:"[^"\n]*"|\[[^\]\n]*\]|[^\n;])*+))");
    static const QRegularExpression end(R"(end[ \t]*(?=[\n;]|%%|\z))");
    static const QRegularExpression ignored(
        R"(accDescr\s*\{[^}]*\}|acc(?:Title|Descr) *:.*|(?:click|linkStyle) +\w.*|direction +[A-Z]{2})");
    if (const QRegularExpressionMatch heading = take(subgraph); heading.hasMatch())
        openSubgraph(heading.captured(1).trimmed());
    else if (m_openSubgraph != GraphOutline::noGroup && take(end).hasMatch())
        closeSubgraph();
    else
        return take(ignored).hasMatch() || readStyle() || readChain();
    return true;
}

bool FlowchartReader::readStyle()
{
    static const QRegularExpression statement =
        mermaidPattern(R"((classDef|class|style) +(\w(?:, *|\S)*+) +([^\n;]*))");
    const QRegularExpressionMatch match = take(statement);
    const QString value = match.captured(3).trimmed();
    const QColor fill = mermaid::fillOf(value);
    for (const QString &name : match.captured(2).remove(u' ').split(u',', Qt::SkipEmptyParts)) {
        if (match.captured(1) == u"class")
            m_classOfNode[name] = value;
        else if (fill.isValid())
            (match.captured(1) == u"style" ? m_fillOfNode : m_fillOfClass)[name] = fill;
    }
    return match.hasMatch();
}

void FlowchartReader::openSubgraph(const QString &heading)
{
    const qsizetype bracket = heading.endsWith(u']') ? heading.indexOf(u'[') : -1;
    const QString label = mermaid::plainLabel(bracket < 0 ? heading : heading.sliced(bracket + 1).chopped(1));
    m_subgraphs.push_back({bracket < 0 ? label : heading.first(bracket).trimmed(), {label, m_openSubgraph}});
    m_openSubgraph = int(m_subgraphs.size()) - 1;
}

/// A node belongs to the first subgraph to end that has mentioned it.
void FlowchartReader::closeSubgraph()
{
    const Subgraph &subgraph = m_subgraphs[m_openSubgraph];
    for (const QString &id : subgraph.mentioned) {
        if (int &group = m_nodes[id].group; group == GraphOutline::noGroup)
            group = m_openSubgraph;
    }
    m_openSubgraph = subgraph.group.parent;
}

bool FlowchartReader::readChain()
{
    static const QRegularExpression ending(R"([ \t]*(?:[\n;]|%%.*|\z))");
    for (QStringList sources = readNodes(); !sources.isEmpty() && checkSize();) {
        const std::optional<Flowchart::Edge> edge = readLink();
        if (!edge)
            return take(ending).hasMatch();
        const QStringList targets = readNodes();
        for (const QString &from : std::exchange(sources, targets)) {
            for (auto to = targets.begin(); to != targets.end() && checkSize(); ++to)
                m_links.push_back({*edge, from, *to});
        }
    }
    return false;
}

/// One node, or several with "&" between them. None if it is not understood.
QStringList FlowchartReader::readNodes()
{
    // LangChain's draw_mermaid() spells the other characters of an id with backslashes.
    static const QRegularExpression name =
        mermaidPattern(R"([ \t]*([\w\\]++(?:[-.:/][\w\\]++)*+)(?:[ \t]+(?=[\[({]))?)");
    static const QRegularExpression className = mermaidPattern(R"(:::(\w+(?:-\w+)*))");
    static const QRegularExpression ampersand(R"([ \t]*&)");
    QStringList ids;
    do {
        const QString id = take(name).captured(1);
        if (id.isEmpty())
            return {};
        Flowchart::Node &node = nodeNamed(id);
        if (const QStringView brackets = readBrackets(); !brackets.isEmpty()) {
            const auto [shape, label] = mermaid::shapedLabelOf(brackets);
            node.shape = shape;
            node.label = label.isNull() ? node.label : label;
        }
        if (const QRegularExpressionMatch match = take(className); match.hasMatch())
            m_classOfNode[id] = match.captured(1);
        ids << id;
    } while (take(ampersand).hasMatch());
    return ids;
}

/// Brackets within a label need no quotation marks, which Mermaid wants and models forget.
QStringView FlowchartReader::readBrackets()
{
    static const QRegularExpression brackets(R"(@\{(?:"[^"]*"|[^}])*+\})"
                                             R"(|[\[({>][\[({/\\]{0,2} *"[^"]*" *[/\\]?[\])}]{1,3})"
                                             R"(|(\[(?:[^\[\]]++|(?1))*+\])|(\((?:[^()]++|(?2))*+\)))"
                                             R"(|(\{(?:[^{}]++|(?3))*+\})|>[^\]\n]*\])");
    const qsizetype start = m_at;
    take(brackets);
    return QStringView(m_source).sliced(start, m_at - start);
}

std::optional<Flowchart::Edge> FlowchartReader::readLink()
{
    static const QRegularExpression bare(R"(\s*+(?:\w+@)?(?<tail>[<xo])?)"
                                         R"((?<line>-{2,}+[>xo]|-{3,}|={2,}+[>xo]|={3,}|-\.++-[>xo]?|~{3,}))"
                                         R"((?:[ \t]*\|(?<label>"[^"]*"|[^|\n]*)\|)?\s*)");
    static const QRegularExpression worded(R"(\s*+(?<tail>[<xo])?(?:--|==|-\.)(?<label> *"[^"]*" *|.*?))"
                                           R"((?<line>-{2,}+[>xo]|-{3,}|={2,}+[>xo]|={3,}|\.-[>xo]?)\s*)");
    QRegularExpressionMatch match = take(bare);
    if (!match.hasMatch())
        match = take(worded);
    if (!match.hasMatch())
        return std::nullopt;
    using enum Flowchart::Line;
    using enum Flowchart::Tip;
    const QString line = match.captured("line");
    const Flowchart::Tip tip = line.endsWith(u'>') ? Arrow
                             : line.endsWith(u'o') ? Circle
                             : line.endsWith(u'x') ? Cross
                                                   : None;
    return Flowchart::Edge{.from = {.hasTip = tip != None && match.capturedLength("tail") > 0},
                           .to = {.hasTip = tip != None},
                           .label = mermaid::plainLabel(match.captured("label")),
                           .line = line.contains(u'.') ? Dotted
                                 : line.contains(u'=') ? Thick
                                 : line.contains(u'~') ? Invisible
                                                       : Solid,
                           .tip = tip};
}

Flowchart::Node &FlowchartReader::nodeNamed(const QString &id)
{
    if (m_openSubgraph != GraphOutline::noGroup)
        m_subgraphs[m_openSubgraph].mentioned << id;
    if (!m_nodes.contains(id)) {
        m_ids << id;
        m_nodes.insert(id, {id});
    }
    return m_nodes[id];
}

Flowchart FlowchartReader::finish()
{
    Flowchart chart;
    QHash<QString, GraphOutline::End> ends;
    for (const Subgraph &subgraph : m_subgraphs) {
        chart.groups.push_back(subgraph.group);
        m_ids.removeOne(subgraph.id);
    }
    for (const QString &id : m_ids) {
        ends[id].node = chart.nodes.size();
        chart.nodes.push_back(m_nodes[id]);
        chart.nodes.back().fill = fillFor(id);
    }
    // A line to a subgraph goes to a node in it, so one that has none of its own is given a blank one.
    std::vector<std::optional<size_t>> members(m_subgraphs.size());
    for (int group = int(members.size()) - 1; group >= 0; --group) {
        const auto own = std::ranges::find(chart.nodes, group, &Flowchart::Node::group);
        if (own != chart.nodes.end() || !members[group])
            members[group] = own - chart.nodes.begin();
        if (members[group] == chart.nodes.size())
            chart.nodes.push_back({.group = group});
        if (const int parent = chart.groups[group].parent; parent != GraphOutline::noGroup)
            members[parent] = members[group];
        ends[m_subgraphs[group].id] = {.node = *members[group], .group = group};
    }
    for (auto &[edge, from, to] : m_links) {
        edge.from = {ends[from].node, edge.from.hasTip, ends[from].group};
        edge.to = {ends[to].node, edge.to.hasTip, ends[to].group};
        chart.edges.push_back(edge);
    }
    return chart;
}

QColor FlowchartReader::fillFor(const QString &id) const
{
    return m_fillOfNode.value(id,
                              m_fillOfClass.value(m_classOfNode.value(id), m_fillOfClass.value("default")));
}

} // namespace

bool isFlowchart(const QString &source)
{
    return headerOf(source).hasMatch();
}

Result<Flowchart> parseFlowchart(const QString &source)
{
    if (source.size() > longestFlowchart)
        return Error{formatMessage(QObject::tr("It has more than %1 characters."), longestFlowchart)};
    const QRegularExpressionMatch header = headerOf(source);
    if (!header.hasMatch())
        return Error{formatMessage(QObject::tr("It is not a flowchart."))};
    Result<Flowchart> chart = FlowchartReader(source, header.capturedEnd()).read();
    if (!chart)
        return chart;

    using enum GraphOutline::Direction;
    static const QHash<QString, GraphOutline::Direction> directions{{"BT", Up}, {"LR", Right}, {"RL", Left}};
    static const QRegularExpression title("^title:(.*)", QRegularExpression::MultilineOption);
    chart->direction = directions.value(header.captured(2), Down);
    chart->title = mermaid::plainLabel(title.match(header.captured(1)).captured(1));
    return chart;
}

} // namespace sightglass
