#pragma once

#include "core/json/json.h"

#include <map>
#include <optional>
#include <string>

namespace sightglass {

/// Amounts by their currency, which is empty if none was named. Empty if unknown.
using Cost = std::map<std::string, double>;

/// A count that no agent reported is unknown, which is not zero.
struct Usage {
    std::optional<int64_t> inputTokens;
    std::optional<int64_t> outputTokens;
    std::optional<int64_t> totalTokens;
    std::optional<int64_t> reasoningTokens; ///< Part of the output.
    std::optional<int64_t> cachedInputTokens; ///< Part of the input.
    std::optional<int64_t> cacheWriteInputTokens; ///< Another part of the input.
    Cost cost;

    /// From one of AG-UI's TokenUsage, which may also have a `cost` and its `currency`.
    static Usage of(const Json &entry);
    /// The counts that are known, under AG-UI's names; absent if none is.
    Json countsToJson() const;
    /// The same, with the `cost` by currency.
    Json toJson() const;
    bool hasTokens() const { return inputTokens || outputTokens || totalTokens; }

    Usage &operator+=(const Usage &other);
    /// For a part that was added before.
    Usage &operator-=(const Usage &part);
    bool operator==(const Usage &) const = default;
};

/// The name is empty for a model that the agent has not named.
using UsageByModel = std::map<std::string, Usage>;

Usage totalOf(const UsageByModel &models);

} // namespace sightglass
