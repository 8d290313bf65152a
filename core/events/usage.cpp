#include "core/events/usage.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sightglass {
namespace {

struct TokenCount {
    std::string_view key;
    std::optional<int64_t> Usage::*member;
};

constexpr auto tokenCounts =
    std::to_array<TokenCount>({{"inputTokens", &Usage::inputTokens},
                               {"outputTokens", &Usage::outputTokens},
                               {"totalTokens", &Usage::totalTokens},
                               {"reasoningTokens", &Usage::reasoningTokens},
                               {"cachedInputTokens", &Usage::cachedInputTokens},
                               {"cacheWriteInputTokens", &Usage::cacheWriteInputTokens}});

/// The largest whole number that JavaScript holds exactly, and so AG-UI.
constexpr int64_t mostTokens = (int64_t{1} << 53) - 1;

Usage &addSigned(Usage &total, const Usage &part, int sign)
{
    for (const auto &[key, count] : tokenCounts) {
        if (part.*count)
            total.*count =
                std::clamp<int64_t>((total.*count).value_or(0) + sign * *(part.*count), 0, mostTokens);
    }
    for (const auto &[currency, amount] : part.cost)
        total.cost[currency] += sign * amount;
    return total;
}

} // namespace

Usage Usage::of(const Json &entry)
{
    Usage usage;
    for (const auto &[key, count] : tokenCounts) {
        if (const std::optional<int64_t> tokens = entry[key].toInteger(); tokens >= 0)
            usage.*count = tokens;
    }
    if (!usage.totalTokens && usage.inputTokens && usage.outputTokens)
        usage.totalTokens = std::min(*usage.inputTokens + *usage.outputTokens, mostTokens);
    if (const std::optional<double> cost = entry["cost"].toDouble(); cost >= 0 && cost < double(mostTokens))
        usage.cost[entry["currency"].string()] = *cost;
    return usage;
}

Json Usage::countsToJson() const
{
    Json json;
    for (const auto &[key, count] : tokenCounts) {
        if (this->*count)
            json.set(key, *(this->*count));
    }
    return json;
}

Json Usage::toJson() const
{
    // A sum of decimal fractions has noise in its last digits.
    constexpr double finest = 1e9;
    Json amounts;
    for (const auto &[currency, amount] : cost)
        amounts.set(currency, std::round(amount * finest) / finest);
    Json json = countsToJson();
    if (amounts.exists())
        json.set("cost", amounts);
    return json;
}

Usage &Usage::operator+=(const Usage &other)
{
    return addSigned(*this, other, 1);
}

Usage &Usage::operator-=(const Usage &part)
{
    return addSigned(*this, part, -1);
}

Usage totalOf(const UsageByModel &models)
{
    Usage total;
    for (const auto &[model, usage] : models)
        total += usage;
    return total;
}

} // namespace sightglass
