#pragma once

#include "core/graphs/graph_layout.h"
#include "core/protocols/discovery.h"
#include "ui/debugger/session_pane.h"
#include "ui/widgets/background_work.h"

namespace sightglass {

/// The agent's graph, with the nodes that have run by the cursor and those that are running at it.
class GraphPane : public SessionPane
{
    Q_OBJECT

public:
    /// Asks the thread's server for the graph.
    explicit GraphPane(DebugSession &session);

signals:
    /// There is a graph to show, or a reason why it could not be had.
    void hasContent();

protected:
    void refresh() override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    struct Visit {
        int count = 0;
        bool isRunning = false;
        bool hasFailed = false;
        Position first = 0; ///< Of the latest.
    };

    void take(const Result<AgentGraph> &graph);
    void present(const AgentGraph &graph, const Result<GraphLayout> &layout);
    QTransform fit() const;
    void paintNode(QPainter &painter, size_t index) const;

    AgentGraph m_graph;
    GraphLayout m_layout;
    std::vector<Visit> m_visits; ///< By node.
    QString m_failure;
    BackgroundWork m_layingOut;
};

} // namespace sightglass
