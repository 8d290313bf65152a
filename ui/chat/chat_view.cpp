#include "ui/chat/chat_view.h"

#include "core/protocols/known_commands.h"
#include "core/protocols/registry.h"
#include "core/workspace/taps.h"
#include "core/workspace/workspace.h"
#include "ui/chat/chat_page.h"
#include "ui/chat/connect_page.h"
#include "ui/chat/connection_list.h"
#include "ui/chat/inspector.h"
#include "ui/chat/sidebar.h"
#include "ui/chat/thread_actions.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/side_panes.h"

#include <QStackedWidget>

namespace sightglass {
namespace {

ThreadKey keyOf(const ThreadSession *thread)
{
    return thread ? thread->key() : 0;
}

} // namespace

ChatView::ChatView(Workspace &workspace)
    : m_workspace(workspace)
    , m_toggleSidebar(makeAction(this, tr("Sidebar"), tr("Ctrl+B"), Icon::PanelLeft))
    , m_toggleInspector(makeAction(this, tr("Inspector"), tr("Ctrl+I"), Icon::PanelRight))
    , m_pages(new QStackedWidget)
    , m_inspector(new Inspector)
    , m_threadActions(new ThreadActions(workspace, this, this))
{
    QAction *start = command(tr("New thread"), tr("Ctrl+N"), [this] { newThread(); });
    start->setIcon(themedIcon(Icon::SquarePen));
    QAction *add = command(tr("Connect an agent"), tr("Ctrl+Shift+N"), [this] { addConnection(); });
    add->setIcon(themedIcon(Icon::Plus));
    m_startingActions = {start, add};
    m_connections = new ConnectionList(workspace.connections(), add);
    m_sidebar = new Sidebar(workspace, start, m_connections);
    m_panes = new SidePanes({"sidebar", m_sidebar, m_toggleSidebar, 264, 900}, m_pages,
                            {"inspector", m_inspector, m_toggleInspector, 300, 1200});
    setLayout(column({}, {m_panes}));
    addThreadCommands();
    connectParts();
}

void ChatView::connectTo(const QString &url)
{
    addConnection();
    m_connectPage->submitUrl(url);
}

void ChatView::startCommand(const Command &command)
{
    Connection connection{
        .name = agentNameOf(command.words), .protocol = commandProtocol(), .command = command};
    for (Connection saved : m_workspace.connections().all()) {
        if (!saved.command || addressOf(saved) != addressOf(connection))
            continue;
        saved.command->words = command.words;
        for (const Variable &variable : command.environment) {
            saved.command->environment.removeIf(
                [&](const Variable &old) { return old.name == variable.name; });
            saved.command->environment.append(variable);
        }
        connection = saved;
    }
    startThread(m_workspace.connections().save(connection));
}

void ChatView::startDemo()
{
    const Result<Connection> demo = m_workspace.startDemo();
    const Result<> sent = demo
                            ? m_workspace.newThread(*demo)->send(
                                  {tr("Checkout got slower this morning. Find out why and propose a fix.")})
                            : demo.error();
    if (!sent) {
        addConnection();
        m_connectPage->showError(QString::fromStdString(sent.error().message));
    }
}

void ChatView::openThread(ThreadKey key)
{
    if (ThreadSession *thread = m_workspace.openThread(key))
        showThread(thread);
}

void ChatView::openHit(const SearchHit &hit)
{
    if (ThreadSession *thread = m_workspace.openThread(hit.thread)) {
        showThread(thread);
        m_pageOf[thread]->showHit(hit.row, hit.match);
    }
}

void ChatView::showRow(RowId row)
{
    if (m_lastShown)
        m_pageOf[m_lastShown]->showRow(row);
}

void ChatView::showConversation()
{
    showThread(m_lastShown);
    if (m_lastShown)
        m_pageOf[m_lastShown]->showConversation();
}

void ChatView::setFoldsIntermediateText(bool folds)
{
    m_foldsIntermediateText = folds;
    for (ChatPage *page : std::as_const(m_pageOf))
        page->setFoldsIntermediateText(folds);
}

void ChatView::setSendKey(SendKey key)
{
    m_sendKey = key;
    for (ChatPage *page : std::as_const(m_pageOf))
        page->setSendKey(key);
}

ThreadSession *ChatView::currentThread() const
{
    return m_pages->currentWidget() == m_connectPage ? nullptr : m_lastShown;
}

void ChatView::showEvent(QShowEvent *)
{
    if (m_pages->count() == 0)
        addConnection();
}

QAction *ChatView::command(const QString &text, const QKeySequence &keys, const std::function<void()> &run)
{
    QAction *action = makeAction(this, text, keys);
    addAction(action);
    connect(action, &QAction::triggered, this, run);
    return action;
}

void ChatView::addThreadCommands()
{
    const auto step = [this](int direction) {
        openThread(m_sidebar->threadAfter(keyOf(m_lastShown), direction));
    };
    command(tr("Previous thread"), tr("Alt+Up"), [step] { step(-1); });
    command(tr("Next thread"), tr("Alt+Down"), [step] { step(1); });
    command(tr("Try the scripted demo"), {}, [this] { startDemo(); });
    command(tr("Next pane"), Qt::Key_F6, [this] { focusNextPane(); });
}

void ChatView::connectParts()
{
    connect(&m_workspace, &Workspace::threadOpened, this,
            [this](ThreadSession *thread, Workspace::Opening opening) {
                addPage(thread);
                if (opening == Workspace::Opening::ToBeShown)
                    showThread(thread);
            });
    connect(&m_workspace, &Workspace::threadAboutToClose, this, &ChatView::removePage);
    connect(m_sidebar, &Sidebar::threadChosen, this, &ChatView::openThread);
    connect(m_sidebar, &Sidebar::renamingEnded, this, [this] { m_pages->currentWidget()->setFocus(); });
    connect(m_threadActions, &ThreadActions::renameRequested, this, &ChatView::renameThread);
    connect(m_threadActions, &ThreadActions::savingAsTestRequested, this, &ChatView::savingAsTestRequested);
    connect(m_threadActions, &ThreadActions::rerunRequested, this, &ChatView::rerunRequested);
    connect(m_sidebar, &Sidebar::savingAsTestRequested, this, &ChatView::savingAsTestRequested);
    connect(m_sidebar, &Sidebar::rerunRequested, this, &ChatView::rerunRequested);
    connect(m_connections, &ConnectionList::chosen, this, &ChatView::startThread);
    connect(m_connections, &ConnectionList::serverThreadsRequested, this,
            [this](const Connection &connection) {
                startThread(connection);
                m_pageOf[m_lastShown]->showServerThreads();
            });
    connect(m_connections, &ConnectionList::editRequested, this, &ChatView::editConnection);
    connect(m_inspector, &Inspector::problemsRequested, this,
            [this] { m_pageOf[m_lastShown]->showProblems(); });
}

// Its text takes a quarter of the time to the first paint, and most starts never show it.
ConnectPage &ChatView::connectPage()
{
    if (m_connectPage)
        return *m_connectPage;
    m_connectPage = new ConnectPage(m_workspace.connections());
    m_pages->addWidget(m_connectPage);
    connect(m_connectPage, &ConnectPage::added, this, [this](const Connection &connection) {
        startThread(m_workspace.connections().save(connection));
    });
    connect(m_connectPage, &ConnectPage::edited, this, [this](const Connection &connection) {
        m_workspace.connections().save(connection);
        showConversation();
    });
    connect(m_connectPage, &ConnectPage::demoRequested, this, &ChatView::startDemo);
    connect(m_connectPage, &ConnectPage::cancelled, this, &ChatView::showConversation);
    return *m_connectPage;
}

void ChatView::addPage(ThreadSession *thread)
{
    auto *page = new ChatPage(*thread, m_workspace.persistenceOf(thread));
    page->setFoldsIntermediateText(m_foldsIntermediateText);
    page->setSendKey(m_sendKey);
    connect(page, &ChatPage::connectionEditRequested, this,
            [this, thread] { editConnection(m_workspace.connections().find(thread->connection()->id)); });
    connect(page, &ChatPage::connectionRemovalRequested, this,
            [this, thread] { m_connections->confirmRemoval(*thread->connection()); });
    connect(page, &ChatPage::agentRequested, this, [this, thread](const QString &agent) {
        Connection connection = *thread->connection();
        connection.agent = agent;
        startThread(connection);
    });
    connect(page, &ChatPage::agentChosen, this, [this, thread](const QString &agent) {
        if (m_workspace.threadIndex().record(thread->key()).protocol.isEmpty())
            return m_workspace.setAgent(thread->key(), agent);
        startThread(m_workspace.connectionOf({.connectionId = thread->connection()->id, .agent = agent}));
    });
    connect(page, &ChatPage::settingsEdited, this,
            [this, thread](const Json &settings) { m_workspace.setSettings(thread->key(), settings); });
    connect(page, &ChatPage::serverThreadChosen, this, [this, thread](const ServerThread &chosen) {
        if (const ThreadKey stored = m_workspace.findServerThread(*thread->connection(), chosen.id)) {
            m_pageOf[thread]->showConversation();
            openThread(stored);
        } else if (!chosen.agent.isEmpty()) {
            m_workspace.setAgent(thread->key(), chosen.agent);
        }
        m_pageOf[m_lastShown]->loadFromServer(chosen.id);
    });
    connect(page, &ChatPage::rowEventsRequested, this, &ChatView::rowEventsRequested);
    connect(page, &ChatPage::problemEventRequested, this, &ChatView::problemEventRequested);
    connect(page, &ChatPage::reviewRequested, this,
            [this, thread](const Review &review) { emit reviewRequested(thread->key(), review); });
    m_pageOf.insert(thread, page);
    m_pages->addWidget(page);
}

void ChatView::removePage(ThreadSession *thread)
{
    const std::unique_ptr<ChatPage> page(m_pageOf.take(thread));
    if (thread != m_lastShown)
        return;
    const bool wasShown = currentThread() == thread;
    m_lastShown = nullptr;
    if (const ThreadKey next = m_sidebar->threadAfter(thread->key(), 1); wasShown && next != thread->key())
        openThread(next);
    if (!m_lastShown)
        wasShown ? addConnection() : showPage(m_connectPage);
}

void ChatView::showThread(ThreadSession *thread)
{
    m_lastShown = thread;
    if (thread)
        showPage(m_pageOf[thread]);
    else
        addConnection();
}

void ChatView::showPage(QWidget *page)
{
    m_pages->setCurrentWidget(page);
    ThreadSession *thread = currentThread();
    m_sidebar->markCurrent(keyOf(thread));
    m_threadActions->setThread(keyOf(thread));
    m_inspector->setThread(thread);
    m_panes->setAvailable(m_sidebar, !m_workspace.threadIndex().records().isEmpty()
                                         || !m_workspace.connections().all().isEmpty());
    m_panes->setAvailable(m_inspector, thread != nullptr);
    if (m_connectPage)
        m_connectPage->setCancellable(m_lastShown != nullptr);
    page->setFocus();
    emit currentThreadChanged(thread);
    m_workspace.setViewed(thread);
}

void ChatView::newThread()
{
    const QList<Connection> saved = m_workspace.connections().all();
    const Connection *current = m_lastShown ? m_lastShown->connection() : nullptr;
    if (current && std::ranges::count(saved, current->id, &Connection::id) > 0)
        startThread(*current);
    else if (!saved.isEmpty())
        startThread(saved.constLast());
    else
        addConnection();
}

// Asking twice does not fill the sidebar with empty threads, nor with copies of a watched agent's only one.
void ChatView::startThread(const Connection &connection)
{
    if (const Result<> listens = connection.tapPort ? m_workspace.taps().start(connection) : Result<>();
        !listens) {
        editConnection(connection);
        m_connectPage->showError(QString::fromStdString(listens.error().message));
        return;
    }
    const bool hasOneThread = hasCapability(connection, Capability::UnaskedRuns);
    for (const ThreadRecord &record : m_workspace.threadIndex().records()) {
        const bool isUnused = record.protocol.isEmpty() && record.title.isEmpty();
        const bool willDo = (isUnused || hasOneThread) && !record.isArchived;
        if (willDo && m_workspace.connectionOf(record) == connection) {
            openThread(record.key);
            showConversation();
            return;
        }
    }
    m_workspace.newThread(connection);
}

void ChatView::renameThread(ThreadKey key)
{
    if (!m_sidebar->isVisible())
        m_toggleSidebar->trigger();
    m_sidebar->rename(key);
}

void ChatView::addConnection()
{
    connectPage().startAdding();
    showPage(m_connectPage);
}

void ChatView::editConnection(const Connection &connection)
{
    connectPage().startEditing(connection);
    showPage(m_connectPage);
}

void ChatView::focusNextPane()
{
    QList<QWidget *> panes{m_sidebar, m_pages->currentWidget(), m_inspector};
    panes.removeIf([](const QWidget *pane) { return !pane->isVisible(); });
    const auto focused = std::ranges::find_if(
        panes, [this](const QWidget *pane) { return pane->isAncestorOf(window()->focusWidget()); });
    const qsizetype next = focused == panes.end() ? 0 : (focused - panes.begin() + 1) % panes.size();
    window()->setAttribute(Qt::WA_KeyboardFocusChange);
    panes[next]->setFocus(Qt::TabFocusReason);
}

} // namespace sightglass
