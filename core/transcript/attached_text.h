#pragma once

#include <string>
#include <string_view>
#include <vector>

// A text file travels in the words of its message, which is the one form that every model takes and every
// server keeps: a line "Attached file: NAME", and then the file in a fence.
namespace sightglass {

struct AttachedText {
    std::string_view name;
    std::string_view text;
};

void appendAttachedText(std::string &message, const AttachedText &file);

struct WordsAndFiles {
    std::string_view words;
    std::vector<AttachedText> files;
};
/// The inverse, in views of `message`.
WordsAndFiles splitAttachedTexts(std::string_view message);

} // namespace sightglass
