#pragma once

#include "core/transformers/output.h"

#include <map>
#include <set>

namespace sightglass::langgraph {

/// One assistant message as it streams, from the blocks of either protocol. Blocks of different kinds
/// may share an index, so each kind has its own; all text joins under the message's id, as it is saved.
class MessageStream
{
public:
    MessageStream(Output &output, std::string id)
        : m_output(output)
        , m_id(std::move(id))
    {
    }

    /// The start of a block, or more of it. One that was never started begins here.
    void append(int64_t index, const Json &piece);
    /// Members that replace the block's own, such as all its arguments so far.
    void overwrite(int64_t index, const Json &fields);
    /// The whole block, which supplies whatever was not streamed.
    void finishBlock(int64_t index, const Json &whole);
    // These take the whole message so far, and send what is new in it.
    void catchUpWithContent(const Json &message);
    void catchUpWithCalls(const Json &message);
    void end(Closing closing);

    const std::string &id() const { return m_id; }
    const std::string &text() const { return m_text; }
    bool hasCall(std::string_view callId) const;
    /// What has been streamed, as AG-UI messages.
    std::vector<Json> messages() const;

private:
    struct Thought {
        std::string id;
        std::string text;
        std::string signature;
        bool isOpen = false;
    };
    struct Call {
        int64_t index = 0;
        std::string id;
        std::string name;
        std::string arguments;
        size_t sentSize = 0;
        bool isTentative = false; ///< Its arguments are a parse of their beginning, and wait for its end.
        bool isStarted = false;
        bool isEnded = false;
    };

    void appendToText(int64_t index, const std::string &text);
    void appendToThought(int64_t index, const Json &block, const std::string &text);
    void endThought(Thought &thought, Closing closing);
    void endThoughts(Closing closing);
    Call &callFor(int64_t index, const Json &block);
    void sendCall(Call &call);
    void endCall(Call &call, Closing closing);

    Output &m_output;
    std::string m_id;
    std::string m_text;
    std::set<int64_t> m_textIndexes;
    std::map<int64_t, Thought> m_thoughts;
    std::vector<Call> m_calls;
    std::string m_redactedThinking;
};

} // namespace sightglass::langgraph
