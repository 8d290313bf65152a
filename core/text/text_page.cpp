#include "core/text/text_page.h"

#include <zstd.h>

#include <deque>
#include <new>
#include <vector>

namespace sightglass {
namespace {

constexpr int compressionLevel = 1;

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

/// With a buffer of the right size and frames of our own, memory is all that zstd can lack.
size_t checked(size_t result)
{
    if (ZSTD_isError(result))
        throw std::bad_alloc();
    return result;
}

} // namespace

std::shared_ptr<TextPage> TextPage::make(std::string bytes)
{
    const size_t size = bytes.size();
    auto page = std::make_shared<TextPage>();
    page->m_bytes = std::make_shared<const std::string>(std::move(bytes));
    page->enterCache(size);
    return page;
}

std::shared_ptr<const std::string> TextPage::bytes()
{
    std::unique_lock lock(m_mutex);
    if (m_bytes)
        return m_bytes;
    std::string plain(ZSTD_getFrameContentSize(m_compressed.data(), m_compressed.size()), '\0');
    checked(ZSTD_decompress(plain.data(), plain.size(), m_compressed.data(), m_compressed.size()));
    auto bytes = m_bytes = std::make_shared<const std::string>(std::move(plain));
    lock.unlock();
    enterCache(bytes->size());
    return bytes;
}

void TextPage::enterCache(size_t size)
{
    PageCache &cache = pageCache();
    size += sizeof(TextPage);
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
    if (m_compressed.empty()) {
        std::string frame(ZSTD_compressBound(m_bytes->size()), '\0');
        const size_t size =
            ZSTD_compress(frame.data(), frame.size(), m_bytes->data(), m_bytes->size(), compressionLevel);
        m_compressed = frame.substr(0, checked(size));
    }
    m_bytes.reset();
}

} // namespace sightglass
