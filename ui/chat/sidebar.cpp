#include "ui/chat/sidebar.h"

#include "core/workspace/workspace.h"
#include "ui/chat/thread_actions.h"
#include "ui/chat/thread_list_model.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/entry_list.h"
#include "ui/widgets/ticker.h"

#include <QMenu>

namespace sightglass {
namespace {

/// For the ages. Qt may fire a timer 5% early, and none may wake an idle window more than once a minute.
constexpr std::chrono::seconds clockInterval{65};

QToolButton *wideButton(QAction *action)
{
    QToolButton *button = textButton(action, ButtonKind::Outlined);
    setKeyHint(button, keysText(action));
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setZoomedHeight(button, metrics::inputHeight);
    return button;
}

} // namespace

Sidebar::Sidebar(Workspace &workspace, QAction *newThread, QWidget *connections)
    : Pane(Color::Chrome)
    , m_workspace(workspace)
    , m_model(new ThreadListModel(workspace, this))
    , m_list(new EntryList(m_model))
{
    setLayout(column({}, {row({0, {12, 12, 12, 8}}, {wideButton(newThread)}),
                          Grow{widgetOf(row({0, {8, 0, 8, 8}}, {m_list}))}, connections}));
    setFocusProxy(m_list);
    m_list->setAccessibleName(tr("Threads"));
    m_list->setRowButton(Icon::Ellipsis, tr("More"));
    connect(m_list, &EntryList::rowChosen, this, &Sidebar::choose);
    connect(m_list, &EntryList::rowButtonClicked, this, &Sidebar::showMenu);
    connect(m_list, &EntryList::rowMenuRequested, this, &Sidebar::showMenu);
    connect(m_list->itemDelegate(), &QAbstractItemDelegate::closeEditor, this, [this] {
        selectCurrent();
        if (m_list->hasFocus())
            emit renamingEnded();
    });
    // The view gives the selection of a row that goes to its neighbour.
    connect(m_model, &ThreadListModel::rowsRemoved, this, &Sidebar::selectCurrent);

    auto *clock = new Ticker(this, clockInterval);
    connect(clock, &Ticker::ticked, m_model, &ThreadListModel::refresh);
    clock->setWanted(true);
}

void Sidebar::markCurrent(ThreadKey key)
{
    m_current = key;
    if (m_workspace.threadIndex().record(key).isArchived)
        m_model->setShowsArchive(true);
    if (const int row = m_model->rowOf(key); row >= 0)
        m_list->setCurrentIndex(m_model->index(row));
    selectCurrent();
}

ThreadKey Sidebar::threadAfter(ThreadKey key, int direction) const
{
    const int count = m_model->rowCount();
    const int start = std::max(m_model->rowOf(key), 0);
    for (int steps = 1; steps <= count; ++steps) {
        if (const ThreadKey next = m_model->keyAt((start + direction * steps + count) % count))
            return next;
    }
    return 0;
}

void Sidebar::rename(ThreadKey key)
{
    if (m_model->rowOf(key) < 0)
        m_model->setShowsArchive(true);
    const QModelIndex index = m_model->index(m_model->rowOf(key));
    m_list->setCurrentIndex(index);
    m_list->edit(index);
}

void Sidebar::choose(int row)
{
    if (const ThreadKey key = m_model->keyAt(row)) {
        emit threadChosen(key);
    } else if (m_model->flags(m_model->index(row)).testFlag(Qt::ItemIsEnabled)) {
        m_model->setShowsArchive(!m_model->showsArchive());
        selectCurrent();
    }
}

void Sidebar::showMenu(int row)
{
    const ThreadKey key = m_model->keyAt(row);
    auto *menu = new QMenu(this);
    auto *actions = new ThreadActions(m_workspace, menu, window());
    actions->setThread(key);
    connect(actions, &ThreadActions::renameRequested, this, &Sidebar::rename);
    connect(actions, &ThreadActions::showingRequested, this, &Sidebar::threadChosen);
    connect(actions, &ThreadActions::savingAsTestRequested, this, &Sidebar::savingAsTestRequested);
    connect(actions, &ThreadActions::rerunRequested, this, &Sidebar::rerunRequested);
    connect(menu, &QMenu::aboutToHide, this, &Sidebar::selectCurrent);
    m_list->popUp(menu, row);
}

void Sidebar::selectCurrent()
{
    m_list->selectionModel()->select(m_model->index(m_model->rowOf(m_current)),
                                     QItemSelectionModel::ClearAndSelect);
}

} // namespace sightglass
