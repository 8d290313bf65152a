#pragma once

#include "core/journal/journal_source.h"
#include "core/store/stored_journal.h"

#include <deque>
#include <mutex>

namespace sightglass {

/// The journal of an open thread: what the store has, and then a tail in memory. With no store, the tail is
/// all of it. Any thread may call it.
class ThreadJournal : public JournalSource
{
public:
    ThreadJournal();

    void setLoader(JournalLoader loader);
    /// Counts entries that were stored before the thread was opened. They precede any append().
    void addRestored(size_t count);
    std::shared_ptr<const Entry> append(Entry entry);
    /// The store has been given the oldest entry that it lacked.
    void noteStored();

    std::unique_ptr<EntryCursor> read() const override;

private:
    /// A cursor keeps its page alive and so all later ones, and need never go back to the store.
    struct Page {
        ~Page();

        size_t first = 0; ///< How many entries come before it.
        std::deque<Entry> entries;
        size_t bytes = 0;
        std::shared_ptr<Page> next;
    };
    class Cursor;

    mutable std::mutex m_mutex;
    JournalLoader m_loader;
    std::shared_ptr<Page> m_oldest;
    std::shared_ptr<Page> m_newest;
    size_t m_storedCount = 0;
};

} // namespace sightglass
