#pragma once

#include "core/events/event.h"

#include <set>

namespace sightglass {

/// Writes delivered events as a stream that any AG-UI client accepts.
class EventExport
{
public:
    using Writer = std::function<void(const Json &)>;

    explicit EventExport(Writer write)
        : m_write(std::move(write))
    {
    }

    void push(const Event &event);
    /// No more events will come. A run that is still open stays so.
    void finish();

private:
    void startFailedRun();
    void endRun();

    Writer m_write;
    /// A run's ending is written last, behind any events that came late for it.
    std::vector<Json> m_endings;
    std::vector<Json> m_beforeFirstRun; ///< Of a watched source. AG-UI has no events outside a run.
    std::set<std::string> m_endedSubagents; ///< Of this run.
    Json m_breakOff;
    Json m_threadId = "thread";
    bool m_hasWrittenStart = false;
    bool m_hasLateEvents = false;
    bool m_inRun = false;
    bool m_awaitsRun = false;
};

} // namespace sightglass
