#include "core/debugger/prices.h"

#include <algorithm>

namespace sightglass {

Prices Prices::fromJson(const Json &json)
{
    const auto amountOf = [](const Json &value) {
        return value.toDouble() >= 0 ? value.toDouble() : std::nullopt;
    };
    Prices prices;
    if (json["currency"].isString())
        prices.currency = json["currency"].string();
    for (const auto &[model, price] : json["models"].members())
        prices.models[model] = {amountOf(price["input"]), amountOf(price["cachedInput"]),
                                amountOf(price["cacheWrite"]), amountOf(price["output"])};
    return prices;
}

Json Prices::toJson() const
{
    const auto valueOf = [](const std::optional<double> &amount) { return amount ? Json(*amount) : Json(); };
    Json listed = Json::object();
    for (const auto &[model, price] : models)
        listed.set(model, Json::object({{"input", valueOf(price.input)},
                                        {"cachedInput", valueOf(price.cachedInput)},
                                        {"cacheWrite", valueOf(price.cacheWrite)},
                                        {"output", valueOf(price.output)}}));
    return Json::object({{"currency", currency}, {"models", listed}});
}

std::optional<double> Prices::costOf(const std::string &model, const Usage &usage) const
{
    constexpr double tokensPerPrice = 1e6;
    const auto found = models.find(model);
    if (found == models.end() || !found->second.input || !found->second.output || !usage.inputTokens
        || !usage.outputTokens)
        return std::nullopt;
    const Price &price = found->second;
    const auto read = double(usage.cachedInputTokens.value_or(0));
    const auto written = double(usage.cacheWriteInputTokens.value_or(0));
    const double fresh = std::max(0.0, double(*usage.inputTokens) - read - written);
    return (fresh * *price.input + read * price.cachedInput.value_or(*price.input)
            + written * price.cacheWrite.value_or(*price.input) + double(*usage.outputTokens) * *price.output)
         / tokensPerPrice;
}

} // namespace sightglass
