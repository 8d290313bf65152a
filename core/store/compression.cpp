#include "core/store/compression.h"

#include <zstd.h>

#include <bit>

namespace sightglass {
namespace {

constexpr int smallestWindowLog = 17;
constexpr int largestWindowLog = 27; ///< What a decoder accepts without being told to.

} // namespace

QByteArray compress(std::string_view bytes, std::string_view prefix)
{
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    Q_CHECK_PTR(context);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    if (const int reach = int(std::bit_width(prefix.size() + bytes.size())); reach > smallestWindowLog) {
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, std::min(reach, largestWindowLog));
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    }
    ZSTD_CCtx_refPrefix(context.get(), prefix.data(), prefix.size());

    QByteArray frame(qsizetype(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    // With room for the worst case, memory is all that it can lack.
    if (ZSTD_isError(size))
        qBadAlloc();
    return frame.first(qsizetype(size));
}

std::optional<std::string> decompress(const QByteArray &frame, size_t size, std::string_view prefix)
{
    if (size >= ZSTD_CONTENTSIZE_ERROR || ZSTD_getFrameContentSize(frame.data(), frame.size()) != size)
        return std::nullopt;
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    Q_CHECK_PTR(context);
    ZSTD_DCtx_refPrefix(context.get(), prefix.data(), prefix.size());
    std::string bytes(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) != size)
        return std::nullopt;
    return bytes;
}

} // namespace sightglass
