#pragma once

#include "core/json/json.h"

#include <bit>
#include <cstring>

// Scalars as JSON spells them. Text is read eight bytes at a time, so its buffer must be padded by that many.
namespace sightglass::tokens {

inline constexpr uint64_t eachByte = 0x0101010101010101;
inline constexpr uint64_t highBits = eachByte << 7;

inline uint64_t wordAt(const char *text)
{
    static_assert(std::endian::native == std::endian::little);
    uint64_t word = 0;
    std::memcpy(&word, text, sizeof word);
    return word;
}

/// Zero if there are none. Otherwise its lowest bit lies in the first of them.
inline uint64_t bytesBelow(char limit, uint64_t word)
{
    return (word - eachByte * limit) & ~word & highBits;
}

inline uint64_t bytesEqualTo(unsigned char byte, uint64_t word)
{
    return bytesBelow(1, word ^ (eachByte * byte));
}

/// How many bytes come before the next quote or backslash.
inline size_t plainSize(const char *text)
{
    for (size_t size = 0;; size += sizeof(uint64_t)) {
        const uint64_t word = wordAt(text + size);
        if (const uint64_t found = bytesEqualTo('"', word) | bytesEqualTo('\\', word))
            return size + std::countr_zero(found) / 8;
    }
}

/// Moves `cursor` from behind an opening quote to behind the closing one, which must be there, and fills the
/// empty `text`. Unlike simdjson it accepts half a surrogate pair. Returns whether the escapes are valid.
bool takeString(const char *&cursor, std::string &text);
/// Returns whether it is a number, true, false or null.
bool readWord(std::string_view word, Json &value);

} // namespace sightglass::tokens
