#pragma once

#include "core/store/thread_record.h"
#include "ui/widgets/entry_model.h"

#include <set>

namespace sightglass {

class ThreadSession;
class Workspace;

/// The catalog as ListEntry rows under headings: open files, pinned threads, the rest by date, and the
/// archive, which starts folded. Editing a row renames its thread.
class ThreadListModel : public QAbstractListModel
{
    Q_OBJECT

public:
    explicit ThreadListModel(Workspace &workspace, QObject *parent = nullptr);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

    /// 0 for a heading, or if there is no such row.
    ThreadKey keyAt(int row) const { return m_items.value(row).key; }
    /// -1 if the thread is not listed.
    int rowOf(ThreadKey key) const;

    bool showsArchive() const { return m_showsArchive; }
    void setShowsArchive(bool shows);
    /// Brings the headings and ages up to date with the clock.
    void refresh();

private:
    enum class Section { Files, Pinned, Today, Yesterday, Week, Earlier, Archive };

    /// A thread, whatever its section, or the heading of a section.
    struct Item {
        ThreadKey key = 0;
        Section heading = Section::Files;
        auto operator<=>(const Item &) const = default;
    };

    QList<Item> wantedItems() const;
    void arrange();
    void followActivity(const ThreadSession *thread);
    void setThinking(ThreadKey key, bool isThinking);
    void refreshRow(int row);
    ListEntry headingEntry(Section section) const;

    Workspace &m_workspace;
    QList<Item> m_items;
    std::set<ThreadKey> m_thinking;
    bool m_showsArchive = false;
};

} // namespace sightglass
