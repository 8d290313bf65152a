#pragma once

#include "core/json/string_map.h"
#include "core/mock/recorded_runs.h"

namespace sightglass {

/// One thread of a front end: how far it has come in a recorded thread, and which of its own messages
/// stand for the recorded ones.
class Caller
{
public:
    /// `thread` must outlive it.
    explicit Caller(const RecordedThread &thread)
        : m_thread(thread)
    {
    }

    /// The response to a RunAgentInput, with its ids: the next run, or the last pause again if that is
    /// not answered. Fails after the last run.
    Result<RecordedRun> respondTo(const Json &input, double now);
    /// Has the next request get the last response again.
    void takeBack() { --m_next; }

private:
    void adoptMessages(const RecordedRun &run, const Json &input);
    Json withOwnMessages(Json messages) const;
    void personalise(RecordedRun &run, const Json &input, double now) const;

    const RecordedThread &m_thread;
    size_t m_next = 0;
    StringMap<Json> m_ownMessages; ///< By the id of the recorded message.
    StringSet m_seenIds;
};

} // namespace sightglass
