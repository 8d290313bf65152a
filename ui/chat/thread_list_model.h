#pragma once

#include "ui/widgets/entry_model.h"

namespace sightglass {

class Thread;
class Workspace;

/// The open threads, newest first, each as a ListEntry with its live status.
class ThreadListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    explicit ThreadListModel(Workspace &workspace, QObject *parent = nullptr);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

    /// Null if there is no such row.
    Thread *threadAt(int row) const { return m_items.value(row).thread; }
    /// -1 if the thread is not open.
    int rowOf(const Thread *thread) const;

private:
    struct Item {
        Thread *thread = nullptr;
        ListEntry entry;
    };

    void add(Thread *thread);
    void remove(Thread *thread);
    void refresh(const Thread *thread);

    QList<Item> m_items;
};

} // namespace sightglass
