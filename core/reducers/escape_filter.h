#pragma once

#include <string>
#include <string_view>

namespace sightglass {

/// Lets through only those escape sequences that libvterm survives. Its release 0.1.4 writes past its
/// buffer for more than 16 parameters, and never returns from repeating a character that has no width.
class EscapeFilter
{
public:
    /// Holds back a sequence until it is whole.
    std::string take(std::string_view output);

private:
    void continueSequence(char byte, std::string &passed);
    bool isHarmless() const;

    std::string m_sequence;
    bool m_followsLetter = false; ///< The last thing to pass was printable ASCII.
};

} // namespace sightglass
