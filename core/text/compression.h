#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sightglass {

/// A zstd frame with a checksum. What `bytes` repeat of `prefix` costs next to nothing.
std::string compress(std::string_view bytes, std::string_view prefix = {});
/// A larger frame without a checksum, for what never leaves memory.
std::string compressQuickly(std::string_view bytes);

/// Nothing if the frame is damaged, does not hold `size` bytes, or was made with another prefix.
std::optional<std::string> decompress(std::string_view frame, size_t size, std::string_view prefix = {});

} // namespace sightglass
