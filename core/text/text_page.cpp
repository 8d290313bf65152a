#include "core/text/text_page.h"

#include "core/text/compression.h"

#include <deque>
#include <vector>

namespace sightglass {
namespace {

struct PageCache {
    struct Cached {
        std::weak_ptr<TextPage> page;
        size_t size = 0;
    };

    std::mutex mutex;
    std::deque<Cached> pages; ///< Oldest first.
    size_t size = 0;
    size_t limit = TextPage::cacheSize;
};

PageCache &pageCache()
{
    // Never destroyed, since a worker may still be reading while the process exits.
    static auto *cache = new PageCache;
    return *cache;
}

} // namespace

std::shared_ptr<TextPage> TextPage::make(std::string bytes)
{
    auto page = std::make_shared<TextPage>();
    page->m_size = bytes.size();
    page->m_bytes = std::make_shared<const std::string>(std::move(bytes));
    page->enterCache();
    return page;
}

std::shared_ptr<const std::string> TextPage::bytes()
{
    std::unique_lock lock(m_mutex);
    if (m_bytes)
        return m_bytes;
    auto bytes = m_bytes = std::make_shared<const std::string>(decompress(m_compressed, m_size).value());
    lock.unlock();
    enterCache();
    return bytes;
}

void TextPage::enterCache()
{
    PageCache &cache = pageCache();
    const size_t size = m_size + sizeof(TextPage);
    std::vector<std::shared_ptr<TextPage>> leaving;
    {
        const std::lock_guard lock(cache.mutex);
        cache.pages.push_back({weak_from_this(), size});
        for (cache.size += size; cache.size > cache.limit; cache.pages.pop_front()) {
            // From here on each new page costs one compression, however many are kept.
            cache.limit = cacheSize / 4;
            cache.size -= cache.pages.front().size;
            if (auto page = cache.pages.front().page.lock())
                leaving.push_back(std::move(page));
        }
    }
    for (const auto &page : leaving)
        page->leaveCache();
}

void TextPage::leaveCache()
{
    const std::lock_guard lock(m_mutex);
    if (m_compressed.empty())
        m_compressed = compressQuickly(*m_bytes);
    m_bytes.reset();
}

} // namespace sightglass
