#include "core/compare/comparison.h"

#include "core/compare/common_subsequence.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <unordered_map>

namespace sightglass {
namespace {

using Measure = Comparison::Measure;

/// An item with the two things that it is matched by.
struct Keyed {
    explicit Keyed(ComparedItem compared)
        : item(std::move(compared))
        , title(item.title())
        , content(title)
    {
        for (const ComparedItem::Field &field : item.fields)
            content.append('\n' + std::to_string(field.text.size()) + ':').append(field.text);
    }

    ComparedItem item;
    std::string title;
    std::string content;
};
using KeyedItems = std::span<Keyed>;

std::vector<Keyed> keyedItemsOf(const Side &side, const Ignored &ignored)
{
    std::vector<Keyed> keyed;
    for (ComparedItem &item : itemsOf(side, ignored))
        keyed.emplace_back(std::move(item));
    return keyed;
}

/// Puts the items that both sides have into the order of the left, in the places that they have on the right.
void reorderLike(KeyedItems left, KeyedItems right)
{
    std::unordered_map<std::string_view, std::deque<size_t>> ranks;
    for (size_t index = 0; index < left.size(); ++index)
        ranks[left[index].content].push_back(index);
    std::vector<size_t> places;
    std::map<size_t, Keyed> shared;
    for (size_t index = 0; index < right.size(); ++index) {
        const auto found = ranks.find(right[index].content);
        if (found == ranks.end() || found->second.empty())
            continue;
        places.push_back(index);
        shared.emplace(found->second.front(), std::move(right[index]));
        found->second.pop_front();
    }
    auto place = places.begin();
    for (auto &[rank, item] : shared)
        right[*place++] = std::move(item);
}

void addPair(std::vector<Comparison::Pair> &pairs, Keyed *left, Keyed *right)
{
    const bool differs = !left || !right || left->content != right->content;
    Comparison::Pair pair{.left = left ? std::optional(std::move(left->item)) : std::nullopt,
                          .right = right ? std::optional(std::move(right->item)) : std::nullopt,
                          .differs = differs};
    for (size_t index = 0; index < pair.item().fields.size(); ++index) {
        const std::string_view before = pair.left ? std::string_view(pair.left->fields[index].text) : "";
        const std::string_view after = pair.right ? std::string_view(pair.right->fields[index].text) : "";
        pair.fields.push_back(before == after
                                  ? std::vector<Passage>{{std::string(before), std::string(after)}}
                                  : wordDifference(before, after));
    }
    pairs.push_back(std::move(pair));
}

/// Pairs the items that agree in `key`, and hands what lies between them to `takeGap`.
void lineUp(std::vector<Comparison::Pair> &pairs, KeyedItems left, KeyedItems right, std::string Keyed::*key,
            const std::function<void(KeyedItems, KeyedItems)> &takeGap)
{
    const auto keysOf = [key](KeyedItems items) {
        std::vector<std::string_view> keys;
        for (const Keyed &item : items)
            keys.emplace_back(item.*key);
        return keys;
    };
    CommonItem next;
    for (const CommonItem &match : commonSubsequence(keysOf(left), keysOf(right))) {
        takeGap(left.subspan(next.left, match.left - next.left),
                right.subspan(next.right, match.right - next.right));
        addPair(pairs, &left[match.left], &right[match.right]);
        next = {match.left + 1, match.right + 1};
    }
    takeGap(left.subspan(next.left), right.subspan(next.right));
}

std::vector<Measure> measuresOf(const Side &left, const Side &right)
{
    const auto time = [](double milliseconds) {
        return milliseconds > 0 ? std::optional(milliseconds) : std::nullopt;
    };
    std::vector<Measure> measures = {
        {Measure::Kind::Duration, time(left.duration), time(right.duration)},
        {Measure::Kind::TimeToFirstText, time(left.timeToFirstText), time(right.timeToFirstText)},
        {Measure::Kind::InputTokens, left.usage.inputTokens, right.usage.inputTokens},
        {Measure::Kind::OutputTokens, left.usage.outputTokens, right.usage.outputTokens}};
    std::erase_if(measures, [](const Measure &measure) { return !measure.left && !measure.right; });
    return measures;
}

} // namespace

std::optional<double> Measure::growth() const
{
    if (!left || !right || *left <= 0)
        return std::nullopt;
    return (*right - *left) * 100 / *left;
}

std::string Measure::growthText() const
{
    const long long percent = std::llround(growth().value_or(0));
    return percent == 0 ? "" : (percent > 0 ? "+" : "") + std::to_string(percent) + '%';
}

size_t Comparison::differenceCount() const
{
    return std::ranges::count_if(pairs, &Pair::differs);
}

Comparison compare(const Side &left, const Side &right, Ignored ignored)
{
    PairedIds pairedIds = ignored.has(Ignored::Aspect::Ids) ? PairedIds(left.ids, right.ids) : PairedIds();
    ignored.pairedIds = &pairedIds;
    std::vector<Keyed> leftItems = keyedItemsOf(left, ignored);
    std::vector<Keyed> rightItems = keyedItemsOf(right, ignored);
    if (ignored.has(Ignored::Aspect::Order))
        reorderLike(leftItems, rightItems);

    // What is the same holds the two together. Between that, a call is lined up with a call to the same tool.
    std::vector<Comparison::Pair> pairs;
    const auto leaveAlone = [&pairs](KeyedItems removed, KeyedItems added) {
        for (Keyed &item : removed)
            addPair(pairs, &item, nullptr);
        for (Keyed &item : added)
            addPair(pairs, nullptr, &item);
    };
    lineUp(pairs, leftItems, rightItems, &Keyed::content, [&](KeyedItems before, KeyedItems after) {
        lineUp(pairs, before, after, &Keyed::title, leaveAlone);
    });
    return {std::move(pairs), measuresOf(left, right), pairedIds.countMet()};
}

} // namespace sightglass
