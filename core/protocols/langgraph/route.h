#pragma once

#include "core/transformers/transformer.h"

namespace sightglass::langgraph {

/// What a request to a LangGraph server is for.
struct Route {
    enum class Kind {
        Stream, ///< Brings events, and starts no run.
        RunStream, ///< Starts a run, and brings its events.
        Command,
        Thread, ///< Its record.
        State,
        History,
        RunStatus, ///< Of one run, or of all the thread's.
        Cancel,
        Rollback,
        Other,
    };

    Kind kind = Kind::Stream;
    std::string threadId;

    bool isStream() const { return kind == Kind::Stream || kind == Kind::RunStream; }
};

Route routeOf(const Entry::Request &request);
/// See Protocol::matchThread.
std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body);

} // namespace sightglass::langgraph
