#pragma once

#include "core/transformers/langgraph/run_model.h"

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

private:
    /// Returns whether the frame belongs to a run that is going.
    bool enterRun(std::string_view mode, const Json &data, const std::string &threadId);
    void takeChunk(const std::string &key, const Json &chunk, const Json &metadata);
    void takeCallChunks(MessageStream &stream, const Json &chunk, const Json &metadata);
    void takeCallback(const Json &event);
    void takeTool(const Json &event);

    RunModel &m_run;
    std::string m_runId;
    StringSet m_seenIds; ///< A stream that is joined again may repeat frames. Ids need not be numbers.
    size_t m_unaskedRuns = 0;
};

} // namespace sightglass::langgraph
