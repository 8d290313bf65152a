#include "core/text/compression.h"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <new>

namespace sightglass {
namespace {

constexpr int smallestWindowLog = 17;
constexpr int largestWindowLog = 27; ///< What a decoder accepts without being told to.

template <typename Context>
auto owned(Context *context, size_t (*release)(Context *))
{
    if (!context)
        throw std::bad_alloc();
    return std::unique_ptr<Context, decltype(release)>(context, release);
}

std::string frameOf(std::string_view bytes, ZSTD_CCtx *context)
{
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size = ZSTD_compress2(context, frame.data(), frame.size(), bytes.data(), bytes.size());
    // With room for the worst case, memory is all that it can lack.
    if (ZSTD_isError(size))
        throw std::bad_alloc();
    return frame.substr(0, size);
}

} // namespace

std::string compress(std::string_view bytes, std::string_view prefix)
{
    const auto context = owned(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    if (const int reach = int(std::bit_width(prefix.size() + bytes.size())); reach > smallestWindowLog) {
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, std::min(reach, largestWindowLog));
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    }
    ZSTD_CCtx_refPrefix(context.get(), prefix.data(), prefix.size());
    return frameOf(bytes, context.get());
}

std::string compressQuickly(std::string_view bytes)
{
    const auto context = owned(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    return frameOf(bytes, context.get());
}

std::optional<std::string> decompress(std::string_view frame, size_t size, std::string_view prefix)
{
    if (size >= ZSTD_CONTENTSIZE_ERROR || ZSTD_getFrameContentSize(frame.data(), frame.size()) != size)
        return std::nullopt;
    const auto context = owned(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_refPrefix(context.get(), prefix.data(), prefix.size());
    std::string bytes(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) != size)
        return std::nullopt;
    return bytes;
}

} // namespace sightglass
