#include "core/surfaces/functions.h"

#include "core/json/text.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/formats.h"

#include <QString>

#include <algorithm>
#include <array>
#include <cmath>

namespace sightglass::a2ui {
namespace {

QString textIn(const Json &arguments)
{
    return QString::fromStdString(displayText(arguments["value"]));
}

std::optional<int> decimalsIn(const Json &arguments)
{
    const std::optional<double> decimals = numberIn(arguments["decimals"]);
    return decimals ? std::optional(int(std::clamp(*decimals, 0.0, 100.0))) : std::nullopt;
}

bool isWithin(double number, const Json &arguments)
{
    return number >= numberIn(arguments["min"]).value_or(number)
        && number <= numberIn(arguments["max"]).value_or(number);
}

Json asNumber(const Json &arguments)
{
    const std::optional<double> value = numberIn(arguments["value"]);
    return value ? formatNumber(*value, decimalsIn(arguments), arguments["grouping"] != Json(false)) : "";
}

Json asCurrency(const Json &arguments)
{
    const std::optional<double> value = numberIn(arguments["value"]);
    return value ? formatCurrency(*value, arguments["currency"].string(), decimalsIn(arguments).value_or(2),
                                  arguments["grouping"] != Json(false))
                 : "";
}

Json asDate(const Json &arguments)
{
    return formatDate(arguments["value"].string(), arguments["format"].string());
}

Json pluralize(const Json &arguments)
{
    const std::optional<double> count = numberIn(arguments["value"]);
    const char *form = count == 0 ? "zero" : count == 1 || count == -1 ? "one" : count == 2 ? "two" : "other";
    return arguments[arguments[form].hasValue() ? form : "other"];
}

Json capitalize(const Json &arguments)
{
    const QString text = textIn(arguments);
    return (text.left(1).toUpper() + text.mid(1)).toStdString();
}

Json isGiven(const Json &arguments)
{
    const Json &value = arguments["value"];
    return value.isArray() ? value.size() > 0 : value.hasValue() && !value.is("");
}

Json hasLength(const Json &arguments)
{
    const Json &value = arguments["value"];
    return isWithin(value.isArray() ? double(value.size()) : double(textIn(arguments).size()), arguments);
}

Json isNumeric(const Json &arguments)
{
    const std::optional<double> value = numberIn(arguments["value"]);
    return value && isWithin(*value, arguments);
}

Json isEmail(const Json &arguments)
{
    const std::string &text = arguments["value"].string();
    const size_t at = text.find('@');
    const size_t dot = text.rfind('.');
    return at != std::string::npos && at > 0 && at == text.rfind('@') && dot != std::string::npos
        && dot > at + 1 && dot + 1 < text.size() && text.find_first_of(" \t\r\n") == std::string::npos;
}

constexpr auto functions = std::to_array<std::pair<std::string_view, Function>>({
    {"formatNumber", asNumber},
    {"formatCurrency", asCurrency},
    {"formatDate", asDate},
    {"pluralize", pluralize},
    {"capitalize", capitalize},
    {"required", isGiven},
    {"length", hasLength},
    {"numeric", isNumeric},
    {"email", isEmail},
    {"and", [](const Json &given) -> Json { return std::ranges::all_of(given["values"].items(), isTruthy); }},
    {"or", [](const Json &given) -> Json { return std::ranges::any_of(given["values"].items(), isTruthy); }},
    {"not", [](const Json &given) -> Json { return !isTruthy(given["value"]); }},
});

} // namespace

Function functionNamed(std::string_view name)
{
    const auto found = std::ranges::find(functions, name, &decltype(functions)::value_type::first);
    return found == functions.end() ? nullptr : found->second;
}

bool isTruthy(const Json &value)
{
    if (value.isBool() || value["valid"].isBool())
        return value.isTrue() || value["valid"].isTrue();
    return value.hasValue() && !value.is("") && value.toDouble() != 0;
}

std::optional<double> numberIn(const Json &value)
{
    if (!value.isString())
        return value.toDouble();
    bool isNumber = false;
    const double number = QString::fromStdString(value.string()).toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace sightglass::a2ui
