#include "ui/shell/main_window.h"

#include "core/approvals/breakpoint.h"
#include "core/debugger/debug_session.h"
#include "core/inbox/approval_service.h"
#include "core/store/store.h"
#include "core/workspace/workspace.h"
#include "ui/approvals/approvals_view.h"
#include "ui/chat/chat_view.h"
#include "ui/compare/compare_view.h"
#include "ui/compare/thread_tests.h"
#include "ui/debugger/debugger_page.h"
#include "ui/debugger/debugger_view.h"
#include "ui/search/command_palette.h"
#include "ui/shell/data_guard.h"
#include "ui/shell/help.h"
#include "ui/shell/loading_bar.h"
#include "ui/shell/menu_bar.h"
#include "ui/shell/preferences.h"
#include "ui/shell/retention.h"
#include "ui/shell/settings_menu.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/top_bar.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/notices.h"
#include "ui/widgets/side_panes.h"

#include <QActionGroup>
#include <QApplication>
#include <QDropEvent>
#include <QFileInfo>
#include <QPointer>
#include <QScreen>
#include <QStackedWidget>
#include <QTimer>

namespace sightglass {

MainWindow::MainWindow(Workspace &workspace, Preferences &preferences)
    : m_workspace(workspace)
    , m_preferences(preferences)
    , m_views(new QStackedWidget)
    , m_jobTabs(new QActionGroup(this))
    , m_approvals(std::make_unique<ApprovalService>(workspace))
    , m_chat(new ChatView(workspace))
    , m_approvalsView(new ApprovalsView(*m_approvals))
    , m_compare(new CompareView(workspace))
    , m_dataGuard(new DataGuard(workspace, this))
{
    followPreferences();
    connect(addView(m_chat, tr("Chat"), Icon::Message), &QAction::triggered, m_chat,
            &ChatView::showConversation);
    addApprovals();
    addDebugger();
    addCompare();
    auto *loadingBar = new LoadingBar(workspace);
    connect(m_chat, &ChatView::currentThreadChanged, loadingBar, &LoadingBar::setThread);
    auto *statusBar = new StatusBar;
    connect(m_chat, &ChatView::currentThreadChanged, statusBar, &StatusBar::setThread);
    setLayout(column({}, {makeBars(), makeStoreBanner(), Grow{m_views}, loadingBar, statusBar}));

    // The chat takes the keyboard when a draft comes back to it. Behind another view, it would be typed in
    // unseen.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *former, const QWidget *now) {
        if (!m_chat->isHidden() || !m_chat->isAncestorOf(now))
            return;
        QTimer::singleShot(0, this, [this, former = QPointer(former)] {
            if (m_chat->isHidden() && m_chat->isAncestorOf(focusWidget()))
                (former && former->isVisible() ? former.data() : m_views->currentWidget())->setFocus();
        });
    });

    // A blinking caret would wake the application twice a second, all day.
    QApplication::setCursorFlashTime(0);
    setWindowTitle("Sightglass");
    setWindowIcon(logoIcon());
    setAcceptDrops(true);
    setMinimumSize(smallestSize);
    // The title bar comes on top of this size, and is not known until the window shows.
    constexpr double mostOfTheScreen = 0.92;
    if (!restoreGeometry(preferences.geometry()))
        resize(usualSize.boundedTo(screen()->availableSize() * mostOfTheScreen));
}

// Its views use the ApprovalService, which would be destroyed before them.
MainWindow::~MainWindow()
{
    qApp->disconnect(this);
    delete m_approvalsView;
}

void MainWindow::showApproval(qint64 id)
{
    showView("approvals");
    m_approvalsView->showApproval(id);
    setWindowState(windowState() & ~Qt::WindowMinimized);
    raise();
    activateWindow();
}

void MainWindow::connectTo(const QString &place)
{
    showView("chat");
    m_chat->connectTo(place);
}

void MainWindow::openFile(const QString &path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const ThreadSession *thread = m_workspace.openFile(path);
    m_preferences.addRecentFile(absolute);
    connect(thread, &ThreadSession::failed, this, [this, thread, absolute] {
        if (thread->summary().eventCount == 0)
            m_preferences.removeRecentFile(absolute);
    });
}

void MainWindow::resume()
{
    m_chat->openThread(m_preferences.lastThread());
}

void MainWindow::showView(const QString &name)
{
    m_jobTabs->actions().at(viewNames().indexOf(name))->trigger();
}

// In the order of the tabs.
QStringList MainWindow::viewNames()
{
    return {"chat", "approvals", "debugger", "compare"};
}

void MainWindow::debug(ThreadSession *thread, RowId row)
{
    m_chat->showThread(thread);
    showView("debugger");
    if (DebuggerPage *page = m_debugger->page(); page && row != 0)
        page->showRow(row);
}

