#pragma once

#include "core/events/usage.h"

namespace sightglass {

/// Of a million tokens. Cached input that has no price of its own costs what other input does.
struct Price {
    std::optional<double> input;
    std::optional<double> cachedInput;
    std::optional<double> cacheWrite;
    std::optional<double> output;
    bool operator==(const Price &) const = default;
};

/// What the user pays for models. Prices change and differ by contract, so none are built in.
struct Prices {
    std::string currency = "USD";
    /// By the whole name, since names that begin alike may differ tenfold in price. The empty one is for
    /// calls that name no model.
    std::map<std::string, Price> models;

    /// What is no price is left out.
    static Prices fromJson(const Json &json);
    Json toJson() const;
    /// Nothing unless both the counts and the prices of input and output are known.
    std::optional<double> costOf(const std::string &model, const Usage &usage) const;
    bool operator==(const Prices &) const = default;
};

} // namespace sightglass
