#include "ui/chat/thread_list_model.h"

#include "core/workspace/workspace.h"
#include "ui/chat/thread_status.h"

namespace sightglass {
namespace {

ListEntry entryOf(const Thread &thread)
{
    const ThreadStatus status = thread.status();
    const QString source = thread.connection() ? thread.connection()->name : ThreadListModel::tr("Read-only");
    if (status == ThreadStatus::Idle)
        return {.title = thread.title(), .detail = source, .toolTip = thread.title()};
    const Pill pill = pillOf(status);
    return {.title = thread.title(),
            .detail = pill.text,
            .trailing = source,
            .toolTip = thread.title(),
            .icon = pill.icon,
            .hue = pill.hue,
            .isThinking = status == ThreadStatus::Running};
}

} // namespace

ThreadListModel::ThreadListModel(Workspace &workspace, QObject *parent)
    : QAbstractListModel(parent)
{
    for (Thread *thread : workspace.threads())
        add(thread);
    connect(&workspace, &Workspace::threadOpened, this, &ThreadListModel::add);
    connect(&workspace, &Workspace::threadAboutToClose, this, &ThreadListModel::remove);
}

int ThreadListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_items.size());
}

QVariant ThreadListModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() ? m_items[index.row()].entry.data(role) : QVariant();
}

int ThreadListModel::rowOf(const Thread *thread) const
{
    const auto found = std::ranges::find(m_items, thread, &Item::thread);
    return found == m_items.end() ? -1 : int(found - m_items.begin());
}

void ThreadListModel::add(Thread *thread)
{
    beginInsertRows({}, 0, 0);
    m_items.prepend({thread, entryOf(*thread)});
    endInsertRows();
    connect(thread, &Thread::statusChanged, this, [this, thread] { refresh(thread); });
}

void ThreadListModel::remove(Thread *thread)
{
    thread->disconnect(this);
    const int row = rowOf(thread);
    beginRemoveRows({}, row, row);
    m_items.removeAt(row);
    endRemoveRows();
}

void ThreadListModel::refresh(const Thread *thread)
{
    const int row = rowOf(thread);
    const ListEntry entry = entryOf(*thread);
    if (std::exchange(m_items[row].entry, entry) != entry)
        emit dataChanged(index(row), index(row));
}

} // namespace sightglass
