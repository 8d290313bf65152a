#include "ui/debugger/graph_pane.h"

#include "core/threads/thread_session.h"
#include "ui/diagrams/flowchart_painting.h"
#include "ui/theme/painting.h"

#include <QMouseEvent>
#include <QPainter>

namespace sightglass {
namespace {

constexpr int margin = 16;
constexpr int widestNode = 200;

} // namespace

GraphPane::GraphPane(DebugSession &session)
    : SessionPane(session)
{
    setAccessibleName(tr("Graph"));
    if (const Connection *connection = session.debugged().connection())
        describeGraph(*connection, this, [this](const Result<AgentGraph> &graph) { take(graph); });
}

void GraphPane::take(const Result<AgentGraph> &graph)
{
    if (!graph)
        return present({}, graph.error());
    GraphOutline outline{GraphOutline::Direction::Right};
    for (const AgentGraph::Node &node : graph->nodes) {
        const int width =
            textWidth(textOf(node.name), Type::Interface) + theme().px(node.isTerminal ? 20 : 48);
        outline.nodes.push_back({QSizeF(std::min(theme().px(widestNode), width), theme().px(30))});
    }
    for (const AgentGraph::Edge &edge : graph->edges)
        outline.edges.push_back({{edge.from}, {.node = edge.to, .hasTip = true}});
    if (!outline.nodes.empty())
        m_layingOut.start(
            [outline] { return layOut(outline); },
            [this, graph = *graph](const Result<GraphLayout> &layout) { present(graph, layout); });
}

void GraphPane::present(const AgentGraph &graph, const Result<GraphLayout> &layout)
{
    if (layout) {
        m_graph = graph;
        m_layout = *layout;
    } else {
        m_failure = textOf(layout.error().message);
    }
    refresh();
    emit hasContent();
}

void GraphPane::refresh()
{
    m_visits.assign(m_graph.nodes.size(), {});
    const Run *run = timeline().runAt(cursorPosition());
    // A run that answers a pause goes on through the graph where the one before it stopped.
    while (run && run->parentNumber > 0 && run->parentNumber == run->number - 1
           && timeline().runs()[run->parentNumber - 1].outcome == Outcome::Interrupt)
        run = &timeline().runs()[run->parentNumber - 1];
    const std::deque<Span> &spans = timeline().spans();
    for (auto span = run ? std::ranges::lower_bound(spans, timeline().firstOf(*run), {}, &Span::first)
                         : spans.end();
         span != spans.end() && span->first <= cursorPosition(); ++span) {
        const auto node = std::ranges::find(m_graph.nodes, span->name, &AgentGraph::Node::name);
        if (span->kind != Span::Kind::Step || node == m_graph.nodes.end())
            continue;
        Visit &visit = m_visits[node - m_graph.nodes.begin()];
        const bool isRunning = span->isOpen || span->last > cursorPosition();
        visit = {visit.count + 1, isRunning, span->hasFailed && !isRunning, span->first};
    }

    QStringList states;
    for (size_t index = 0; index < m_visits.size(); ++index) {
        if (m_visits[index].count > 0)
            states << (m_visits[index].isRunning ? tr("%1 is running") : tr("%1 has run"))
                          .arg(textOf(m_graph.nodes[index].name));
    }
    setAccessibleDescription(states.join(", "));
    update();
}

QTransform GraphPane::fit() const
{
    const QSizeF room = size().shrunkBy(QMargins() + theme().px(margin));
    const double scale =
        std::min({1.0, room.width() / m_layout.size.width(), room.height() / m_layout.size.height()});
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-m_layout.size.width() / 2, -m_layout.size.height() / 2);
}

void GraphPane::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    if (!m_failure.isEmpty()) {
        painter.setPen(theme().color(Color::Muted));
        painter.drawText(rect().marginsRemoved(QMargins() + theme().px(margin)),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         tr("The graph cannot be shown. %1").arg(m_failure));
    }
    if (m_graph.nodes.empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(fit());
    for (size_t index = 0; index < m_graph.edges.size(); ++index)
        paintGraphEdge(painter, m_layout.edges[index],
                       m_graph.edges[index].isConditional ? Flowchart::Line::Dotted : Flowchart::Line::Solid);
    for (size_t index = 0; index < m_graph.nodes.size(); ++index)
        paintNode(painter, index);
}

void GraphPane::paintNode(QPainter &painter, size_t index) const
{
    const Visit &visit = m_visits[index];
    QRect box = m_layout.nodes[index].toRect();
    const QString name = textOf(m_graph.nodes[index].name);
    if (visit.count == 0) {
        paintBox(painter, box, m_graph.nodes[index].isTerminal ? 15 : metrics::controlRadius,
                 theme().color(Color::Raised), theme().color(Color::Border));
        paintText(painter, box, name, Type::Interface, Color::Faint, Qt::AlignHCenter);
        return;
    }
    const Color hue = visit.isRunning ? Color::Accent : visit.hasFailed ? Color::Danger : Color::Success;
    paintBox(painter, box, metrics::controlRadius, theme().tint(hue), theme().color(hue));
    box.adjust(theme().px(10), 0, -theme().px(4), 0);
    paintIcon(painter, QRect(box.topLeft(), QSize(theme().px(14), box.height())),
              visit.isRunning   ? Icon::Play
              : visit.hasFailed ? Icon::X
                                : Icon::Check,
              hue);
    paintText(painter, box.adjusted(theme().px(20), 0, 0, 0), name, Type::Interface, Color::Text);
}

void GraphPane::mousePressEvent(QMouseEvent *event)
{
    for (size_t index = 0; index < m_graph.nodes.size(); ++index) {
        if (m_visits[index].count > 0 && fit().mapRect(m_layout.nodes[index]).contains(event->position()))
            return session().seek(m_visits[index].first);
    }
}

} // namespace sightglass
