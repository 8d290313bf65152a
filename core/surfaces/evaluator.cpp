#include "core/surfaces/evaluator.h"

#include "core/approvals/pattern.h"
#include "core/json/text.h"
#include "core/surfaces/data_model.h"
#include "core/surfaces/functions.h"
#include "core/surfaces/interpolation.h"
#include "core/surfaces/limits.h"

#include <algorithm>

namespace sightglass::a2ui {

Evaluator::Evaluator(const Json &data, Faults &faults)
    : m_data(data)
    , m_faults(faults)
{
}

Json Evaluator::evaluate(const Json &value, const Scope &scope, int depth)
{
    if (depth > limits::depth || ++m_evaluations > limits::evaluations || m_textBytes > limits::textBytes) {
        m_faults.try_emplace(Fault::TooLarge, "has more to work out than the limits allow");
        return {};
    }
    if (value.isArray()) {
        Json items = Json::array();
        for (const Json &item : value.items()) {
            Json each = evaluate(item, scope, depth + 1);
            items.append(each.exists() ? std::move(each) : nullptr);
        }
        return items;
    }
    if (!value.isObject())
        return charged(value);
    if (value["@path"].isString()) {
        const Json &held = valueAt(m_data, pathOf(value, scope));
        const Json &found = held.exists() ? held : value["@default"];
        m_unsetCount += found.exists() ? 0 : 1;
        return charged(found);
    }
    if (const Json &name = value["@call"]; name.isString())
        return charged(call(name.string(), evaluate(value["args"], scope, depth + 1), scope, depth + 1));

    Json members = Json::object();
    for (const auto &[key, member] : value.members())
        members.set(std::string_view(key).substr(key.starts_with("@@") ? 1 : 0),
                    evaluate(member, scope, depth + 1));
    return members;
}

/// The reference renderer of 0.8 reads `/name`, `./name` and `/item/name` in a template as the item's `name`,
/// and `/text` and `/label` as an item that is only text. The specification has `/name` start from the top,
/// which is followed where no item has such a member.
std::string Evaluator::pathOf(const Json &binding, const Scope &scope)
{
    const std::string &path = binding["@path"].string();
    if (!scope.isOfVersion08 || !(path.starts_with('/') || path.starts_with("./")))
        return absolutePath(path, scope.path);
    const std::string relative = path.substr(path.find('/') + 1);
    const std::string first = relative.substr(0, relative.find('/'));
    const Json &item = valueAt(m_data, scope.path);
    if (valueAt(item, first).exists())
        return absolutePath(relative, scope.path);
    if (first == "item" || (!item.isObject() && (first == "text" || first == "label")))
        return absolutePath('.' + relative.substr(first.size()), scope.path);
    const bool isFromTop = path.starts_with('/') && !binding["@default"].exists()
                        && valueAt(m_data, first).exists()
                        && !anyItemHas(scope.path.substr(0, scope.path.rfind('/')), first);
    return absolutePath(isFromTop ? path : relative, scope.path);
}

bool Evaluator::anyItemHas(const std::string &listPath, const std::string &member)
{
    const auto [known, isNew] = m_membersOfItems.try_emplace({listPath, member});
    if (isNew) {
        const Json &list = valueAt(m_data, listPath);
        const auto has = [&](const Json &item) { return valueAt(item, member).exists(); };
        known->second = std::ranges::any_of(list.items(), has)
                     || std::ranges::any_of(list.members(), has, &Json::Member::value);
    }
    return known->second;
}

Json Evaluator::call(const std::string &name, const Json &arguments, const Scope &scope, int depth)
{
    if (name == "formatString") {
        std::string text;
        for (const Json &part : interpolationParts(displayText(arguments["value"])))
            text += displayText(evaluate(part, scope, depth));
        return text;
    }
    if (name == "@index")
        return scope.index ? Json(double(*scope.index) + arguments["offset"].toDouble().value_or(0)) : Json();
    if (name == "regex")
        return matches(arguments["pattern"].string(), displayText(arguments["value"]));
    if (const Function function = functionNamed(name))
        return function(arguments);
    m_faults.try_emplace(Fault::Unknown, "calls the unknown function " + inQuotes(name));
    return {};
}

Json Evaluator::matches(const std::string &pattern, const std::string &text)
{
    // A template would otherwise run into the limit once for each of its rows.
    constexpr size_t mostSlowPatterns = 4;
    if (m_slowPatterns.size() == mostSlowPatterns || std::ranges::count(m_slowPatterns, pattern) > 0)
        return {};
    if (++m_matches > limits::matches || text.size() > limits::patternTextBytes) {
        m_faults.try_emplace(Fault::TooLarge, "has too much text to match against patterns");
        return {};
    }
    if (const std::optional<bool> found = matchesPattern(pattern, text, limits::patternSteps))
        return *found;
    m_slowPatterns.push_back(pattern);
    m_faults.try_emplace(Fault::TooLarge,
                         "has the pattern " + inQuotes(pattern) + ", which is invalid or too slow");
    return {};
}

/// A container is shared and costs nothing here, but may be shown as text.
Json Evaluator::charged(Json value)
{
    m_textBytes += value.isString() || value.size() == 0 ? value.string().size() : value.serialize().size();
    return value;
}

} // namespace sightglass::a2ui
