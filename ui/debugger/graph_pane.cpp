#include "ui/debugger/graph_pane.h"

#include "core/approvals/breakpoint.h"
#include "core/threads/thread_session.h"
#include "ui/diagrams/flowchart_painting.h"
#include "ui/theme/painting.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace sightglass {
namespace {

constexpr int margin = 16;
constexpr int widestNode = 200;

int stepOfKey(const QKeyEvent &event)
{
    if (event.key() == Qt::Key_Left || event.key() == Qt::Key_Up)
        return -1;
    return event.key() == Qt::Key_Right || event.key() == Qt::Key_Down ? 1 : 0;
}

} // namespace

GraphPane::GraphPane(DebugSession &session)
    : SessionPane(session)
{
    setAccessibleName(tr("Graph"));
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    connect(&session.debugged(), &ThreadSession::statusChanged, this, &GraphPane::followThread);
    followThread();
}

// A thread that has not run yet can still be given another agent.
void GraphPane::followThread()
{
    const Connection *connection = session().debugged().connection();
    if (!connection)
        return;
    if (const std::pair place(connection->url, connection->agent); std::exchange(m_askedOf, place) != place) {
        describeGraph(*connection, this, [this, place](const Result<AgentGraph> &graph) {
            if (m_askedOf == place)
                take(graph);
        });
    }
    const Result<Breakpoints> set = Breakpoints::fromJson(breakpointsSetting.valueIn(connection->settings));
    m_breakpoints = set ? *set : Breakpoints();
    if (isVisible())
        describe();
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
    m_graph = layout ? graph : AgentGraph();
    m_layout = layout ? *layout : GraphLayout();
    m_failure = layout ? QString() : textOf(layout.error().message);
    m_order.clear();
    for (size_t index = 0; index < m_graph.nodes.size(); ++index) {
        if (!m_graph.nodes[index].isTerminal)
            m_order.push_back(index);
    }
    std::ranges::sort(m_order, {}, [this](size_t index) {
        const QPoint centre = m_layout.nodes[qsizetype(index)].center().toPoint();
        return std::pair(centre.x(), centre.y());
    });
    m_current = m_order.empty() ? 0 : m_order.front();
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
    describe();
}

void GraphPane::describe()
{
    const Question *breakpoint = breakpointAmong(session().debugged().summary().questions);
    QStringList states;
    for (size_t index = 0; index < m_visits.size(); ++index) {
        const std::string &name = m_graph.nodes[index].name;
        Visit &visit = m_visits[index];
        visit.isDue = breakpoint && cursorPosition() == timeline().end() && isDueAt(*breakpoint, name);
        const std::pair<bool, QString> facts[] = {
            {hasFocus() && index == m_current, tr("%1 is selected")},
            {visit.count > 0, visit.isRunning ? tr("%1 is running") : tr("%1 has run")},
            {visit.isDue, tr("%1 is next")},
            {m_breakpoints.before.contains(name) || m_graph.breakpoints.before.contains(name),
             tr("stops before %1")},
            {m_breakpoints.after.contains(name) || m_graph.breakpoints.after.contains(name),
             tr("stops after %1")}};
        for (const auto &[holds, words] : facts) {
            if (holds)
                states << words.arg(textOf(name));
        }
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

std::optional<size_t> GraphPane::nodeAt(QPointF point) const
{
    const auto found = std::ranges::find_if(m_order, [&](size_t index) {
        return fit().mapRect(m_layout.nodes[qsizetype(index)]).contains(point);
    });
    return found == m_order.end() ? std::nullopt : std::optional(*found);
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
    if (takesBreakpoints() && m_breakpoints.isEmpty())
        paintText(painter, QRect(0, height() - theme().px(24), width(), theme().px(20)),
                  tr("Click a node to stop before or after it"), Type::Secondary, Color::Faint,
                  Qt::AlignHCenter);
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
    const QRect box = m_layout.nodes[index].toRect();
    const QString name = textOf(m_graph.nodes[index].name);
    if (visit.count == 0 && !visit.isDue) {
        const bool isTerminal = m_graph.nodes[index].isTerminal;
        paintBox(painter, box, isTerminal ? 15 : metrics::controlRadius, theme().color(Color::Raised),
                 theme().color(Color::Border));
        paintText(painter, box, name, Type::Interface, isTerminal ? Color::Faint : Color::Muted,
                  Qt::AlignHCenter);
    } else {
        const auto [hue, icon] = visit.isDue     ? std::pair(Color::Warning, Icon::Pause)
                               : visit.isRunning ? std::pair(Color::Accent, Icon::Play)
                               : visit.hasFailed ? std::pair(Color::Danger, Icon::X)
                                                 : std::pair(Color::Success, Icon::Check);
        paintBox(painter, box, metrics::controlRadius, theme().tint(hue), theme().color(hue));
        const QRect inside = box.adjusted(theme().px(10), 0, -theme().px(4), 0);
        paintIcon(painter, QRect(inside.topLeft(), QSize(theme().px(14), box.height())), icon, hue);
        paintText(painter, inside.adjusted(theme().px(20), 0, 0, 0), name, Type::Interface, Color::Text);
    }
    if (hasFocus() && index == m_current)
        paintFocusRing(painter, box + (QMargins() + theme().px(4)), metrics::controlRadius + 4);
    paintBreakpoint(painter, index, &Breakpoints::before);
    paintBreakpoint(painter, index, &Breakpoints::after);
}

// A dot on the side where the run stops. It is a ring if the graph's own code has put it there.
void GraphPane::paintBreakpoint(QPainter &painter, size_t index, Side side) const
{
    const std::string &name = m_graph.nodes[index].name;
    const bool isOwn = (m_graph.breakpoints.*side).contains(name);
    if (!isOwn && !(m_breakpoints.*side).contains(name))
        return;
    const QRectF &box = m_layout.nodes[index];
    const QPointF centre(side == &Breakpoints::before ? box.left() : box.right(), box.center().y());
    // It keeps its size in a graph that is shrunk to fit.
    const double radius = theme().px(5) / fit().m11();
    painter.setPen(QPen(theme().color(Color::Danger), radius / 3));
    painter.setBrush(theme().color(isOwn ? Color::Canvas : Color::Danger));
    painter.drawEllipse(centre, radius, radius);
}

// The arrows would otherwise move the debugger's cursor.
bool GraphPane::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && stepOfKey(*static_cast<QKeyEvent *>(event)) != 0)
        event->accept();
    return SessionPane::event(event);
}

