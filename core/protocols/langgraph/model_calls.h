#pragma once

#include "core/events/usage_tally.h"
#include "core/transformers/output.h"

#include <deque>

namespace sightglass::langgraph {

/// What LangChain says of the call that made a message. It comes in pieces while the message streams.
struct CallReport {
    std::string model;
    Json usage; ///< LangChain's `usage_metadata`.
    Json cost;

    /// Of a whole message in plain form.
    static CallReport of(const Json &message);
    /// Takes what a message's `response_metadata` adds.
    void takeResponse(const Json &metadata);
};

/// The value of an extension::ModelCall, if the event is one of LangChain's callbacks about a model.
Json modelCallOfCallback(const Json &event);

/// Tells of each model call once, although its message may be streamed in several modes, be returned by a
/// node and by the subgraph around it, and come again with every state.
class ModelCalls
{
public:
    explicit ModelCalls(Output &output)
        : m_output(output)
    {
    }

    /// The start or the end of a call, in the `events` mode. `showsOutput` if its message is streamed too.
    void takeCallback(const Json &event, bool showsOutput);
    /// The message that begins next is that call's.
    void expect(const std::string &callId) { m_expected = callId; }
    void beginMessage(const std::string &messageId, const std::string &task);
    void endMessage(const std::string &messageId, const CallReport &report);
    /// A message in plain form that the thread did not have before this run. It may or may not have streamed.
    void takeWhole(const Json &message, const std::string &task);

    /// For the run's ending. The next run starts afresh.
    Json takeUsage();

private:
    struct Started {
        std::string id;
        std::string task;
    };

    void say(const extension::ModelCall &call);

    Output &m_output;
    UsageTally m_tally;
    std::deque<Started> m_started; ///< Those whose messages have not begun.
    std::string m_expected;
    StringMap<std::string> m_callOfMessage;
    StringSet m_countedCalls;
    StringSet m_streamedCounts; ///< A node may copy them into a message with another id.
};

} // namespace sightglass::langgraph
