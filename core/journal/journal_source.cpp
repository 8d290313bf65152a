#include "core/journal/journal_source.h"

namespace sightglass {
namespace {

class MemoryCursor : public EntryCursor
{
public:
    explicit MemoryCursor(const std::vector<Entry> &entries)
        : m_entries(entries)
    {
    }

    Result<const Entry *> next() override
    {
        return m_next < m_entries.size() ? &m_entries[m_next++] : nullptr;
    }
    double readShare() const override { return m_next > 0 ? double(m_next) / double(m_entries.size()) : 0; }

private:
    const std::vector<Entry> &m_entries;
    size_t m_next = 0;
};

class CountingCursor : public EntryCursor
{
public:
    CountingCursor(std::unique_ptr<EntryCursor> whole, size_t count)
        : m_whole(std::move(whole))
        , m_left(count)
    {
    }

    Result<const Entry *> next() override
    {
        if (m_left == 0)
            return nullptr;
        Result<const Entry *> entry = m_whole->next();
        if (entry && *entry)
            --m_left;
        return entry;
    }

private:
    std::unique_ptr<EntryCursor> m_whole;
    size_t m_left;
};

class JournalStart : public JournalSource
{
public:
    JournalStart(SharedJournal whole, size_t count)
        : m_whole(std::move(whole))
        , m_count(count)
    {
    }

    std::unique_ptr<EntryCursor> read() const override
    {
        return std::make_unique<CountingCursor>(m_whole->read(), m_count);
    }
    std::vector<std::string> warnings() const override { return m_whole->warnings(); }

private:
    SharedJournal m_whole;
    size_t m_count;
};

} // namespace

Result<> JournalSource::forEach(const std::function<void(const Entry &)> &visit) const
{
    for (const std::unique_ptr<EntryCursor> cursor = read();;) {
        const Result<const Entry *> entry = cursor->next();
        if (!entry)
            return entry.error();
        if (!*entry)
            return {};
        visit(**entry);
    }
}

MemoryJournal::MemoryJournal(std::vector<Entry> entries, std::vector<std::string> warnings)
    : m_entries(std::move(entries))
    , m_warnings(std::move(warnings))
{
}

std::unique_ptr<EntryCursor> MemoryJournal::read() const
{
    return std::make_unique<MemoryCursor>(m_entries);
}

SharedJournal journalInMemory(std::vector<Entry> entries)
{
    return std::make_shared<MemoryJournal>(std::move(entries));
}

SharedJournal startOf(SharedJournal journal, size_t count)
{
    return std::make_shared<JournalStart>(std::move(journal), count);
}

} // namespace sightglass
