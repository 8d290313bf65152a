#pragma once

#include "core/events/model_events.h"
#include "core/events/usage.h"
#include "core/json/string_map.h"

#include <unordered_set>

namespace sightglass {

/// Adds up the model calls of one run after another, each call once however often it is reported.
class UsageTally
{
public:
    enum class Report {
        New,
        Unchanged,
        OfEarlierRun, ///< It was counted there, and is not counted again.
    };

    Report note(const extension::ModelCall &call);
    const UsageByModel &byModel() const { return m_models; }
    /// The `usage` of the run's ending, which is absent if nothing is known. The next run starts afresh.
    Json take();

private:
    struct Counted {
        std::string model;
        Usage usage;
        bool operator==(const Counted &) const = default;
    };

    void add(const Counted &call);
    void subtract(const Counted &call);

    StringMap<Counted> m_calls;
    UsageByModel m_models;
    StringMap<size_t> m_callCounts; ///< By model.
    std::unordered_set<size_t> m_earlier; ///< Hashes of ids, since a thread may have very many.
};

} // namespace sightglass
