#pragma once

#include "core/protocols/langgraph/chunks.h"

namespace sightglass::langgraph {

/// Reads the `events` mode of one run: what LangChain's callbacks report of each model, tool and chain.
class Callbacks
{
public:
    Callbacks(RunModel &run, Chunks &chunks)
        : m_run(run)
        , m_chunks(chunks)
    {
    }

    void take(const Json &event);
    bool hasGraphReturned() const { return m_hasGraphReturned; }

private:
    void takeModelEvent(const Json &event);
    void takeChainEvent(const Json &event);

    RunModel &m_run;
    Chunks &m_chunks;
    StringSet m_modelCalls;
    std::string m_graphCall;
    bool m_hasGraphReturned = false;
};

} // namespace sightglass::langgraph
