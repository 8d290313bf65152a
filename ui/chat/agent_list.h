#pragma once

#include <QWidget>

namespace sightglass {

class Ticker;

/// The agent, with its subagents under it, each thinking or idle.
class AgentList : public QWidget
{
    Q_OBJECT

public:
    struct Agent {
        QString name;
        bool thinking = false;
        bool operator==(const Agent &) const = default;
    };

    AgentList();

    /// The first is the agent itself.
    void setAgents(const QList<Agent> &agents);
    const QList<Agent> &agents() const { return m_agents; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void fitToAgents();

    QList<Agent> m_agents;
    Ticker *m_ticker;
};

} // namespace sightglass
