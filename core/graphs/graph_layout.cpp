#include "core/graphs/graph_layout.h"

#include "core/format_message.h"
#include "core/platform/isolation.h"

#include <QDataStream>
#include <QIODevice>
#include <QtMath>

#include <gvc.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <span>

namespace sightglass {

// Outside the unnamed namespace, where the operators of QList find them.
static QDataStream &operator<<(QDataStream &stream, const GraphLayout::Edge &edge)
{
    return stream << edge.curve << edge.fromTip << edge.toTip << edge.label;
}

static QDataStream &operator>>(QDataStream &stream, GraphLayout::Edge &edge)
{
    return stream >> edge.curve >> edge.fromTip >> edge.toTip >> edge.label;
}

static QDataStream &operator<<(QDataStream &stream, const GraphLayout::Group &group)
{
    return stream << group.box << group.label;
}

static QDataStream &operator>>(QDataStream &stream, GraphLayout::Group &group)
{
    return stream >> group.box >> group.label;
}

namespace {

constexpr std::chrono::seconds timeLimit{5};
constexpr double pointsPerInch = 72;

// Graphviz 2.43, which Debian 12 has, takes strings that are not const.
void setAttribute(void *object, std::string name, std::string value)
{
    std::string none;
    agsafeset(object, name.data(), value.data(), none.data());
}

/// An empty table is the one kind of label whose size can be given.
void reserveLabel(void *object, QSizeF size)
{
    if (size.isEmpty())
        return;
    std::string name = "label";
    std::string none;
    std::string table = R"(<TABLE BORDER="0" FIXEDSIZE="TRUE" WIDTH=")" + std::to_string(qCeil(size.width()))
                      + R"(" HEIGHT=")" + std::to_string(qCeil(size.height()))
                      + R"("><TR><TD></TD></TR></TABLE>)";
    agsafeset(object, name.data(), agstrdup_html(agraphof(object), table.data()), none.data());
}

std::string clusterName(int group)
{
    return group == GraphOutline::noGroup ? "" : "cluster" + std::to_string(group);
}

/// A graph as Graphviz holds it.
class DotGraph
{
public:
    explicit DotGraph(const GraphOutline &outline);
    ~DotGraph();
    Q_DISABLE_COPY_MOVE(DotGraph)

    bool layOut() { return gvLayout(context(), m_root, "dot") == 0; }
    GraphLayout layout() const;

private:
    static GVC_t *context();
    Agraph_t *graphOf(int group) const { return group == GraphOutline::noGroup ? m_root : m_groups[group]; }
    void addNode(const GraphOutline::Node &node);
    void addEdge(const GraphOutline::Edge &edge);
    QPointF pointOf(pointf point) const { return {point.x, GD_bb(m_root).UR.y - point.y}; }
    QRectF boxAround(pointf centre, QSizeF size) const;
    QRectF boxOf(const textlabel_t *label, QSizeF size) const;
    GraphLayout::Edge curveOf(Agedge_t *edge) const;

    const GraphOutline &m_outline;
    Agraph_t *m_root;
    std::vector<Agraph_t *> m_groups;
    std::vector<Agnode_t *> m_nodes;
    std::vector<Agedge_t *> m_edges;
};

DotGraph::DotGraph(const GraphOutline &outline)
    : m_outline(outline)
    , m_root(agopen(std::string("graph").data(), Agdirected, nullptr))
{
    constexpr std::array directions{"TB", "BT", "LR", "RL"};
    setAttribute(m_root, "rankdir", directions.at(size_t(outline.direction)));
    setAttribute(m_root, "ranksep", "0.45");
    setAttribute(m_root, "nodesep", "0.35");
    setAttribute(m_root, "compound", "true");
    for (const GraphOutline::Group &group : outline.groups)
        m_groups.push_back(agsubg(graphOf(group.parent), clusterName(int(m_groups.size())).data(), 1));
    // Only now, since a group that is made inherits its parent's label.
    for (size_t index = 0; index < m_groups.size(); ++index) {
        reserveLabel(m_groups[index], outline.groups[index].label);
        setAttribute(m_groups[index], "margin", "12");
    }
    for (const GraphOutline::Node &node : outline.nodes)
        addNode(node);
    for (const GraphOutline::Edge &edge : outline.edges)
        addEdge(edge);
}

DotGraph::~DotGraph()
{
    gvFreeLayout(context(), m_root);
    agclose(m_root);
}

GVC_t *DotGraph::context()
{
    static GVC_t *const only = gvContext();
    return only;
}

