#pragma once

#include "core/journal/entry.h"

#include <functional>
#include <memory>

namespace sightglass {

/// Goes forward through a journal. It must not outlive its source.
class EntryCursor
{
public:
    virtual ~EntryCursor() = default;

    /// The entry is good until the next call. Null at the end so far: a journal may grow.
    virtual Result<const Entry *> next() = 0;
    /// How much lies behind it, from 0 to 1, where a source knows its size.
    virtual double readShare() const { return 0; }
};

/// A journal that is read as often as it is needed, so that nobody has to hold its entries. Every reading
/// gives the same ones, or an error. Several threads may read at once.
class JournalSource
{
public:
    virtual ~JournalSource() = default;

    virtual std::unique_ptr<EntryCursor> read() const = 0;
    /// What had to be left out, in as much as has been read.
    virtual std::vector<std::string> warnings() const { return {}; }

    Result<> forEach(const std::function<void(const Entry &)> &visit) const;
};

using SharedJournal = std::shared_ptr<const JournalSource>;

/// For a journal that is small, or cannot be read in parts.
class MemoryJournal : public JournalSource
{
public:
    explicit MemoryJournal(std::vector<Entry> entries = {}, std::vector<std::string> warnings = {});

    /// Not while another thread reads.
    void append(Entry entry) { m_entries.push_back(std::move(entry)); }

    std::unique_ptr<EntryCursor> read() const override;
    std::vector<std::string> warnings() const override { return m_warnings; }

private:
    std::vector<Entry> m_entries;
    std::vector<std::string> m_warnings;
};

SharedJournal journalInMemory(std::vector<Entry> entries);
/// At most the first `count` entries, however `journal` grows.
SharedJournal startOf(SharedJournal journal, size_t count);

} // namespace sightglass
