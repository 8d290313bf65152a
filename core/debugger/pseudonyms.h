#pragma once

#include "core/json/string_map.h"

#include <functional>
#include <map>

namespace sightglass {

/// Gives each word one of the same length that no other word has: xxxx, xxxy, xxxz in the order in which they
/// are met, and 111, 112 for digits. Nothing of a word goes into its pseudonym, so none can be worked back.
class Pseudonyms
{
public:
    /// `isUnfit` turns down a candidate that would mean something.
    using Objection = std::function<bool(std::string_view word, std::string_view candidate)>;

    explicit Pseudonyms(Objection isUnfit)
        : m_isUnfit(std::move(isUnfit))
    {
    }

    const std::string &of(std::string_view word);

private:
    Objection m_isUnfit;
    StringMap<std::string> m_byWord;
    StringSet m_issued;
    std::map<std::pair<bool, size_t>, size_t> m_counts; ///< By whether they are digits, and by length.
};

bool isAllDigits(std::string_view word);

} // namespace sightglass
