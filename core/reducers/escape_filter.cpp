#include "core/reducers/escape_filter.h"

#include <algorithm>
#include <charconv>

namespace sightglass {
namespace {

constexpr char escape = '\033';
constexpr size_t longestSequence = 96;
constexpr int mostParameters = 15;
constexpr int mostDigits = 4;

bool isPrintable(char byte)
{
    return byte >= ' ' && byte <= '~';
}

size_t repeatCountOf(std::string_view sequence)
{
    constexpr size_t longestLine = 500;
    size_t count = 1;
    std::from_chars(sequence.data() + 2, sequence.data() + sequence.size(), count);
    return std::min(count, longestLine);
}

bool endsInC1Control(std::string_view text)
{
    return text.size() >= 2 && text[text.size() - 2] == '\xC2'
        && static_cast<unsigned char>(text.back()) < 0xA0;
}

} // namespace

std::string EscapeFilter::take(std::string_view output)
{
    std::string passed;
    passed.reserve(output.size());
    for (const char byte : output) {
        if (byte == escape) {
            m_sequence = byte;
        } else if (!m_sequence.empty() && isPrintable(byte)) {
            continueSequence(byte, passed);
        } else {
            // A control character takes effect in the middle of a sequence. Anything else breaks it off.
            if (static_cast<unsigned char>(byte) > '\r')
                m_sequence.clear();
            passed += byte;
            if (endsInC1Control(passed))
                passed.resize(passed.size() - 2);
            m_letter = isPrintable(byte) ? byte : '\0';
        }
    }
    return passed;
}

void EscapeFilter::continueSequence(char byte, std::string &passed)
{
    const bool isControlSequence = m_sequence.starts_with("\033[");
    const bool isLast =
        isControlSequence ? byte >= '@' : byte >= '0' && (byte != '[' || m_sequence.size() > 1);
    if (isLast || m_sequence.size() < longestSequence)
        m_sequence += byte;
    if (!isLast)
        return;
    if (isHarmless() && isControlSequence && byte == 'b')
        passed.append(m_letter ? repeatCountOf(m_sequence) : 0, m_letter);
    else if (isHarmless())
        passed += m_sequence;
    m_sequence.clear();
    m_letter = '\0';
}

bool EscapeFilter::isHarmless() const
{
    if (!m_sequence.starts_with("\033["))
        return m_sequence.size() <= 3 && !m_sequence.ends_with('[');
    int digits = 0;
    for (const char byte : m_sequence) {
        digits = byte >= '0' && byte <= '9' ? digits + 1 : 0;
        if (digits > mostDigits)
            return false;
    }
    const auto separators = std::ranges::count(m_sequence, ';') + std::ranges::count(m_sequence, ':');
    return m_sequence.size() < longestSequence && separators < mostParameters;
}

} // namespace sightglass
