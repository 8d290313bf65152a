#include "core/events/usage_tally.h"

#include <utility>

namespace sightglass {

UsageTally::Report UsageTally::note(const extension::ModelCall &call)
{
    if (m_earlier.contains(std::hash<std::string>()(call.id)))
        return Report::OfEarlierRun;
    const auto [entry, isFirst] = m_calls.try_emplace(call.id);
    Counted &known = entry->second;
    const std::string &model = call.model.empty() ? call.usage["model"].string() : call.model;
    Counted now{model.empty() ? known.model : model,
                call.usage.isObject() ? Usage::of(call.usage) : known.usage};
    if (now == known)
        return isFirst ? Report::New : Report::Unchanged;
    subtract(known);
    add(known = std::move(now));
    return Report::New;
}

Json UsageTally::take()
{
    Json entries;
    for (const auto &[model, usage] : std::exchange(m_models, {})) {
        if (Json entry = usage.countsToJson(); entry.exists()) {
            if (!model.empty())
                entry.insert(0, "model", model);
            entries.append(std::move(entry));
        }
    }
    for (const auto &[id, call] : std::exchange(m_calls, {})) {
        if (call.usage != Usage())
            m_earlier.insert(std::hash<std::string>()(id));
    }
    m_callCounts.clear();
    return entries;
}

void UsageTally::add(const Counted &call)
{
    if (call.usage == Usage())
        return;
    m_models[call.model] += call.usage;
    ++m_callCounts[call.model];
}

void UsageTally::subtract(const Counted &call)
{
    if (call.usage == Usage())
        return;
    m_models[call.model] -= call.usage;
    if (--m_callCounts[call.model] == 0)
        m_models.erase(call.model);
}

} // namespace sightglass