GraphLayout DotGraph::layout() const
{
    GraphLayout layout{{GD_bb(m_root).UR.x, GD_bb(m_root).UR.y}};
    for (size_t index = 0; index < m_nodes.size(); ++index)
        layout.nodes << boxAround(ND_coord(m_nodes[index]), m_outline.nodes[index].size);
    for (size_t index = 0; index < m_edges.size(); ++index) {
        layout.edges << curveOf(m_edges[index]);
        layout.edges.back().label = boxOf(ED_label(m_edges[index]), m_outline.edges[index].label);
    }
    for (size_t index = 0; index < m_groups.size(); ++index) {
        const boxf box = GD_bb(m_groups[index]);
        layout.groups.append({QRectF(pointOf(box.LL), pointOf(box.UR)).normalized(),
                              boxOf(GD_label(m_groups[index]), m_outline.groups[index].label)});
    }
    return layout;
}

void DotGraph::addNode(const GraphOutline::Node &node)
{
    constexpr std::array shapes{"box", "ellipse", "diamond"};
    Agnode_t *added = agnode(graphOf(node.group), std::to_string(m_nodes.size()).data(), 1);
    setAttribute(added, "label", "");
    setAttribute(added, "shape", shapes.at(size_t(node.shape)));
    setAttribute(added, "fixedsize", "true");
    setAttribute(added, "width", std::to_string(node.size.width() / pointsPerInch));
    setAttribute(added, "height", std::to_string(node.size.height() / pointsPerInch));
    m_nodes.push_back(added);
}

void DotGraph::addEdge(const GraphOutline::Edge &edge)
{
    constexpr std::array tips{"none", "forward", "back", "both"};
    Agedge_t *added = agedge(m_root, m_nodes.at(edge.from.node), m_nodes.at(edge.to.node), nullptr, 1);
    setAttribute(added, "arrowsize", "0.7");
    setAttribute(added, "dir", tips.at((edge.from.hasTip ? 2 : 0) + (edge.to.hasTip ? 1 : 0)));
    setAttribute(added, "ltail", clusterName(edge.from.group));
    setAttribute(added, "lhead", clusterName(edge.to.group));
    // Graphviz keeps two edges between the same nodes apart only if both have a label, or neither.
    constexpr QSizeF blank(16, 16);
    const bool needsBlank =
        edge.label.isEmpty() && std::ranges::any_of(m_outline.edges, [&](const GraphOutline::Edge &other) {
            return !other.label.isEmpty()
                && std::minmax(other.from.node, other.to.node) == std::minmax(edge.from.node, edge.to.node);
        });
    reserveLabel(added, needsBlank ? blank : edge.label);
    m_edges.push_back(added);
}

QRectF DotGraph::boxAround(pointf centre, QSizeF size) const
{
    QRectF box(QPointF(), size);
    box.moveCenter(pointOf(centre));
    return box;
}

QRectF DotGraph::boxOf(const textlabel_t *label, QSizeF size) const
{
    return label && !size.isEmpty() ? boxAround(label->pos, size) : QRectF();
}

GraphLayout::Edge DotGraph::curveOf(Agedge_t *edge) const
{
    GraphLayout::Edge result;
    if (!ED_spl(edge) || ED_spl(edge)->size == 0)
        return result;
    const bezier &curve = ED_spl(edge)->list[0];
    for (const pointf &point : std::span(curve.list, curve.size))
        result.curve << pointOf(point);
    result.fromTip = curve.sflag ? pointOf(curve.sp) : result.curve.front();
    result.toTip = curve.eflag ? pointOf(curve.ep) : result.curve.back();
    return result;
}

/// Empty if Graphviz refuses.
QByteArray serializedLayoutOf(const GraphOutline &outline)
{
    // Graphviz reads numbers as the locale writes them.
    std::setlocale(LC_NUMERIC, "C");
    QByteArray bytes;
    if (DotGraph graph(outline); graph.layOut()) {
        const GraphLayout layout = graph.layout();
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream << layout.size << layout.nodes << layout.edges << layout.groups;
    }
    return bytes;
}

} // namespace

Result<> checkGraphSize(size_t nodes, size_t edges)
{
    if (nodes <= GraphOutline::mostNodes && edges <= GraphOutline::mostEdges)
        return {};
    return Error{formatMessage(QObject::tr("It has more than %1 nodes or %2 edges."), GraphOutline::mostNodes,
                               GraphOutline::mostEdges)};
}

Result<GraphLayout> layOut(const GraphOutline &graph)
{
    if (const Result<> fits = checkGraphSize(graph.nodes.size(), graph.edges.size()); !fits)
        return fits.error();
    // Graphviz is not thread-safe, takes minutes over some small graphs, and crashes on others.
    const std::optional<QByteArray> bytes =
        runIsolated([graph] { return serializedLayoutOf(graph); }, timeLimit);
    if (!bytes)
        return Error{
            formatMessage(QObject::tr("Graphviz found no layout within %1 seconds."), timeLimit.count())};
    if (bytes->isEmpty())
        return Error{
            formatMessage(QObject::tr("Graphviz could not lay it out. Its \"dot\" plugin may be missing."))};
    GraphLayout layout;
    QDataStream stream(*bytes);
    stream >> layout.size >> layout.nodes >> layout.edges >> layout.groups;
    return layout;
}

} // namespace sightglass
