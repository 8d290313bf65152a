#include "ui/debugger/event_model.h"

#include "core/json/text.h"
#include "ui/debugger/session_pane.h"
#include "ui/theme/wording.h"

namespace sightglass {
namespace {

QVariant alignmentOf(int column)
{
    const bool isText = column == EventModel::TypeColumn || column == EventModel::SummaryColumn;
    return int((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
}

} // namespace

EventModel::EventModel(const Timeline &timeline, QObject *parent)
    : QAbstractTableModel(parent)
    , m_timeline(timeline)
{
}

void EventModel::setFilter(EventFilter filter)
{
    beginResetModel();
    m_filter = std::move(filter);
    m_groups = filterEvents(m_timeline, m_filter);
    m_filteredUpTo = m_timeline.end();
    m_descriptions.clear();
    endResetModel();
}

void EventModel::catchUp()
{
    std::vector<EventGroup> more =
        filterEvents(m_timeline, m_filter, std::exchange(m_filteredUpTo, m_timeline.end()));
    if (m_filter.groupsDeltas && !more.empty() && !m_groups.empty()
        && continuesGroup(m_timeline, m_groups.back(), more.front().first)) {
        m_groups.back().last = more.front().last;
        more.erase(more.begin());
        m_descriptions.remove(rowCount() - 1);
        emit dataChanged(index(rowCount() - 1, 0), index(rowCount() - 1, ColumnCount - 1));
    }
    if (more.empty())
        return;
    beginInsertRows({}, rowCount(), rowCount() + int(more.size()) - 1);
    m_groups.insert(m_groups.end(), more.begin(), more.end());
    endInsertRows();
}

int EventModel::rowAt(Position position) const
{
    return int(std::ranges::upper_bound(m_groups, position, {}, &EventGroup::first) - m_groups.begin()) - 1;
}

int EventModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_groups.size());
}

int EventModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant EventModel::data(const QModelIndex &index, int role) const
{
    if (index.isValid() && role == Qt::TextAlignmentRole)
        return alignmentOf(index.column());
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const EventGroup &group = groupAt(index.row());
    const EventRecord &event = m_timeline.event(group.first);
    switch (index.column()) {
    case NumberColumn:
        return QString::number(group.first);
    case TimeColumn:
        return m_timeline.hasTimes() ? QString::number(event.time / 1000, 'f', 3) : QString();
    case TypeColumn:
        return textOf(event.typeName()) + (group.count() > 1 ? " ×" + numberText(group.count()) : QString());
    case SummaryColumn:
        return describe(index.row()).summary;
    default:
        const size_t size = describe(index.row()).size;
        return size > 0 ? sizeText(size) : QString();
    }
}

QVariant EventModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return QStringList{"#", tr("Time"), tr("Type"), tr("Summary"), tr("Size")}.value(section);
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

const EventModel::Description &EventModel::describe(int row) const
{
    if (const Description *known = m_descriptions.object(row))
        return *known;
    const EventGroup &group = groupAt(row);
    std::string summary;
    size_t size = 0;
    for (Position number = group.first; number <= group.last; ++number) {
        const EventRecord &event = m_timeline.event(number);
        size += event.size;
        if (summary.size() >= longestSummary || number - group.first >= longestSummary)
            continue;
        const Json json = m_timeline.jsonOf(number);
        if (event.isBareFrame && json.isObject())
            appendWords(summary, json);
        else if (event.isBareFrame)
            summary = abbreviated(m_timeline.frameOf(number), longestSummary);
        else
            appendText(summary, summaryOf(event.type, json));
    }
    m_descriptions.insert(row, new Description{textOf(summary).simplified(), size});
    return *m_descriptions.object(row);
}

} // namespace sightglass
