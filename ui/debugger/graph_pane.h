#pragma once

#include "core/graphs/graph_layout.h"
#include "core/protocols/discovery.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/background_work.h"

namespace sightglass {

/// The agent's graph, with the nodes that have run by the cursor and those that are running at it. A node's
/// menu sets the thread's breakpoints.
class GraphPane : public SessionPane
{
    Q_OBJECT

public:
    /// Asks the thread's server for the graph.
    explicit GraphPane(DebugSession &session);

signals:
    /// There is a graph to show, or a reason why it could not be had.
    void hasContent();
    /// All the thread's settings, with its breakpoints changed.
    void settingsEdited(const sightglass::Json &settings);

protected:
    void refresh() override;
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    using Side = Breakpoints::Nodes Breakpoints::*;
    struct Visit {
        int count = 0;
        bool isRunning = false;
        bool hasFailed = false;
        Position first = 0; ///< Of the latest.
        bool isDue = false; ///< The run waits at a breakpoint before it.
    };

    void followThread();
    void take(const Result<AgentGraph> &graph);
    void present(const AgentGraph &graph, const Result<GraphLayout> &layout);
    void describe();
    QTransform fit() const;
    std::optional<size_t> nodeAt(QPointF point) const;
    void paintNode(QPainter &painter, size_t index) const;
    void paintBreakpoint(QPainter &painter, size_t index, Side side) const;
    bool takesBreakpoints() const;
    void moveCurrent(int step);
    void activate(size_t index);
    void toggle(const std::string &node, Side side);
    void setBreakpoints(const Breakpoints &breakpoints);

    std::optional<std::pair<QUrl, QString>> m_askedOf; ///< The server and the agent.
    AgentGraph m_graph;
    GraphLayout m_layout;
    std::vector<Visit> m_visits; ///< By node.
    std::vector<size_t> m_order; ///< The nodes that do work, from left to right.
    size_t m_current = 0; ///< The node that has the keyboard.
    Breakpoints m_breakpoints;
    QString m_failure;
    BackgroundWork m_layingOut;
};

} // namespace sightglass