bool MainWindow::isCatchingUp() const
{
    return (m_debugger->page() && !m_debugger->page()->session().hasCaughtUp()) || m_compare->isWorking();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_dataGuard->allowsClosing());
    m_preferences.setGeometry(saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!localFiles(event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    for (const QString &path : localFiles(event->mimeData())) {
        if (QFileInfo(path).isDir())
            connectTo(path);
        else
            openFile(path);
    }
}

QAction *MainWindow::addView(QWidget *page, const QString &name, Icon icon)
{
    const int number = m_views->addWidget(page) + 1;
    QAction *tab = m_jobTabs->addAction(makeAction(this, name, tr("Ctrl+%1").arg(number)));
    tab->setIcon(themedIcon(icon, Color::Accent));
    tab->setCheckable(true);
    tab->setChecked(number == 1);
    connect(tab, &QAction::triggered, this, [this, page] { m_views->setCurrentWidget(page); });
    return tab;
}

void MainWindow::addApprovals()
{
    // Its panes must not keep the window from being small.
    m_approvalsView->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QAction *tab = addView(m_approvalsView, tr("Approvals"), Icon::ShieldAlert);
    connect(m_approvalsView, &ApprovalsView::waitingCountChanged, tab, &QAction::setData);
    connect(m_chat, &ChatView::reviewRequested, this, [this](ThreadKey key, const Review &review) {
        if (ThreadSession *thread = m_workspace.findOpen(key);
            review.startsEditing && breakpointAmong(thread->summary().questions)) {
            debug(thread);
            m_debugger->page()->editState();
        } else if (const PendingApproval *pending = m_approvals->queue().ofThread(key)) {
            showApproval(pending->id);
            m_approvalsView->review(review);
        }
    });
    connect(m_approvalsView, &ApprovalsView::threadRequested, this, [this](ThreadKey key) {
        showView("chat");
        m_chat->openThread(key);
    });
    connect(m_approvalsView, &ApprovalsView::debuggerRequested, this,
            [this](ThreadKey key, const std::string &requestId) {
                ThreadSession *thread = m_workspace.openThread(key);
                const auto asking =
                    std::find_if(thread->rows().rbegin(), thread->rows().rend(), [&](const Row &row) {
                        return row.as<ApprovalRow>() && row.as<ApprovalRow>()->question.id == requestId;
                    });
                debug(thread, asking == thread->rows().rend() ? 0 : asking->id);
            });
}

void MainWindow::addDebugger()
{
    m_debugger = new DebuggerView(m_workspace);
    PriceBook &book = m_debugger->priceBook();
    book.setPrices(Prices::fromJson(Json::parseOrAbsent(m_preferences.modelPrices().toStdString())));
    connect(&book, &PriceBook::changed, this, [this, &book] {
        m_preferences.setModelPrices(QString::fromStdString(book.prices().toJson().serialize()));
    });
    // Its panes need more room than the chat, which must not keep the window from being small.
    m_debugger->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    addView(m_debugger, tr("Debugger"), Icon::Activity);
    connect(m_chat, &ChatView::currentThreadChanged, m_debugger, &DebuggerView::setThread);
    connect(m_chat, &ChatView::rowEventsRequested, this,
            [this](RowId row) { debug(m_chat->currentThread(), row); });
    connect(m_chat, &ChatView::problemEventRequested, this, [this](size_t index) {
        debug(m_chat->currentThread());
        m_debugger->page()->showProblem(index);
    });
    connect(m_debugger, &DebuggerView::rowRequested, this, [this](RowId row) {
        showView("chat");
        m_chat->showRow(row);
    });
}

void MainWindow::addCompare()
{
    addView(m_compare, tr("Compare"), Icon::GitCommit);
    connect(m_chat, &ChatView::currentThreadChanged, m_compare, &CompareView::setThread);
    auto *tests = new ThreadTests(*m_approvals, this);
    connect(m_chat, &ChatView::savingAsTestRequested, tests, &ThreadTests::save);
    connect(m_chat, &ChatView::rerunRequested, tests, &ThreadTests::runAgain);
    connect(tests, &ThreadTests::ranAgain, this,
            [this](ThreadKey original, ThreadKey rerun, const QStringList &notes) {
                m_compare->noteRerun(original, rerun, notes);
                // Whoever has turned to something else finds the comparison when they come back.
                if (m_chat->isVisible() && m_chat->currentThread() == m_workspace.findOpen(rerun))
                    showView("compare");
            });
}

QLayout *MainWindow::makeBars()
{
    QAction *open = makeAction(this, tr("Open recording"), tr("Ctrl+O"), Icon::Folder);
    connect(open, &QAction::triggered, this, [this, open] {
        chooseFilesToOpen(this, open->text(), [this](const QString &path) { openFile(path); });
    });
    QAction *quit = makeAction(this, tr("Quit"), tr("Ctrl+Q"));
    connect(quit, &QAction::triggered, this, &QWidget::close);
    addAction(quit);

    const QList<QAction *> toggles{m_chat->sidebarToggle(), m_chat->inspectorToggle()};
    const auto *retention = new Retention(m_workspace, m_preferences, this);
    auto *settings = new SettingsMenu(m_preferences, toggles, retention->choices(), this);
    addActions(settings->actions());
    QAction *search = makePalette();
    // They can be given in any view, and lead to the chat.
    addActions(m_chat->startingActions());
    for (const QAction *starting : m_chat->startingActions())
        connect(starting, &QAction::triggered, this, [this] {
            m_jobTabs->actions().first()->setChecked(true);
            m_views->setCurrentWidget(m_chat);
        });

    auto *menus = new MenuBar({.starting = m_chat->startingActions(),
                               .open = open,
                               .quit = quit,
                               .views = m_jobTabs->actions(),
                               .search = search,
                               .settings = settings,
                               .help = makeHelp()},
                              *m_views, m_preferences);
    connect(menus, &MenuBar::fileChosen, this, &MainWindow::openFile);
    return column({}, {menus, new TopBar(m_jobTabs->actions(), open, search, toggles, settings)});
}

QList<QAction *> MainWindow::makeHelp()
{
    QAction *keys = makeAction(this, tr("Keys"), Qt::Key_F1);
    connect(keys, &QAction::triggered, this,
            [this] { showKeySheet(*this, *m_views->currentWidget(), m_preferences.sendKey()); });
    QAction *about = makeAction(this, tr("About Sightglass"));
    connect(about, &QAction::triggered, this, [this] { showAbout(*this); });
    addActions({keys, about});
    return {keys, about};
}

QAction *MainWindow::makePalette()
{
    auto *palette = new CommandPalette(m_workspace, this);
    connect(palette, &CommandPalette::threadChosen, this, [this](ThreadKey key) {
        // The other views show whichever thread is open.
        if (m_approvalsView->isVisible())
            showView("chat");
        m_chat->openThread(key);
    });
    connect(palette, &CommandPalette::hitChosen, this, [this](const SearchHit &hit) {
        showView("chat");
        m_chat->openHit(hit);
    });
    return palette->toggle();
}

QWidget *MainWindow::makeStoreBanner()
{
    auto *banner = new Banner;
    const auto showTrouble = [this, banner] {
        if (const QString trouble = m_workspace.store().trouble(); trouble.isEmpty())
            banner->hide();
        else
            banner->present(Icon::TriangleAlert, Color::Danger,
                            tr("Nothing is being saved. %1").arg(trouble));
    };
    showTrouble();
    connect(&m_workspace.store(), &Store::troubleChanged, banner, showTrouble);
    connect(&m_workspace, &Workspace::upgradeFailed, banner, [banner](const QString &reason) {
        banner->present(Icon::TriangleAlert, Color::Danger,
                        tr("The credentials in stored threads are not all masked yet. %1").arg(reason));
    });
    connect(&m_workspace.connections(), &Connections::secretsNotKept, banner, [banner](const QString &name) {
        if (banner->isHidden()) {
            banner->present(
                Icon::Lock, Color::Warning,
                tr("No keychain took the secrets of %1, so they are kept for this run only.").arg(name));
        }
    });
    return banner;
}

void MainWindow::followPreferences()
{
    connect(m_chat, &ChatView::currentThreadChanged, this, [this](const ThreadSession *thread) {
        if (thread && thread->connection() && m_workspace.store().trouble().isEmpty())
            m_preferences.setLastThread(thread->key());
    });
    setTheme(m_preferences.chosenTheme());
    connect(&m_preferences, &Preferences::themeChanged, this,
            [this] { setTheme(m_preferences.chosenTheme()); });

    m_chat->setFoldsIntermediateText(m_preferences.foldsIntermediateText());
    connect(&m_preferences, &Preferences::foldsIntermediateTextChanged, m_chat,
            &ChatView::setFoldsIntermediateText);

    m_chat->setSendKey(m_preferences.sendKey());
    connect(&m_preferences, &Preferences::sendKeyChanged, m_chat, &ChatView::setSendKey);

    SidePanes &panes = m_chat->panes();
    panes.restore(m_preferences.panes());
    connect(&panes, &SidePanes::stateChanged, this,
            [this, &panes] { m_preferences.setPanes(panes.state()); });
}

} // namespace sightglass
