#pragma once

#include "core/protocols/langgraph/rebuilder.h"
#include "core/transformers/transformer.h"

namespace sightglass::langgraph {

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
    void replayIn(RunModel &run, Rebuilder &rebuilder);

private:
    Json m_first;
    SavedHistory m_history;
};

} // namespace sightglass::langgraph
