#pragma once

#include "core/protocols/langgraph/callbacks.h"

namespace sightglass::langgraph {

/// Reads the frames of a run stream, in whichever of its modes were asked for.
class RunStreamDecoder
{
public:
    explicit RunStreamDecoder(RunModel &run)
        : m_run(run)
    {
    }

    /// `name` is `mode` or `mode|node:id|…`, and `id` is the frame's, if it has one.
    void take(std::string_view name, std::string_view id, const Json &data, const std::string &threadId);
    /// The Python server may close a stream with no `end` frame. This ends the run if its frames show
    /// that it is over. A capture's end may be the server's or the user's.
    void takeClose(bool isCapture);

    static bool isFrameName(std::string_view name);

private:
    /// What is remembered of one run's frames.
    struct Reading {
        explicit Reading(RunModel &run)
            : runId(run.runId())
            , chunks(run)
            , callbacks(run, chunks)
        {
        }

        std::string runId;
        Chunks chunks;
        Callbacks callbacks;
        StringSet seenIds; ///< A stream that is joined again may repeat frames. Ids need not be numbers.
        Json next; ///< The nodes that follow the root graph's last checkpoint, if the stream says.
    };

    void enterRun(const std::string &runId, const std::string &threadId);
    void decode(std::string_view mode, const std::string &task, const Json &data);
    void takeDebug(const std::string &task, const Json &event);
    void takeCheckpoint(const std::string &task, const Json &checkpoint);
    void takeTool(const Json &event);
    void takeError(const Json &error);

    RunModel &m_run;
    std::optional<Reading> m_reading;
    size_t m_unaskedRuns = 0;
};

} // namespace sightglass::langgraph
