#include "core/compare/word_difference.h"

#include "core/compare/common_subsequence.h"
#include "core/json/text.h"

#include <algorithm>
#include <cctype>

namespace sightglass {
namespace {

constexpr size_t contextBytes = 120;

/// Letters of alphabets take at most two bytes. Longer characters are signs, or from scripts that have no
/// spaces between words, and each stands alone.
bool isLetter(unsigned char byte)
{
    return std::isalnum(byte) != 0 || byte == '_' || (byte >= 0x80 && byte < 0xE0);
}

/// Words and signs, each with the space behind it.
std::vector<std::string_view> wordsOf(std::string_view text)
{
    std::vector<std::string_view> words;
    const auto skip = [&text](size_t from, auto belongs) -> size_t {
        return std::find_if_not(text.begin() + from, text.end(), belongs) - text.begin();
    };
    while (!text.empty()) {
        const size_t end = skip(skip(1, isLetter(text.front()) ? isLetter : continuesCharacter),
                                [](unsigned char byte) { return std::isspace(byte) != 0; });
        words.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return words;
}

std::vector<Passage> passagesOf(std::span<const std::string_view> left,
                                std::span<const std::string_view> right,
                                const std::vector<CommonItem> &matches)
{
    std::vector<Passage> passages;
    CommonItem next;
    const auto takeUpTo = [&](CommonItem end, bool differs) {
        if (end == next)
            return;
        if (passages.empty() || passages.back().differs != differs)
            passages.push_back({.differs = differs});
        for (; next.left < end.left; ++next.left)
            passages.back().left += left[next.left];
        for (; next.right < end.right; ++next.right)
            passages.back().right += right[next.right];
    };
    for (const CommonItem &match : matches) {
        takeUpTo(match, true);
        takeUpTo({match.left + 1, match.right + 1}, false);
    }
    takeUpTo({left.size(), right.size()}, true);
    return passages;
}

std::string shortened(const std::string &text, bool keepsStart, bool keepsEnd)
{
    if (text.size() <= 3 * contextBytes)
        return text;
    size_t end = keepsStart ? contextBytes : 0;
    size_t start = text.size() - (keepsEnd ? contextBytes : 0);
    while (end > 0 && continuesCharacter(text[end]))
        --end;
    while (continuesCharacter(text[start]))
        ++start;
    return text.substr(0, end) + " … " + text.substr(start);
}

} // namespace

std::vector<Passage> wordDifference(std::string_view left, std::string_view right)
{
    const std::vector<std::string_view> leftWords = wordsOf(left);
    const std::vector<std::string_view> rightWords = wordsOf(right);
    const auto bare = [](std::vector<std::string_view> words) {
        std::ranges::transform(words, words.begin(), trimmed);
        return words;
    };
    // Spacing counts only if nothing else differs, or a word would be marked for what follows it.
    const std::vector<std::string_view> leftBare = bare(leftWords);
    const std::vector<std::string_view> rightBare = bare(rightWords);
    return passagesOf(leftWords, rightWords,
                      leftBare == rightBare ? commonSubsequence(leftWords, rightWords)
                                            : commonSubsequence(leftBare, rightBare));
}

std::vector<Passage> withLittleContext(std::vector<Passage> passages)
{
    for (Passage &passage : passages) {
        if (passage.differs)
            continue;
        const bool keepsStart = &passage != &passages.front() || passages.size() == 1;
        const bool keepsEnd = &passage != &passages.back();
        passage.left = shortened(passage.left, keepsStart, keepsEnd);
        passage.right = shortened(passage.right, keepsStart, keepsEnd);
    }
    return passages;
}

} // namespace sightglass
