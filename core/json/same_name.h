#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace sightglass {

/// For two of one size, which is from one word to two.
template <typename Word>
bool haveSameEnds(std::string_view first, std::string_view second)
{
    const auto wordAt = [](const char *bytes) {
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    };
    const size_t last = first.size() - sizeof(Word);
    return wordAt(&first[0]) == wordAt(&second[0]) && wordAt(&first[last]) == wordAt(&second[last]);
}

/// As ==. Two words, which may overlap, cover nearly any name, and are compared in less time than calling
/// memcmp takes.
inline bool isSameName(std::string_view first, std::string_view second)
{
    const size_t size = first.size();
    if (size != second.size())
        return false;
    if (size >= sizeof(uint32_t) && size < sizeof(uint64_t))
        return haveSameEnds<uint32_t>(first, second);
    if (size >= sizeof(uint64_t) && size <= 2 * sizeof(uint64_t))
        return haveSameEnds<uint64_t>(first, second);
    return first == second;
}

} // namespace sightglass
