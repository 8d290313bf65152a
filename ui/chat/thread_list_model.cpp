#include "ui/chat/thread_list_model.h"

#include "core/protocols/registry.h"
#include "core/workspace/workspace.h"
#include "ui/chat/thread_status.h"
#include "ui/theme/wording.h"

#include <QDateTime>

namespace sightglass {
namespace {

ListEntry threadEntry(const ThreadRecord &record, const QString &agent, bool isThinking)
{
    const QString title = record.title.isEmpty() ? ThreadListModel::tr("New thread") : record.title;
    ListEntry entry{.title = title,
                    .trailing = record.isFile() ? QString() : ageText(record.updatedAt),
                    .toolTip = title + '\n' + agent};
    if (isThinking && record.status != ThreadStatus::Disconnected
        && record.status != ThreadStatus::NeedsApproval) {
        entry.detail = ThreadListModel::tr("Thinking");
        entry.hue = Color::Accent;
        entry.isThinking = true;
    } else if (record.status != ThreadStatus::Idle) {
        const Pill pill = pillOf(record.status);
        entry.detail = pill.text;
        entry.icon = pill.icon;
        entry.hue = pill.hue;
    } else if (record.isUnread) {
        entry.detail = ThreadListModel::tr("Unread");
        entry.dot = entry.hue = Color::Accent;
    } else {
        entry.detail = agent;
        entry.isQuiet = true;
    }
    return entry;
}

} // namespace

ThreadListModel::ThreadListModel(Workspace &workspace, QObject *parent)
    : QAbstractListModel(parent)
    , m_workspace(workspace)
{
    m_items = wantedItems();
    connect(&workspace.threadIndex(), &ThreadIndex::changed, this, [this](ThreadKey key) {
        arrange();
        refreshRow(rowOf(key));
        refreshRow(int(m_items.lastIndexOf(Item{0, Section::Archive})));
    });
    connect(&workspace.connections(), &Connections::changed, this, &ThreadListModel::refresh);
    connect(&workspace, &Workspace::threadOpened, this, &ThreadListModel::followActivity);
    connect(&workspace, &Workspace::threadAboutToClose, this,
            [this](const ThreadSession *thread) { setThinking(thread->key(), false); });
    for (const ThreadSession *thread : workspace.threads())
        followActivity(thread);
}

int ThreadListModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_items.size());
}

QVariant ThreadListModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Item &item = m_items[index.row()];
    if (role == ListEntry::isTallRole)
        return item.key != 0;
    if (item.key == 0)
        return headingEntry(item.heading).data(role);
    const ThreadRecord record = m_workspace.threadIndex().record(item.key);
    if (role == Qt::EditRole)
        return record.title;
    const Connection connection = m_workspace.connectionOf(record);
    const QString agent = record.isFile()                 ? tr("Read-only")
                        : connection.name == record.title ? protocolTitle(connection.protocol)
                                                          : connection.name;
    return threadEntry(record, agent.isEmpty() ? tr("Agent") : agent, m_thinking.contains(item.key))
        .data(role);
}

bool ThreadListModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    m_workspace.threadIndex().rename(keyAt(index.row()), value.toString());
    return true;
}

Qt::ItemFlags ThreadListModel::flags(const QModelIndex &index) const
{
    const Item item = m_items.value(index.row());
    if (item.key == 0)
        return item.heading == Section::Archive ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    return QAbstractListModel::flags(index).setFlag(Qt::ItemIsEditable, item.key > 0);
}

int ThreadListModel::rowOf(ThreadKey key) const
{
    return key == 0 ? -1 : int(m_items.indexOf(Item{key}));
}

void ThreadListModel::setShowsArchive(bool shows)
{
    m_showsArchive = shows;
    refresh();
}

void ThreadListModel::refresh()
{
    arrange();
    if (!m_items.isEmpty())
        emit dataChanged(index(0), index(rowCount() - 1));
}

QList<ThreadListModel::Item> ThreadListModel::wantedItems() const
{
    const auto startOf = [](int daysAgo) {
        return QDate::currentDate().addDays(-daysAgo).startOfDay().toMSecsSinceEpoch();
    };
    const std::array dated{std::pair(startOf(0), Section::Today), std::pair(startOf(1), Section::Yesterday),
                           std::pair(startOf(6), Section::Week)};
    const auto sectionOf = [&](const ThreadRecord &record) {
        if (record.isFile())
            return Section::Files;
        if (record.pin > 0 || record.isArchived)
            return record.isArchived ? Section::Archive : Section::Pinned;
        const auto span =
            std::ranges::find_if(dated, [&](const auto &each) { return record.updatedAt >= each.first; });
        return span == dated.end() ? Section::Earlier : span->second;
    };

    std::vector<std::tuple<Section, int, qint64, ThreadKey>> order;
    for (const ThreadRecord &record : m_workspace.threadIndex().records())
        order.emplace_back(sectionOf(record), record.pin, -record.updatedAt, -record.key);
    std::ranges::sort(order);

    QList<Item> items;
    std::optional<Section> last;
    for (const auto &[section, pin, negatedTime, negatedKey] : order) {
        if (std::exchange(last, section) != section)
            items.append(Item{0, section});
        if (section != Section::Archive || m_showsArchive)
            items.append(Item{-negatedKey});
    }
    return items;
}

// Rows move rather than go and come, so the selection and an open editor stay with their thread.
void ThreadListModel::arrange()
{
    const QList<Item> wanted = wantedItems();
    if (wanted == m_items)
        return;
    const std::set<Item> staying(wanted.begin(), wanted.end());
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (staying.contains(m_items[row]))
            continue;
        beginRemoveRows({}, row, row);
        m_items.removeAt(row);
        endRemoveRows();
    }
    for (int row = 0; row < wanted.size(); ++row) {
        const int from = int(m_items.indexOf(wanted[row], row));
        if (from < 0) {
            beginInsertRows({}, row, row);
            m_items.insert(row, wanted[row]);
            endInsertRows();
        } else if (from != row) {
            beginMoveRows({}, from, from, {}, row);
            m_items.move(from, row);
            endMoveRows();
        }
    }
}

void ThreadListModel::followActivity(const ThreadSession *thread)
{
    const auto look = [this, thread] { setThinking(thread->key(), thread->hasActiveAgents()); };
    connect(thread, &ThreadSession::agentActivityChanged, this, look);
    look();
}

void ThreadListModel::setThinking(ThreadKey key, bool isThinking)
{
    if (isThinking ? m_thinking.insert(key).second : m_thinking.erase(key) > 0)
        refreshRow(rowOf(key));
}

void ThreadListModel::refreshRow(int row)
{
    if (row >= 0)
        emit dataChanged(index(row), index(row));
}

ListEntry ThreadListModel::headingEntry(Section section) const
{
    if (section == Section::Archive) {
        const auto count =
            std::ranges::count_if(m_workspace.threadIndex().records(), &ThreadRecord::isArchived);
        return {.title = tr("Archived"),
                .trailing = numberText(count),
                .icon = m_showsArchive ? Icon::ChevronDown : Icon::ChevronRight};
    }
    const QStringList titles{tr("Open recordings"), tr("Pinned"),    tr("Today"),
                             tr("Yesterday"),       tr("Past week"), tr("Earlier")};
    return {.title = titles[int(section)], .isHeading = true};
}

} // namespace sightglass
