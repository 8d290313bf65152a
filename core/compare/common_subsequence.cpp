#include "core/compare/common_subsequence.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>

namespace sightglass {
namespace {

using Items = std::span<const std::string_view>;
using Bits = std::vector<uint64_t>;

constexpr size_t wordBits = 64;
/// The table has a bit for each pair of items, so this is 32 MiB.
constexpr size_t mostPairs = size_t{1} << 28;

/// The usual table of lengths, 64 columns at a time, after Crochemore and others (2001). A bit is clear where
/// the length is one more than in the column before. Myers's method is quicker for texts that are alike, and
/// hundreds of times slower for two that a model wrote afresh.
class LengthTable
{
public:
    LengthTable(Items left, Items right)
        : m_width((right.size() + wordBits - 1) / wordBits)
        , m_rows((left.size() + 1) * m_width, UINT64_MAX)
    {
        std::unordered_map<std::string_view, Bits> places;
        for (const std::string_view item : left)
            places.try_emplace(item);
        for (size_t column = 0; column < right.size(); ++column) {
            if (const auto found = places.find(right[column]); found != places.end()) {
                found->second.resize(m_width);
                found->second[column / wordBits] |= uint64_t{1} << column % wordBits;
            }
        }
        for (size_t row = 0; row < left.size(); ++row)
            fillRowBelow(row, places[left[row]]);
    }

    bool growsAt(size_t row, size_t column) const
    {
        return (m_rows[row * m_width + column / wordBits] >> column % wordBits & 1U) == 0;
    }

private:
    void fillRowBelow(size_t row, const Bits &places)
    {
        uint64_t carry = 0;
        for (size_t word = 0; word < m_width; ++word) {
            const uint64_t above = m_rows[row * m_width + word];
            const uint64_t matches = places.empty() ? 0 : above & places[word];
            const uint64_t sum = above + matches + carry;
            carry = sum < above || (carry != 0 && sum == above) ? 1 : 0;
            m_rows[(row + 1) * m_width + word] = sum | (above - matches);
        }
    }

    size_t m_width;
    Bits m_rows;
};

void matchExactly(Items left, Items right, CommonItem origin, std::vector<CommonItem> &matches)
{
    const LengthTable table(left, right);
    const size_t first = matches.size();
    for (size_t row = left.size(), column = right.size(); row > 0 && column > 0;) {
        if (!table.growsAt(row, column - 1))
            --column;
        else if (table.growsAt(--row, column - 1))
            continue;
        else
            matches.push_back({origin.left + row, origin.right + --column});
    }
    std::reverse(matches.begin() + std::ptrdiff_t(first), matches.end());
}

void match(Items left, Items right, CommonItem origin, std::vector<CommonItem> &matches)
{
    for (; !left.empty() && !right.empty() && left.front() == right.front(); ++origin.left, ++origin.right) {
        matches.push_back(origin);
        left = left.subspan(1);
        right = right.subspan(1);
    }
    const size_t tail =
        std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first - left.rbegin();
    left = left.first(left.size() - tail);
    right = right.first(right.size() - tail);

    if (left.size() * right.size() > mostPairs) {
        const CommonItem half{left.size() / 2, right.size() / 2};
        match(left.first(half.left), right.first(half.right), origin, matches);
        match(left.subspan(half.left), right.subspan(half.right),
              {origin.left + half.left, origin.right + half.right}, matches);
    } else if (!left.empty() && !right.empty()) {
        matchExactly(left, right, origin, matches);
    }
    for (size_t index = 0; index < tail; ++index)
        matches.push_back({origin.left + left.size() + index, origin.right + right.size() + index});
}

} // namespace

std::vector<CommonItem> commonSubsequence(std::span<const std::string_view> left,
                                          std::span<const std::string_view> right)
{
    std::vector<CommonItem> matches;
    match(left, right, {}, matches);
    return matches;
}

} // namespace sightglass
