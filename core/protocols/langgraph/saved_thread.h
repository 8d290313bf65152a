#pragma once

#include "core/protocols/langgraph/run_model.h"
#include "core/transformers/transformer.h"

namespace sightglass::langgraph {

/// Begins a journal with a thread that the server already has. Each turn becomes a run, so that any of
/// them can be edited or regenerated. `newestRun` is the server's record of the last, if that was read.
void replaySavedThread(RunModel &run, const std::string &threadId, const Json &state, const Json &newestRun);

/// A file that holds what the server answered when it was asked for a thread, for its state or history, or
/// for a run's output.
class SavedFile
{
public:
    static bool canHold(const Json &value);

    /// See Protocol::conversationsIn. A search answers with a list of threads.
    static std::optional<std::vector<SavedConversation>> threadsIn(const Json &value);

    /// Returns false for one that belongs to another thread than those before it.
    bool add(const Json &value);
    /// Does nothing if nothing was added.
    void replayIn(RunModel &run);

private:
    Json m_newest;
};

} // namespace sightglass::langgraph
