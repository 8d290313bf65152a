#include "ui/chat/agent_list.h"

#include "ui/theme/painting.h"
#include "ui/widgets/ticker.h"

#include <QPaintEvent>
#include <QPainter>

namespace sightglass {
namespace {

constexpr int rowHeight = 30;

/// Paints at the right of `row`, and returns the width taken.
int paintActivity(QPainter &painter, const QRect &row, const AgentList::Agent &agent)
{
    if (!agent.thinking || !agent.condition.isEmpty()) {
        const QString word = agent.condition.isEmpty() ? AgentList::tr("Idle") : agent.condition;
        return paintText(painter, row, word, Type::Secondary, Color::Faint, Qt::AlignRight);
    }
    const Theme &look = theme();
    const Pill pill{AgentList::tr("Thinking")};
    QRect box({}, pillSize(pill) + QSize(look.px(21), 0));
    box.moveCenter(row.center());
    box.moveRight(row.right());
    paintBox(painter, box, metrics::pillHeight, look.tint(pill.hue));
    paintThinkingDots(painter,
                      QRect(box.left() + look.px(8), box.top(), look.px(metrics::iconSize), box.height()));
    paintText(painter, box.adjusted(0, 0, -look.px(8), 0), pill.text, Type::CaptionStrong, pill.hue,
              Qt::AlignRight);
    return box.width();
}

} // namespace

AgentList::AgentList()
    : m_ticker(new Ticker(this, animationInterval))
{
    setAccessibleName(tr("Agents"));
    connect(m_ticker, &Ticker::ticked, this, qOverload<>(&QWidget::update));
    followTheme(this, [this] { fitToAgents(); });
}

void AgentList::setAgents(const QList<Agent> &agents)
{
    if (std::exchange(m_agents, agents) == agents)
        return;
    m_ticker->setWanted(std::ranges::any_of(agents, &Agent::thinking));
    fitToAgents();
    update();
}

void AgentList::paintEvent(QPaintEvent *event)
{
    const Theme &look = theme();
    const int step = look.px(rowHeight);
    QPainter painter(this);
    for (int index = event->rect().top() / step;
         index < m_agents.size() && index * step <= event->rect().bottom(); ++index) {
        const bool isMain = !m_agents[index].isSubagent;
        const QRect row(0, index * step, width(), step);
        paintIcon(painter, QRect(row.topLeft(), QSize(look.px(metrics::iconSize), step)),
                  isMain ? Icon::Bot : Icon::CornerDownRight, isMain ? Color::Muted : Color::Faint);
        const int taken = paintActivity(painter, row, m_agents[index]);
        paintText(painter, row.adjusted(look.px(24), 0, -taken - look.px(8), 0), m_agents[index].name,
                  Type::Interface, isMain ? Color::Text : Color::Muted);
    }
}

void AgentList::fitToAgents()
{
    setFixedHeight(int(m_agents.size()) * theme().px(rowHeight));
}

} // namespace sightglass
