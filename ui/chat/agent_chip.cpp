#include "ui/chat/agent_chip.h"

#include "core/protocols/discovery.h"
#include "core/threads/thread_session.h"
#include "core/workspace/thread_agents.h"
#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QMenu>

#include <algorithm>

namespace sightglass {
namespace {

QString menuTextOf(const QString &text, int longest)
{
    return text.simplified().left(longest).replace('&', "&&");
}

} // namespace

AgentChip::AgentChip(const ThreadSession &thread, QAction *editConnection)
    : m_thread(thread)
    , m_editConnection(editConnection)
{
    const bool picks = choosesAgent(*thread.connection());
    QAction *action = picks ? makeAction(this, tr("Choose an agent"), {}, Icon::Bot) : editConnection;
    QToolButton *button = textButton(action, ButtonKind::Quiet);
    setLayout(row({}, {button}));
    if (picks) {
        m_menu = new QMenu(this);
        m_menu->setToolTipsVisible(true);
        addAction(action);
        button->setAccessibleName(action->text());
        setOpensChoices(button);
        connect(action, &QAction::triggered, this, &AgentChip::open);
    }
    const auto showName = [this, action] {
        constexpr int longestName = 32;
        action->setIconText(menuTextOf(agentName(m_thread), longestName));
    };
    connect(&thread, &ThreadSession::statusChanged, this, showName);
    showName();
}

// The server is asked each time, since a developer's graphs come and go.
void AgentChip::open()
{
    showMenu(m_agents.isEmpty() ? tr("Asking the server…") : QString());
    m_request = std::make_unique<QObject>();
    discover(*m_thread.connection(), m_request.get(), [this](const Result<Discovery> &found) {
        const std::optional<Error> failure = found ? found->refusal : found.error();
        const auto before = std::exchange(m_agents, found ? found->agents : QList<AgentInfo>());
        if (!m_menu->isVisible())
            return;
        if (m_agents.isEmpty())
            showMenu(failure ? QString::fromStdString(failure->message) : tr("The server lists no agents."));
        else if (!std::ranges::equal(before, m_agents, {}, &AgentInfo::id, &AgentInfo::id))
            showMenu({});
    });
}

void AgentChip::showMenu(const QString &remark)
{
    constexpr int longestLine = 100;
    m_menu->clear();
    if (!remark.isEmpty())
        m_menu->addAction(menuTextOf(remark, longestLine))->setEnabled(false);
    else if (!m_thread.rows().empty())
        m_menu->addAction(tr("Another agent starts a new thread"))->setEnabled(false);
    for (const AgentInfo &agent : std::as_const(m_agents)) {
        const bool isCurrent = agent.id == m_thread.connection()->agent;
        QAction *action = m_menu->addAction(menuTextOf(agent.name, longestLine));
        action->setCheckable(true);
        action->setChecked(isCurrent);
        if (!agent.description.isEmpty())
            action->setToolTip(plainToolTip(agent.description));
        if (!isCurrent)
            connect(action, &QAction::triggered, this, [this, id = agent.id] { emit chosen(id); });
    }
    m_menu->addSeparator();
    connect(m_menu->addAction(m_editConnection->text()), &QAction::triggered, m_editConnection,
            &QAction::trigger);
    m_menu->popup(mapToGlobal(QPoint(0, -m_menu->sizeHint().height())));
}

} // namespace sightglass