void GraphPane::mousePressEvent(QMouseEvent *event)
{
    if (const std::optional<size_t> node = nodeAt(event->position()))
        activate(*node);
}

void GraphPane::mouseMoveEvent(QMouseEvent *event)
{
    const std::optional<size_t> node = nodeAt(event->position());
    setCursor(node && (takesBreakpoints() || m_visits[*node].count > 0) ? Qt::PointingHandCursor
                                                                        : Qt::ArrowCursor);
}

void GraphPane::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (m_order.empty())
        SessionPane::keyPressEvent(event);
    else if (const int step = stepOfKey(*event); step != 0)
        moveCurrent(step);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space || key == Qt::Key_Menu)
        activate(m_current);
    else if ((key == Qt::Key_B || key == Qt::Key_A) && event->modifiers() == Qt::NoModifier
             && takesBreakpoints())
        toggle(m_graph.nodes[m_current].name, key == Qt::Key_B ? &Breakpoints::before : &Breakpoints::after);
    else
        event->ignore();
}

bool GraphPane::takesBreakpoints() const
{
    return session().debugged().has(Capability::Breakpoints) && session().debugged().whyReadOnly().isEmpty();
}

void GraphPane::moveCurrent(int step)
{
    const auto place = std::ranges::find(m_order, m_current) - m_order.begin() + step;
    m_current = m_order[size_t(std::clamp<std::ptrdiff_t>(place, 0, std::ssize(m_order) - 1))];
    describe();
}

void GraphPane::activate(size_t index)
{
    m_current = index;
    const Visit visit = m_visits[index];
    if (!takesBreakpoints())
        return visit.count > 0 ? session().seek(visit.first) : describe();
    setFocus();
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::string name = m_graph.nodes[index].name;
    const auto addSide = [&](Side side, const QString &text, const QString &fixedText, Qt::Key key) {
        const bool isOwn = (m_graph.breakpoints.*side).contains(name);
        QAction *stop =
            menu->addAction(isOwn ? fixedText : text, key, this, [=, this] { toggle(name, side); });
        stop->setCheckable(true);
        stop->setChecked(isOwn || (m_breakpoints.*side).contains(name));
        stop->setEnabled(!isOwn);
    };
    addSide(&Breakpoints::before, tr("Stop &before"), tr("The graph's code stops before"), Qt::Key_B);
    addSide(&Breakpoints::after, tr("Stop &after"), tr("The graph's code stops after"), Qt::Key_A);
    menu->addAction(tr("Remove all breakpoints"), this, [this] { setBreakpoints({}); })
        ->setEnabled(!m_breakpoints.isEmpty());
    menu->addSeparator();
    menu->addAction(tr("Go to its last step"), this, [this, visit] { session().seek(visit.first); })
        ->setEnabled(visit.count > 0);
    menu->popup(mapToGlobal(fit().mapRect(m_layout.nodes[index]).bottomLeft().toPoint())
                + QPoint(0, theme().px(6)));
    describe();
}

void GraphPane::toggle(const std::string &node, Side side)
{
    Breakpoints breakpoints = m_breakpoints;
    if ((breakpoints.*side).erase(node) == 0 && !(m_graph.breakpoints.*side).contains(node))
        (breakpoints.*side).insert(node);
    setBreakpoints(breakpoints);
}

void GraphPane::setBreakpoints(const Breakpoints &breakpoints)
{
    Json settings = session().debugged().connection()->settings;
    breakpointsSetting.setIn(settings, breakpoints.toJson());
    emit settingsEdited(settings);
}

} // namespace sightglass
