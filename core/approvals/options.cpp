#include "core/approvals/options.h"

#include "core/approvals/convention.h"

#include <algorithm>
#include <set>

namespace sightglass {
namespace {

const Json &firstOf(const Json &object, std::initializer_list<std::string_view> keys)
{
    const auto key =
        std::ranges::find_if(keys, [&](std::string_view each) { return object[each].hasValue(); });
    return object[key == keys.end() ? *keys.begin() : *key];
}

const Json &listedOptions(const Json &holder)
{
    return firstOf(holder, {"options", "choices"});
}

Option optionFrom(const Json &listed)
{
    const Json &value = firstOf(listed, {"value", "id", "label"});
    const Json &label = firstOf(listed, {"label", "title", "name", "value", "id"});
    return {value.exists() ? value : listed, (label.exists() ? label : listed).toText()};
}

} // namespace

std::vector<extension::QuestionOption> namedOptionsOf(const Json &interrupt)
{
    std::vector<extension::QuestionOption> options;
    std::ranges::transform(interrupt["metadata"]["sightglass"]["options"].items(),
                           std::back_inserter(options), extension::fromValue<extension::QuestionOption>);
    return options;
}

std::vector<Option> optionsOf(const Question &question)
{
    const Json &interrupt = question.interrupt;
    std::vector<Option> options;
    std::set<extension::OptionKind> kinds = {extension::OptionKind::Other};
    for (const extension::QuestionOption &named : namedOptionsOf(interrupt)) {
        if (!kinds.insert(named.kind).second)
            options.push_back({named.id, named.label.empty() ? named.id : named.label});
    }
    if (!options.empty() || question.kind != Question::Kind::Input || interrupt["responseSchema"].exists())
        return options;
    const Json &paused = pausedValueOf(interrupt);
    std::ranges::transform(listedOptions(paused.exists() ? paused : interrupt["metadata"]).items(),
                           std::back_inserter(options), optionFrom);
    return options;
}

Json detailsBesideTheForm(const Question &question)
{
    constexpr size_t longestLabel = 60;
    const auto isShownInFull = [](const Json &option) {
        return !option.isObject() && option.toText().size() <= longestLabel;
    };
    Json details = question.details;
    if (!details.isObject())
        return details;
    if (question.interrupt["responseSchema"].exists())
        details.take("responseSchema");
    if (!optionsOf(question).empty() && std::ranges::all_of(listedOptions(details).items(), isShownInFull))
        details.take(details["options"].hasValue() ? "options" : "choices");
    return details.size() > 0 ? details : Json();
}

} // namespace sightglass
