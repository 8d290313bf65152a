#pragma once

#include <QWidget>

namespace sightglass {

class Ticker;

/// Agents, with subagents under them, each thinking or idle.
class AgentList : public QWidget
{
    Q_OBJECT

public:
    struct Agent {
        QString name;
        bool thinking = false;
        QString condition; ///< Said in place of either, if there is one.
        bool isSubagent = false;
        bool operator==(const Agent &) const = default;
    };

    AgentList();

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
