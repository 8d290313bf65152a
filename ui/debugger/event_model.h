#pragma once

#include "core/debugger/event_filter.h"

#include <QAbstractTableModel>
#include <QCache>

namespace sightglass {

/// The events that pass a filter, with deltas perhaps grouped.
class EventModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { NumberColumn, TimeColumn, TypeColumn, SummaryColumn, SizeColumn, ColumnCount };

    EventModel(const Timeline &timeline, QObject *parent);

    void setFilter(EventFilter filter);
    /// Takes in the events that the timeline has gained.
    void catchUp();

    const EventGroup &groupAt(int row) const { return m_groups[size_t(row)]; }
    /// The row with that event, or else the last before it; -1 if there is none.
    int rowAt(Position position) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Description {
        QString summary;
        size_t size = 0;
    };

    const Description &describe(int row) const;

    const Timeline &m_timeline;
    EventFilter m_filter;
    std::vector<EventGroup> m_groups;
    Position m_filteredUpTo = 0;
    mutable QCache<int, Description> m_descriptions{1000};
};

} // namespace sightglass
