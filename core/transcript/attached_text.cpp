#include "core/transcript/attached_text.h"

#include <algorithm>
#include <optional>

namespace sightglass {
namespace {

constexpr std::string_view fileHeading = "Attached file: ";
constexpr std::string_view fileGap = "\n\n";
constexpr size_t shortestFileFence = 3;

/// Takes the file that `message` ends with off it.
std::optional<AttachedText> takeLastFile(std::string_view &message)
{
    constexpr size_t none = std::string_view::npos;
    const size_t end = message.find_last_not_of('`');
    if (end == none || end == 0 || message[end] != '\n' || message.size() - end <= shortestFileFence)
        return std::nullopt;
    // No line of the file is this fence, and neither is its name.
    const std::string opening = std::string(message.substr(end)) + '\n';
    const size_t nameEnd = message.substr(0, end).rfind(opening);
    if (nameEnd == none)
        return std::nullopt;
    const size_t start = message.substr(0, nameEnd).rfind('\n') + 1;
    const std::string_view heading = message.substr(start, nameEnd - start);
    if (!heading.starts_with(fileHeading) || (start > 0 && !message.substr(0, start).ends_with(fileGap)))
        return std::nullopt;
    const AttachedText file{heading.substr(fileHeading.size()),
                            message.substr(0, end).substr(nameEnd + opening.size())};
    message = message.substr(0, start - std::min(start, fileGap.size()));
    return file;
}

} // namespace

void appendAttachedText(std::string &message, const AttachedText &file)
{
    size_t length = shortestFileFence;
    size_t run = 0;
    for (const char each : file.text) {
        run = each == '`' ? run + 1 : 0;
        length = std::max(length, run + 1);
    }
    const std::string fence = '\n' + std::string(length, '`');
    std::string name(file.name);
    std::ranges::replace(name, '\n', ' ');
    message.append(message.empty() ? "" : fileGap).append(fileHeading).append(name);
    message.append(fence + '\n').append(file.text).append(fence);
}

WordsAndFiles splitAttachedTexts(std::string_view message)
{
    WordsAndFiles split{message};
    while (const std::optional<AttachedText> file = takeLastFile(split.words))
        split.files.push_back(*file);
    std::ranges::reverse(split.files);
    return split;
}

} // namespace sightglass
