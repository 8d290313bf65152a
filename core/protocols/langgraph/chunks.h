#pragma once

#include "core/protocols/langgraph/run_model.h"

namespace sightglass::langgraph {

/// Reads the pieces in which a run stream sends a message. Where several modes have the same message,
/// the one that delivers it first keeps it.
class Chunks
{
public:
    explicit Chunks(RunModel &run)
        : m_run(run)
    {
    }

    /// What a message has gained. `key` distinguishes it from the others that are streaming.
    void takeDelta(const std::string &key, const Json &piece, const Json &metadata);
    /// `messages/metadata`, which gives once what the other modes repeat beside each piece.
    void takeMetadata(const Json &byMessageId);
    /// `messages/partial`: all of each message so far.
    void takePartial(const Json &messages);
    /// `messages/complete`
    void takeComplete(const Json &messages);

private:
    /// Null if the chunk is not, or no longer, one of an assistant's message that is streaming.
    LiveMessages::Open *openMessageFor(const std::string &key, const Json &chunk, const Json &metadata);
    void takeCallDeltas(MessageStream &stream, const Json &chunk, const Json &metadata);

    RunModel &m_run;
    StringMap<Json> m_metadata;
};

} // namespace sightglass::langgraph
