#pragma once

#include "core/json/string_map.h"
#include "core/transformers/output.h"

namespace sightglass::langgraph {

/// What the server has saved, what was only sent or streamed, and the snapshots that follow from both.
class Snapshots
{
public:
    /// Which of the messages that the server has not saved a snapshot still lists.
    enum class Keep { None, Typed, All };

    explicit Snapshots(Output &output)
        : m_output(output)
    {
    }

    /// The whole state of the root graph, in place of the last.
    void setValues(const Json &values);
    /// Changes some of its keys, and says so at once.
    void mergeState(const Json &keys);
    /// An AG-UI message that the server may or may not come to save.
    void noteUnsaved(const Json &message);
    /// The reasoning and usage of a streamed message, which its saved form may lack.
    void noteStreamed(const std::string &id, const std::vector<Json> &messages, const Json &usage);
    /// Something was streamed that no snapshot will list, so the next must be sent even if it is the same.
    void noteChange() { m_messagesAreStale = true; }
    void forgetUnsaved() { m_unsaved.clear(); }
    /// The conversation has gone over to another branch, which has had none of the snapshots so far.
    void forgetSent();

    /// Sends the state and the messages, each unless it is the same as last time.
    void flush(Keep keep);
    /// Sends these AG-UI messages as the whole conversation.
    void sendMessages(Json messages);

    /// Without its messages.
    const Json &state() const { return m_state; }
    bool isSaved(std::string_view messageId) const;
    std::span<const Json> saved() const { return m_saved.items(); }
    std::span<const Json> unsaved() const { return m_unsaved; }
    /// Changes whenever saved() may have.
    size_t version() const { return m_valuesCount; }

private:
    /// One message of the server's. The history comes again in every frame, and is converted once.
    struct Known {
        Json source;
        std::vector<Json> converted;
        std::vector<Json> reasoning;
        Json usage;
        size_t listedIn = 0;
    };

    Known &learn(const Json &source, size_t place);
    bool hasBeenSaved(const Json &message) const;
    void flushState();

    Output &m_output;
    StringMap<Known> m_known;
    std::vector<Known *> m_order; ///< As the last values listed them.
    size_t m_valuesCount = 0;
    Json m_state;
    Json m_saved; ///< Absent if the graph keeps no messages.
    std::vector<Json> m_unsaved;
    Json m_sentState;
    Json m_sentMessages;
    bool m_messagesAreStale = false;
};

} // namespace sightglass::langgraph
