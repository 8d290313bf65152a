#pragma once

#include <memory>
#include <mutex>
#include <string>

namespace sightglass {

/// Bytes that never change, for any thread. The pages that were last made or read are kept as they are, up
/// to `cacheSize` in the whole process, and the others with zstd. So a short thread compresses nothing. Once
/// that has been passed, a quarter as much is kept.
class TextPage : public std::enable_shared_from_this<TextPage>
{
public:
    static constexpr size_t fullSize = 64 * 1024;
    static constexpr size_t cacheSize = 8 * 1024 * 1024;

    static std::shared_ptr<TextPage> make(std::string bytes);

    std::shared_ptr<const std::string> bytes();

private:
    void enterCache();
    void leaveCache();

    size_t m_size = 0;
    std::mutex m_mutex;
    std::shared_ptr<const std::string> m_bytes; ///< Null while it is out of the cache.
    std::string m_compressed; ///< Empty until it first leaves.
};

} // namespace sightglass
