#pragma once

#include "core/debugger/event_record.h"
#include "core/debugger/packed_log.h"
#include "core/journal/entry.h"
#include "core/journal/framer.h"

#include <map>

namespace sightglass {

struct Protocol;

/// A line that a program was sent or wrote, or its start or its end.
struct WireMessage {
    enum class Sender : uint8_t { Client, Agent };
    enum class Kind : uint8_t {
        // Of JSON-RPC.
        Request,
        Notification,
        Result,
        Error,

        Text, ///< Any other line.
        StandardError,
        Start,
        End,
    };

    size_t index = 0; ///< Also its place in the log of their texts.
    Position position = 0; ///< How many events there were once it had been read.
    double at = 0;
    Sender sender = Sender::Agent;
    Kind kind = Kind::Text;
    std::string method; ///< For a response, that of its request.
    std::string id; ///< As JSON text.
    std::optional<size_t> partner; ///< The response to a request, or the request of a response.
};

struct MessageBatch {
    std::vector<WireMessage> messages; ///< Those that are new, or have been answered.
    std::vector<PackedBlock> texts;
};

/// Cuts the streams of a journal's programs into messages, and pairs requests with their responses.
class MessageRecorder
{
public:
    /// `protocol` may be null.
    explicit MessageRecorder(const Protocol *protocol);

    /// Comes before the entry is replayed.
    void enterEntry(const Entry &entry);
    /// The frame `data` of that entry has been replayed, up to `position`.
    void leaveFrame(std::string_view data, Position position);
    void leaveEntry(Position position);
    MessageBatch take();

private:
    struct Link {
        bool isStandardError = false;
        bool isLog = false; ///< A capture, which has both directions in one stream.
        std::unique_ptr<Framer> sent = makeLineFramer();
        std::unique_ptr<Framer> received = makeLineFramer();
        /// Each side numbers its requests by itself. These have no response yet.
        std::map<std::pair<std::string, WireMessage::Sender>, WireMessage> open;
    };

    Framer::Handler linesOf(Link &link, WireMessage::Sender sender);
    void end(Link &link, const Entry::End &end);
    void addLine(Link &link, WireMessage::Sender sender, std::string_view line);
    static WireMessage::Sender answererIn(const Link &log, const std::string &id);
    void pairWithRequest(Link &link, WireMessage &response);
    void add(WireMessage message, std::string_view text);

    bool (*m_isAgentsMethod)(std::string_view method);
    std::map<int64_t, Link> m_links;
    double m_at = 0;
    size_t m_count = 0;
    std::vector<WireMessage> m_new;
    std::vector<size_t> m_hashes; ///< Of the text of each that is new.
    size_t m_placedCount = 0; ///< Of those that are new.
    std::map<size_t, WireMessage> m_answered; ///< The requests of earlier batches.
    Packer m_texts;
};

} // namespace sightglass
