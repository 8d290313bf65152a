#pragma once

#include "core/events/event.h"
#include "core/json/string_map.h"
#include "core/reducers/run_usage.h"

#include <vector>

namespace sightglass {

/// Every run of a journal, on whichever branch, and how it ended.
class Runs
{
public:
    /// See Run::isObserved.
    explicit Runs(bool areObserved = false)
        : m_areObserved(areObserved)
    {
    }

    /// Afterwards the last run is the one that `event` belongs to.
    void apply(const Event &event);
    /// For the last run.
    void count(const extension::ModelCall &call) { m_usage.count(call, m_runs.back()); }

    const std::vector<Run> &all() const { return m_runs; }
    const Run &numbered(size_t number) const { return m_runs.at(number - 1); }
    /// The numbers of the runs that continue this one, oldest first; for 0, of those that continue none.
    const std::vector<size_t> &childrenOf(size_t number) const { return m_children.at(number); }
    /// The latest run with this id or key, or null.
    const Run *find(std::string_view id) const;
    /// Of all runs, since an attempt that was given up has been paid for too.
    Usage usage() const;

private:
    void begin(const Event &event, const Json &parentId);
    void start(const Event &event);
    void end(const Event &event, Outcome outcome);
    Outcome outcomeOfFinish(const Event &event) const;

    std::vector<Run> m_runs;
    std::vector<std::vector<size_t>> m_children = {{}};
    StringMap<size_t> m_numbers; ///< By id and by key, of all but the last run, whose id may yet change.
    RunUsage m_usage;
    bool m_areObserved;
    bool m_awaitsStart = false;
    bool m_announcedInterrupt = false;
};

} // namespace sightglass
