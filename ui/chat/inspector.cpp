#include "ui/chat/inspector.h"

#include "core/threads/thread_session.h"
#include "ui/chat/agent_list.h"
#include "ui/chat/run_facts.h"
#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/json_view.h"
#include "ui/widgets/labels.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScrollArea>

namespace sightglass {
namespace {

Label *heading(const QString &text)
{
    auto *label = new Label(Type::CaptionStrong, Color::Faint, text);
    setZoomedHeight(label, metrics::controlHeight);
    return label;
}

Pane *section(const QMargins &margins, std::initializer_list<LayoutItem> items)
{
    return new Pane(Color::Chrome, Qt::TopEdge, column({2, margins}, items));
}

} // namespace

Inspector::Inspector()
    : Pane(Color::Chrome)
    , m_facts(new RunFacts)
    , m_state(new JsonView)
    , m_noState(new Label(Type::Secondary, Color::Faint, tr("The agent has shared none")))
    , m_changes(new Label(Type::CaptionStrong, Color::Accent))
    , m_copyState(iconButton(makeAction(this, tr("Copy the state"), {}, Icon::Copy)))
    , m_agents(new AgentList)
    , m_problemIcon(new IconLabel({}))
    , m_problemCount(new Label(Type::Interface, Color::Muted))
    , m_showProblems(textButton(makeAction(this, tr("Show")), ButtonKind::Link))
{
    m_state->setAccessibleName(tr("Shared state"));
    setZoomedHeight(m_problemCount, metrics::controlHeight);
    auto *title =
        new Pane(Color::Chrome, Qt::BottomEdge,
                 row({0, {20, 0, 20, 0}}, {new Label(Type::InterfaceMedium, Color::Text, tr("Last run"))}));
    setZoomedHeight(title, metrics::paneHeaderHeight);
    QWidget *sections = widgetOf(column(
        {}, {row({0, {20, 12, 20, 12}}, {m_facts}),
             section({0, 10, 0, 0},
                     {row({4, {20, 0, 14, 0}}, {Grow{heading(tr("Shared state"))}, m_changes, m_copyState})}),
             Grow{m_state}, row({0, {20, 0, 20, 12}}, {m_noState}),
             section({20, 10, 20, 10}, {heading(tr("Agents")), m_agents}),
             section({20, 10, 16, 10}, {heading(tr("Problems")),
                                        row({8}, {m_problemIcon, Grow{m_problemCount}, m_showProblems})}),
             Stretch{}}));
    setLayout(column({}, {title, Grow{scrolling(sections)}}));

    connect(m_showProblems, &QToolButton::triggered, this, &Inspector::problemsRequested);
    connect(m_copyState, &QToolButton::triggered, this, [this] {
        const std::string text = m_state->lines().value().serialize(Json::Layout::Indented);
        QGuiApplication::clipboard()->setText(QString::fromStdString(text));
    });
}

void Inspector::setThread(ThreadSession *thread)
{
    if (m_thread == thread)
        return;
    if (m_thread)
        m_thread->disconnect(this);
    m_thread = thread;
    if (thread)
        connect(thread, &ThreadSession::statusChanged, this, &Inspector::refresh);
    m_state->reset({});
    refresh();
}

void Inspector::showEvent(QShowEvent *)
{
    refresh();
}

void Inspector::refresh()
{
    if (!m_thread || !isVisible())
        return;
    m_facts->present(m_thread->summary());
    refreshState();
    refreshAgents();
    refreshProblems();
}

void Inspector::refreshState()
{
    const Json &state = m_thread->summary().state;
    const bool shared = state.hasValue() && state != Json::object();
    // The first state is news in every line, and marking all of them would say nothing.
    const bool hadMessages = m_state->lines().value()["messages"].exists();
    if (shared && m_state->lines().count() > 0)
        m_state->change(state);
    else
        m_state->reset(shared ? state : Json());
    // Many agents keep the conversation in their state, where it would push all else out of sight.
    if (!hadMessages)
        m_state->foldMember("messages");
    const int changes = m_state->lines().changeCount();
    m_changes->showText(changes > 0 ? countText(changes, Noun::Change) : QString());
    m_state->setVisible(shared);
    setFocusProxy(shared ? m_state : nullptr);
    m_copyState->setVisible(shared);
    m_noState->setVisible(!shared);
}

void Inspector::refreshAgents()
{
    const Summary &summary = m_thread->summary();
    const QStringList thinking = thinkingAgents(*m_thread);
    QList<AgentList::Agent> agents;
    const auto add = [&](const std::string &key, const std::string &condition, bool isSubagent) {
        const QString name = QString::fromStdString(key);
        agents.append({name.isEmpty() ? agentName(*m_thread) : name, thinking.contains(name),
                       QString::fromStdString(condition), isSubagent});
    };
    for (const KnownAgent &agent : summary.agents)
        add(agent.name, agent.condition, false);
    if (agents.isEmpty())
        add({}, summary.awaitsReply() ? tr("Waiting for you").toStdString() : "", false);
    for (const std::string &subagent : summary.subagents)
        add(subagent, {}, true);
    m_agents->setAgents(agents);
}

void Inspector::refreshProblems()
{
    const Summary &summary = m_thread->summary();
    const int count = problemCount(summary);
    const qint64 lints = std::ssize(summary.problems) - count;
    const QString text =
        problemCountText(summary) + (lints > 0 ? ", " + countText(lints, Noun::Lint) : QString());
    if (text == m_problemCount->text())
        return;
    m_problemCount->setText(text);
    m_problemIcon->setIcon(count > 0 ? themedIcon(Icon::TriangleAlert, Color::Warning)
                                     : themedIcon(Icon::CircleCheck, Color::Success));
    m_showProblems->setVisible(!summary.problems.empty());
}

} // namespace sightglass
