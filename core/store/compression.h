#pragma once

#include <QByteArray>

#include <optional>
#include <string>

namespace sightglass {

/// A zstd frame with a checksum. What `bytes` repeat of `prefix` costs next to nothing.
QByteArray compress(std::string_view bytes, std::string_view prefix = {});

/// Nothing if the frame is damaged, does not hold `size` bytes, or was made with another prefix.
std::optional<std::string> decompress(const QByteArray &frame, size_t size, std::string_view prefix = {});

} // namespace sightglass
