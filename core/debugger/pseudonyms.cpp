#include "core/debugger/pseudonyms.h"

#include <algorithm>

namespace sightglass {
namespace {

/// Longer than `length` once there are no more of that length.
std::string numeralOf(size_t number, std::string_view alphabet, size_t length)
{
    std::string numeral;
    for (; number > 0 || numeral.size() < length; number /= alphabet.size())
        numeral += alphabet[number % alphabet.size()];
    std::ranges::reverse(numeral);
    return numeral;
}

} // namespace

const std::string &Pseudonyms::of(std::string_view word)
{
    if (const std::string *known = lookUp(m_byWord, word))
        return *known;
    const bool isNumber = isAllDigits(word);
    size_t &count = m_counts[{isNumber, word.size()}];
    std::string candidate;
    // No JSON number begins with a zero.
    while (candidate.empty() || candidate.starts_with('0') || m_isUnfit(word, candidate)
           || !m_issued.insert(candidate).second)
        candidate = numeralOf(count++, isNumber ? "1234567890" : "xyzabcdefghijklmnopqrstuvw", word.size());
    return m_byWord.emplace(word, std::move(candidate)).first->second;
}

bool isAllDigits(std::string_view word)
{
    return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace sightglass
