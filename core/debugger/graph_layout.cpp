#include "core/debugger/graph_layout.h"

#include "core/format_message.h"

#include <gvc.h>

#include <clocale>
#include <span>

namespace sightglass {
namespace {

constexpr size_t mostNodes = 200;
constexpr size_t mostEdges = 600;
constexpr double pointsPerInch = 72;

// Graphviz 2.43, which Debian 12 has, takes strings that are not const.
void setAttribute(void *object, std::string name, std::string value)
{
    std::string none;
    agsafeset(object, name.data(), value.data(), none.data());
}

std::string inches(double points)
{
    return QByteArray::number(points / pointsPerInch).toStdString();
}

GraphLayout::Edge curveOf(Agedge_t *edge, double height)
{
    GraphLayout::Edge result;
    if (!ED_spl(edge) || ED_spl(edge)->size == 0)
        return result;
    const bezier &curve = ED_spl(edge)->list[0];
    for (const pointf &point : std::span(curve.list, curve.size))
        result.curve.emplace_back(point.x, height - point.y);
    result.tip = curve.eflag ? QPointF(curve.ep.x, height - curve.ep.y) : result.curve.back();
    return result;
}

/// Graphviz reads numbers as the process's locale writes them.
class PlainNumbers
{
public:
    PlainNumbers() { std::setlocale(LC_NUMERIC, "C"); }
    ~PlainNumbers() { std::setlocale(LC_NUMERIC, m_locale.c_str()); }
    Q_DISABLE_COPY_MOVE(PlainNumbers)

private:
    std::string m_locale = std::setlocale(LC_NUMERIC, nullptr);
};

} // namespace

Result<GraphLayout> layOut(const AgentGraph &graph, const std::vector<QSizeF> &sizes)
{
    if (graph.nodes.size() > mostNodes || graph.edges.size() > mostEdges)
        return Error{
            formatMessage(QObject::tr("The graph has more than %1 nodes or %2 edges, and is not drawn."),
                          mostNodes, mostEdges)};
    static GVC_t *const context = gvContext();
    const PlainNumbers plainNumbers;
    std::string name = "graph";
    const std::unique_ptr<Agraph_t, decltype(&agclose)> root(agopen(name.data(), Agdirected, nullptr),
                                                             agclose);
    setAttribute(root.get(), "rankdir", "LR");
    setAttribute(root.get(), "ranksep", "0.35");

    // The library gets no name of the agent's: it would read some as markup or as files.
    std::vector<Agnode_t *> nodes;
    for (const QSizeF &size : sizes) {
        name = std::to_string(nodes.size());
        Agnode_t *node = nodes.emplace_back(agnode(root.get(), name.data(), 1));
        setAttribute(node, "label", "");
        setAttribute(node, "shape", "box");
        setAttribute(node, "fixedsize", "true");
        setAttribute(node, "width", inches(size.width()));
        setAttribute(node, "height", inches(size.height()));
    }
    std::vector<Agedge_t *> edges;
    for (const AgentGraph::Edge &edge : graph.edges) {
        edges.push_back(agedge(root.get(), nodes.at(edge.from), nodes.at(edge.to), nullptr, 1));
        setAttribute(edges.back(), "arrowsize", "0.6");
    }
    if (gvLayout(context, root.get(), "dot") != 0)
        return Error{formatMessage(
            QObject::tr("Graphviz could not lay the graph out. Its \"dot\" plugin may be missing."))};

    GraphLayout layout{{GD_bb(root.get()).UR.x, GD_bb(root.get()).UR.y}};
    for (size_t index = 0; index < nodes.size(); ++index) {
        QRectF &box = layout.nodes.emplace_back(QPointF(), sizes[index]);
        box.moveCenter({ND_coord(nodes[index]).x, layout.size.height() - ND_coord(nodes[index]).y});
    }
    for (Agedge_t *edge : edges)
        layout.edges.push_back(curveOf(edge, layout.size.height()));
    gvFreeLayout(context, root.get());
    return layout;
}

} // namespace sightglass
