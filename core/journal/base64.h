#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sightglass {

std::string toBase64(std::string_view bytes);
std::optional<std::string> fromBase64(std::string_view text);
/// Python and protobuf may write the URL-safe alphabet, and no padding.
std::string inStandardAlphabet(std::string base64);

} // namespace sightglass
