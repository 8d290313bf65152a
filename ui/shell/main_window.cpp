#include "ui/shell/main_window.h"

#include "core/workspace/workspace.h"
#include "ui/chat/chat_job.h"
#include "ui/shell/preferences.h"
#include "ui/shell/settings_menu.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/top_bar.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/file_choice.h"
#include "ui/widgets/side_panes.h"

#include <QActionGroup>
#include <QDropEvent>
#include <QScreen>
#include <QStackedWidget>

namespace sightglass {

MainWindow::MainWindow(Workspace &workspace, Preferences &preferences)
    : m_workspace(workspace)
    , m_preferences(preferences)
    , m_jobs(new QStackedWidget)
    , m_jobTabs(new QActionGroup(this))
    , m_chat(new ChatJob(workspace))
{
    followPreferences();
    connect(addJob(m_chat, tr("Chat"), Icon::Message), &QAction::triggered, m_chat,
            &ChatJob::showConversation);
    auto *statusBar = new StatusBar;
    connect(m_chat, &ChatJob::currentThreadChanged, statusBar, &StatusBar::setThread);
    setLayout(column({}, {makeTopBar(), Grow{m_jobs}, statusBar}));

    setWindowTitle("Sightglass");
    setWindowIcon(logoIcon());
    setAcceptDrops(true);
    setMinimumSize(smallestSize);
    // The title bar comes on top of this size, and is not known until the window shows.
    constexpr double mostOfTheScreen = 0.92;
    if (!restoreGeometry(preferences.geometry()))
        resize(usualSize.boundedTo(screen()->availableSize() * mostOfTheScreen));
    m_chat->showConversation();
}

void MainWindow::closeEvent(QCloseEvent *)
{
    m_preferences.setGeometry(saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!localFiles(event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    for (const QString &path : localFiles(event->mimeData()))
        m_workspace.openFile(path);
}

QAction *MainWindow::addJob(QWidget *page, const QString &name, Icon icon)
{
    const int number = m_jobs->addWidget(page) + 1;
    QAction *tab = m_jobTabs->addAction(makeAction(this, name, tr("Ctrl+%1").arg(number)));
    tab->setIcon(themedIcon(icon, Color::Accent));
    tab->setCheckable(true);
    tab->setChecked(number == 1);
    connect(tab, &QAction::triggered, this, [this, page] { m_jobs->setCurrentWidget(page); });
    return tab;
}

QWidget *MainWindow::makeTopBar()
{
    QAction *open = makeAction(this, tr("Open recording"), tr("Ctrl+O"), Icon::Folder);
    connect(open, &QAction::triggered, this, [this, open] {
        chooseFilesToOpen(this, open->text(), [this](const QString &path) { m_workspace.openFile(path); });
    });
    QAction *quit = makeAction(this, tr("Quit"), tr("Ctrl+Q"));
    connect(quit, &QAction::triggered, this, &QWidget::close);
    addAction(quit);

    const QList<QAction *> toggles{m_chat->sidebarToggle(), m_chat->inspectorToggle()};
    auto *settings = new SettingsMenu(m_preferences, toggles, this);
    addActions(settings->actions());
    return new TopBar(m_jobTabs->actions(), open, toggles, settings);
}

void MainWindow::followPreferences()
{
    setTheme(m_preferences.chosenTheme());
    connect(&m_preferences, &Preferences::themeChanged, this,
            [this] { setTheme(m_preferences.chosenTheme()); });

    m_chat->setFoldsIntermediateText(m_preferences.foldsIntermediateText());
    connect(&m_preferences, &Preferences::foldsIntermediateTextChanged, m_chat,
            &ChatJob::setFoldsIntermediateText);

    SidePanes &panes = m_chat->panes();
    panes.restore(m_preferences.panes());
    connect(&panes, &SidePanes::stateChanged, this,
            [this, &panes] { m_preferences.setPanes(panes.state()); });
}

} // namespace sightglass
