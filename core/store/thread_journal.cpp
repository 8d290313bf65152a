#include "core/store/thread_journal.h"

#include "core/format_message.h"

namespace sightglass {
namespace {

constexpr size_t fullPage = size_t{64} << 10;

size_t bytesIn(const Entry &entry)
{
    if (const auto *data = std::get_if<Entry::Data>(&entry.content))
        return data->bytes.size();
    if (const auto *sent = std::get_if<Entry::Sent>(&entry.content))
        return sent->text.size();
    const auto *request = std::get_if<Entry::Request>(&entry.content);
    return request && request->body ? request->body->size() : 0;
}

} // namespace

class ThreadJournal::Cursor : public EntryCursor
{
public:
    explicit Cursor(const ThreadJournal &journal)
        : m_mutex(journal.m_mutex)
        , m_loader(journal.m_loader)
        , m_page(journal.m_oldest)
        , m_storedLeft(m_page->first)
    {
    }

    Result<const Entry *> next() override
    {
        if (m_storedLeft > 0)
            return nextStored();
        if (m_stored) {
            m_stored.reset();
            m_chunk = std::vector<Entry>();
            m_next = 0;
        }
        const std::scoped_lock lock(m_mutex);
        if (m_next == m_page->entries.size() && m_page->next) {
            m_page = std::shared_ptr(m_page->next);
            m_next = 0;
        }
        return m_next < m_page->entries.size() ? &m_page->entries[m_next++] : nullptr;
    }

private:
    Result<const Entry *> nextStored()
    {
        if (!m_stored) {
            Result<QList<JournalChunk>> chunks = m_loader();
            if (!chunks)
                return chunks.error();
            m_stored.emplace(std::move(*chunks));
        }
        while (m_next == m_chunk.size()) {
            if (m_stored->atEnd())
                return Error{formatMessage(QObject::tr("That thread has been deleted."))};
            Result<std::vector<Entry>> entries = m_stored->next();
            if (!entries)
                return entries.error();
            m_chunk = std::move(*entries);
            m_next = 0;
        }
        --m_storedLeft;
        return &m_chunk[m_next++];
    }

    std::mutex &m_mutex;
    JournalLoader m_loader;
    std::shared_ptr<Page> m_page;
    size_t m_storedLeft;
    std::optional<JournalReader> m_stored;
    std::vector<Entry> m_chunk;
    size_t m_next = 0; ///< In the chunk, and afterwards in the page.
};

// In a loop, since a long tail would overflow the stack.
ThreadJournal::Page::~Page()
{
    while (next.use_count() == 1)
        next = std::shared_ptr(next)->next;
}

ThreadJournal::ThreadJournal()
    : m_oldest(std::make_shared<Page>())
    , m_newest(m_oldest)
{
}

void ThreadJournal::setLoader(JournalLoader loader)
{
    const std::scoped_lock lock(m_mutex);
    m_loader = std::move(loader);
}

void ThreadJournal::addRestored(size_t count)
{
    const std::scoped_lock lock(m_mutex);
    Q_ASSERT(m_loader && m_oldest->entries.empty());
    m_oldest->first += count;
    m_storedCount += count;
}

std::shared_ptr<const Entry> ThreadJournal::append(Entry entry)
{
    const std::scoped_lock lock(m_mutex);
    const std::shared_ptr<Page> page = m_newest;
    page->bytes += sizeof(Entry) + bytesIn(entry);
    page->entries.push_back(std::move(entry));
    if (page->bytes >= fullPage) {
        m_newest = page->next = std::make_shared<Page>();
        m_newest->first = page->first + page->entries.size();
    }
    return {page, &page->entries.back()};
}

void ThreadJournal::noteStored()
{
    const std::scoped_lock lock(m_mutex);
    ++m_storedCount;
    if (m_oldest->next && m_oldest->next->first <= m_storedCount)
        m_oldest = std::shared_ptr(m_oldest->next);
}

std::unique_ptr<EntryCursor> ThreadJournal::read() const
{
    const std::scoped_lock lock(m_mutex);
    return std::make_unique<Cursor>(*this);
}

} // namespace sightglass
