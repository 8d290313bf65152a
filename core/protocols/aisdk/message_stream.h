#pragma once

#include "core/protocols/aisdk/step_usage.h"
#include "core/protocols/aisdk/tool_parts.h"

#include <map>

namespace sightglass::aisdk {

/// Turns the chunks of one run into events, and into the message that must go back with the next request.
class MessageStream
{
public:
    /// `message` has an id, and parts if the run goes on with it. `key` names it in every run that does.
    MessageStream(Output &output, const std::string &runId, std::string key, Json message);
    MessageStream(const MessageStream &) = delete;
    MessageStream &operator=(const MessageStream &) = delete;

    /// Of the chunks that end a run, it takes only the metadata.
    void take(const Chunk &chunk);
    /// Ends what is open, and shows the metadata.
    void close(Closing closing);

    Json message() const;
    /// For the run's ending.
    Json takeUsage() { return m_usage.takeTotal(); }

private:
    struct Block {
        size_t position = 0;
        std::string messageId;
    };
    /// Text and reasoning have ids of their own.
    using BlockKey = std::pair<bool, std::string>;
    using Blocks = std::map<BlockKey, Block>;

    void takeBlock(const Chunk &chunk);
    Blocks::iterator openBlock(BlockKey key);
    void closeBlock(Blocks::iterator block, Closing closing);
    void closeParts(Closing closing);
    void resetStep();
    void cite(const Json &source);
    void takeData(const Chunk &chunk);
    void takeSteering(const Chunk &chunk);
    void showActivity(const std::string &id, std::string_view type, const Json &data);

    Output &m_output;
    std::string m_key;
    Json m_message; ///< Without its parts, which the draft has.
    Draft m_draft;
    StepUsage m_usage;
    ToolParts m_tools{m_draft, m_output};
    Blocks m_blocks; ///< Those that are open.
    StringMap<size_t> m_dataPositions; ///< By the id of their activity.
    StringSet m_cited;
    bool m_hasNewMetadata = false;
};

} // namespace sightglass::aisdk
