#pragma once

#include <string>
#include <string_view>

namespace sightglass {

/// Lets through only what libvterm survives. Its release 0.1.4 writes past a buffer for more than 16
/// parameters, moves the cursor off the screen for a C1 control, and never returns from repeating a character
/// that has no width. Repeats are written out here instead.
class EscapeFilter
{
public:
    /// Holds back a sequence until it is whole.
    std::string take(std::string_view output);

private:
    void continueSequence(char byte, std::string &passed);
    bool isHarmless() const;

    std::string m_sequence;
    char m_letter = '\0'; ///< The last thing to pass, if that was printable ASCII.
};

} // namespace sightglass
