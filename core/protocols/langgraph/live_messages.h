#pragma once

#include "core/protocols/langgraph/message_stream.h"
#include "core/protocols/langgraph/model_calls.h"
#include "core/protocols/langgraph/snapshots.h"

#include <list>

namespace sightglass::langgraph {

/// The messages of one run that are streaming, side by side if its tasks are, and the results of its tools.
class LiveMessages
{
public:
    struct Open {
        std::string key; ///< How its decoder distinguishes it from the others.
        std::string task; ///< The namespace that it comes from, its segments joined by "|".
        MessageStream stream;
        CallReport report;
        bool isWhole = false; ///< The model has said that it is done.
    };

    LiveMessages(Output &output, Snapshots &snapshots)
        : m_output(output)
        , m_snapshots(snapshots)
    {
    }

    /// Null for a message that is already saved or streamed, which a node has merely handed on.
    Open *begin(std::string key, std::string task, const std::string &id);
    Open *find(std::string_view key);
    void end(std::string_view key, Closing closing);
    /// Ends those of a task and of the tasks inside it; with an empty name, all.
    void endWithin(std::string_view task, Closing closing);
    /// Ends those that a node has returned, and takes the results that no event has reported.
    void takeReturned(std::span<const Json> messages);
    /// Counts the model calls behind messages that may not have streamed. `task` is the one that gave them.
    void countCalls(std::span<const Json> messages, const std::string &task);
    ModelCalls &modelCalls() { return m_modelCalls; }
    bool hasOpen() const { return !m_open.empty(); }
    /// Ends those that are whole.
    void endWhole();

    /// An assistant's message that comes in one piece.
    void addWhole(const Json &message);
    /// `message` is AG-UI's.
    void addUserText(const Json &message);
    /// `output` is a tool message, or whatever else the tool returned.
    void addResult(const std::string &callId, const Json &output);
    void addFailure(const std::string &callId, const std::string &message);

    /// For the run's ending. The next run starts afresh.
    Json takeUsage();

private:
    void endIf(const std::function<bool(const Open &)> &matches, Closing closing);
    /// Returns the result as a message, or an absent value if the call has had one.
    Json sendResult(const std::string &callId, const std::string &messageId, const std::string &text,
                    bool hasFailed = false);

    Output &m_output;
    Snapshots &m_snapshots;
    std::list<Open> m_open;
    StringSet m_streamedIds;
    StringSet m_calls;
    StringSet m_answeredCalls;
    ModelCalls m_modelCalls{m_output};
};

} // namespace sightglass::langgraph
