#include "ui/chat/chat_job.h"

#include "core/workspace/workspace.h"
#include "ui/chat/chat_page.h"
#include "ui/chat/connect_page.h"
#include "ui/chat/inspector.h"
#include "ui/chat/sidebar.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/side_panes.h"

#include <QStackedWidget>

namespace sightglass {

ChatJob::ChatJob(Workspace &workspace)
    : m_workspace(workspace)
    , m_toggleSidebar(makeAction(this, tr("Sidebar"), tr("Ctrl+B"), Icon::PanelLeft))
    , m_toggleInspector(makeAction(this, tr("Inspector"), tr("Ctrl+I"), Icon::PanelRight))
    , m_pages(new QStackedWidget)
    , m_connectPage(new ConnectPage)
    , m_inspector(new Inspector)
{
    QAction *start = command(tr("New thread"), tr("Ctrl+N"), [this] { newThread(); });
    start->setIcon(themedIcon(Icon::SquarePen));
    QAction *add = command(tr("Connect an agent"), tr("Ctrl+Shift+N"), [this] { addConnection(); });
    add->setIcon(themedIcon(Icon::Plus));
    m_sidebar = new Sidebar(workspace, start, add);
    m_pages->addWidget(m_connectPage);
    m_panes = new SidePanes({"sidebar", m_sidebar, m_toggleSidebar, 264, 900}, m_pages,
                            {"inspector", m_inspector, m_toggleInspector, 300, 1200});
    setLayout(column({}, {m_panes}));
    addThreadCommands();
    connectParts();
    addConnection();
}

void ChatJob::connectTo(const QString &url)
{
    addConnection();
    m_connectPage->submitUrl(url);
}

void ChatJob::startDemo()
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

void ChatJob::showConversation()
{
    showThread(m_lastShown);
    if (m_lastShown)
        m_pageOf[m_lastShown]->showConversation();
}

void ChatJob::setFoldsIntermediateText(bool folds)
{
    m_foldsIntermediateText = folds;
    for (ChatPage *page : std::as_const(m_pageOf))
        page->setFoldsIntermediateText(folds);
}

Thread *ChatJob::currentThread() const
{
    return m_pages->currentWidget() == m_connectPage ? nullptr : m_lastShown;
}

QAction *ChatJob::command(const QString &text, const QKeySequence &keys, const std::function<void()> &run)
{
    QAction *action = makeAction(this, text, keys);
    addAction(action);
    connect(action, &QAction::triggered, this, run);
    return action;
}

void ChatJob::addThreadCommands()
{
    command(tr("Previous thread"), tr("Alt+Up"),
            [this] { showThread(m_sidebar->threadAfter(m_lastShown, -1)); });
    command(tr("Next thread"), tr("Alt+Down"),
            [this] { showThread(m_sidebar->threadAfter(m_lastShown, 1)); });
    command(tr("Next pane"), Qt::Key_F6, [this] { focusNextPane(); });
    command(tr("Close thread"), tr("Ctrl+W"), [this] {
        if (Thread *thread = currentThread())
            m_workspace.closeThread(thread);
    });
}

void ChatJob::connectParts()
{
    connect(&m_workspace, &Workspace::threadOpened, this, &ChatJob::addPage);
    connect(&m_workspace, &Workspace::threadAboutToClose, this, &ChatJob::removePage);
    connect(m_sidebar, &Sidebar::threadChosen, this, &ChatJob::showThread);
    connect(m_sidebar, &Sidebar::connectionChosen, &m_workspace, &Workspace::newThread);
    connect(m_sidebar, &Sidebar::connectionEditRequested, this, &ChatJob::editConnection);
    connect(m_inspector, &Inspector::problemsRequested, this,
            [this] { m_pageOf[m_lastShown]->showProblems(); });
    connect(m_connectPage, &ConnectPage::added, this, [this](const Connection &connection) {
        m_workspace.newThread(m_workspace.connections().save(connection));
    });
    connect(m_connectPage, &ConnectPage::edited, this, &ChatJob::replaceConnection);
    connect(m_connectPage, &ConnectPage::demoRequested, this, &ChatJob::startDemo);
    connect(m_connectPage, &ConnectPage::cancelled, this, &ChatJob::showConversation);
}

void ChatJob::addPage(Thread *thread)
{
    auto *page = new ChatPage(*thread);
    page->setFoldsIntermediateText(m_foldsIntermediateText);
    connect(page, &ChatPage::connectionEditRequested, this,
            [this, thread] { editConnection(*thread->connection()); });
    m_pageOf.insert(thread, page);
    m_pages->addWidget(page);
    showThread(thread);
}

void ChatJob::removePage(Thread *thread)
{
    const std::unique_ptr<ChatPage> page(m_pageOf.take(thread));
    // The sidebar has heard first, and no longer lists it.
    if (thread == m_lastShown)
        m_lastShown = m_sidebar->threadAfter(nullptr, 0);
    if (m_pages->currentWidget() == m_connectPage)
        showPage(m_connectPage);
    else
        showThread(m_lastShown);
}

void ChatJob::showThread(Thread *thread)
{
    m_lastShown = thread;
    if (thread)
        showPage(m_pageOf[thread]);
    else
        addConnection();
}

void ChatJob::showPage(QWidget *page)
{
    m_pages->setCurrentWidget(page);
    Thread *thread = currentThread();
    m_sidebar->markCurrent(thread);
    m_inspector->setThread(thread);
    m_panes->setAvailable(m_sidebar, !m_pageOf.isEmpty() || !m_workspace.connections().all().isEmpty());
    m_panes->setAvailable(m_inspector, thread != nullptr);
    m_connectPage->setCancellable(m_lastShown != nullptr);
    page->setFocus();
    emit currentThreadChanged(thread);
}

void ChatJob::newThread()
{
    if (m_lastShown && m_lastShown->connection())
        m_workspace.newThread(*m_lastShown->connection());
    else if (!m_workspace.connections().all().isEmpty())
        m_workspace.newThread(m_workspace.connections().all().constLast());
    else
        addConnection();
}

void ChatJob::addConnection()
{
    m_connectPage->startAdding();
    showPage(m_connectPage);
}

void ChatJob::editConnection(const Connection &connection)
{
    m_connectPage->startEditing(connection);
    showPage(m_connectPage);
}

void ChatJob::replaceConnection(const QUrl &, const Connection &connection)
{
    m_workspace.connections().save(connection);
    showConversation();
}

void ChatJob::focusNextPane()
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
