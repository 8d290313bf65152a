#pragma once

#include "core/transcript/change_set.h"

#include <QObject>

namespace sightglass {

/// The GUI thread's one copy of a conversation's rows. It tells of each change as a model needs to hear it.
class RowTable : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const std::vector<Row> &rows() const { return m_rows; }
    void apply(const ChangeSet &changes);

signals:
    void aboutToRemove(int first, int last);
    void removed();
    void aboutToInsert(int first, int last);
    void inserted();
    void changed(int index);
    /// Only the row's text has changed, by growing.
    void grown(int index);

private:
    std::vector<Row> m_rows;
};

} // namespace sightglass
