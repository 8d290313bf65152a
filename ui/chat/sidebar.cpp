#include "ui/chat/sidebar.h"

#include "core/workspace/workspace.h"
#include "ui/chat/thread_list_model.h"
#include "ui/chat/thread_status.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/labels.h"

namespace sightglass {
namespace {

Label *heading(const QString &text)
{
    return new Label(Type::CaptionStrong, Color::Faint, text);
}

QToolButton *wideButton(QAction *action)
{
    QToolButton *button = textButton(action, ButtonKind::Outlined);
    setKeyHint(button, keysText(action));
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setZoomedHeight(button, metrics::inputHeight);
    return button;
}

} // namespace

Sidebar::Sidebar(Workspace &workspace, QAction *newThread, QAction *addConnection)
    : Pane(Color::Chrome)
    , m_workspace(workspace)
    , m_threads(new ThreadListModel(workspace, this))
    , m_threadList(new EntryList(m_threads))
    , m_connections(new EntryModel(this))
    , m_connectionList(new EntryList(m_connections))
{
    auto *connections = new Pane(
        Color::Chrome, Qt::TopEdge,
        column({0, {8, 8, 8, 8}},
               {row({0, {12, 0, 4, 0}}, {Grow{heading(tr("Connections"))}, iconButton(addConnection)}),
                m_connectionList}));
    setLayout(column({}, {row({0, {12, 12, 12, 16}}, {wideButton(newThread)}),
                          row({0, {20, 0, 20, 8}}, {heading(tr("Open threads"))}),
                          Grow{widgetOf(row({0, {8, 0, 8, 8}}, {m_threadList}))}, connections}));
    setFocusProxy(m_threadList);
    setUpThreads();
    setUpConnections();
}

void Sidebar::markCurrent(const Thread *thread)
{
    const QModelIndex index = m_threads->index(m_threads->rowOf(thread));
    if (index.isValid())
        m_threadList->setCurrentIndex(index);
    else
        m_threadList->clearSelection();
}

Thread *Sidebar::threadAfter(const Thread *thread, int steps) const
{
    const int count = m_threads->rowCount();
    const int row = m_threads->rowOf(thread);
    return m_threads->threadAt(row < 0 ? 0 : (row + steps + count) % count);
}

void Sidebar::setUpThreads()
{
    m_threadList->setAccessibleName(tr("Open threads"));
    m_threadList->setRowButton(Icon::X, tr("Close thread"));
    connect(m_threadList, &EntryList::rowChosen, this,
            [this](int row) { emit threadChosen(m_threads->threadAt(row)); });
    connect(m_threadList, &EntryList::rowButtonClicked, this,
            [this](int row) { m_workspace.closeThread(m_threads->threadAt(row)); });
}

void Sidebar::setUpConnections()
{
    m_connectionList->setAccessibleName(tr("Connections"));
    m_connectionList->setSelectionMode(QAbstractItemView::NoSelection);
    m_connectionList->setRowButton(Icon::Pencil, tr("Edit connection"));
    connect(m_connectionList, &EntryList::rowChosen, this,
            [this](int row) { emit connectionChosen(m_workspace.connections().all().value(row)); });
    connect(m_connectionList, &EntryList::rowButtonClicked, this,
            [this](int row) { emit connectionEditRequested(m_workspace.connections().all().value(row)); });
    connect(&m_workspace.connections(), &Connections::changed, this, &Sidebar::refreshConnections);
    followTheme(this, [this] { refreshConnections(); });
}

void Sidebar::refreshConnections()
{
    constexpr int mostVisible = 5;
    QList<ListEntry> entries;
    for (const Connection &connection : m_workspace.connections().all()) {
        entries.append(
            {.title = connection.name,
             .trailing = connection.isScripted ? tr("Scripted") : protocolTitle(connection.protocol),
             .toolTip = tr("Start a thread on %1").arg(hostText(connection)),
             .icon = Icon::Plug});
    }
    m_connections->setEntries(entries);
    m_connectionList->setFixedHeight(std::min<int>(entries.size(), mostVisible)
                                     * m_connectionList->sizeHintForRow(0));
}

} // namespace sightglass
