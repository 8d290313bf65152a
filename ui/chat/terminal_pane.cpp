#include "ui/chat/terminal_pane.h"

#include "core/threads/thread_session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/terminal_view.h"

#include <QComboBox>

namespace sightglass {

TerminalPane::TerminalPane(const ThreadSession &thread)
    : m_thread(thread)
    , m_fold(makeAction(this, tr("Terminal"), tr("Ctrl+`"), Icon::ChevronDown))
    , m_agents(new QComboBox)
    , m_condition(new Label(Type::Secondary, Color::Faint))
    , m_view(new TerminalView)
{
    constexpr int usualName = 12;
    m_agents->setAccessibleName(tr("Whose terminal"));
    m_agents->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_agents->setMinimumContentsLength(usualName);
    setZoomedHeight(m_agents, metrics::controlHeight);
    m_view->setAccessibleName(m_fold->text());
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QLayout *content =
        column({4, {20, 6, 8, 6}}, {row({8}, {new IconLabel(themedIcon(Icon::Terminal)),
                                              new Label(Type::InterfaceMedium, Color::Text, m_fold->text()),
                                              m_agents, Grow{m_condition}, iconButton(m_fold)}),
                                    Grow{m_view}});
    setLayout(column({0, {0, 0, 0, 12}}, {new Pane(Color::Chrome, Qt::TopEdge | Qt::BottomEdge, content)}));
    addAction(m_fold);
    connect(m_fold, &QAction::triggered, this, [this] { setFolded(!m_view->isHidden()); });
    connect(m_agents, &QComboBox::currentIndexChanged, this, &TerminalPane::refreshScreen);
    connect(&thread, &ThreadSession::statusChanged, this, &TerminalPane::refresh);
    hide();
}

void TerminalPane::showAgent(const QString &name)
{
    m_agents->setCurrentText(name);
}

void TerminalPane::showEvent(QShowEvent *)
{
    refreshScreen();
}

void TerminalPane::refresh()
{
    for (const KnownAgent &agent : m_thread.summary().agents) {
        if (const QString name = QString::fromStdString(agent.name);
            agent.screen && m_agents->findText(name) < 0)
            m_agents->addItem(name);
    }
    setVisible(m_agents->count() > 0);
    refreshScreen();
}

void TerminalPane::refreshScreen()
{
    const std::vector<KnownAgent> &agents = m_thread.summary().agents;
    const QString name = m_agents->currentText();
    const auto agent = std::ranges::find(agents, name.toStdString(), &KnownAgent::name);
    if (agent == agents.end() || !isVisible())
        return;
    m_condition->setText(QString::fromStdString(agent->condition));
    if (m_view->isHidden())
        return;
    if (std::exchange(m_shownAgent, name) == name)
        m_view->advance(agent->screen);
    else
        m_view->present(agent->screen);
}

void TerminalPane::setFolded(bool isFolded)
{
    m_view->setHidden(isFolded);
    m_fold->setIcon(themedIcon(isFolded ? Icon::ChevronUp : Icon::ChevronDown));
    setSizePolicy(QSizePolicy::Preferred, isFolded ? QSizePolicy::Fixed : QSizePolicy::Preferred);
    refreshScreen();
}

} // namespace sightglass
