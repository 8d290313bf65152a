#pragma once

#include "core/events/checker.h"
#include "core/events/vocabulary.h"
#include "core/journal/framer.h"
#include "core/journal/recording.h"

namespace sightglass {

/// Turns one protocol's journal entries into AG-UI events, which it gives to a Checker.
class Transformer
{
public:
    virtual ~Transformer() = default;
    virtual void push(const Entry &entry) = 0;
    /// The journal is over.
    virtual void finish() = 0;
    /// Where a client that attaches again must go on from, in that protocol's terms.
    virtual Json bookmark() const { return {}; }
};

/// The conversation that another program's request belongs to.
struct ThreadMatch {
    std::string threadId; ///< Empty if the request is a conversation by itself.
    bool canBegin = true; ///< Otherwise it only adds to a conversation that is known.
};

/// One of the conversations in a file that an agent's own tools have saved.
struct SavedConversation {
    std::string id;
    Json value; ///< An object, which the protocol reads as a file by itself.
};

struct Protocol {
    std::string_view name;
    /// Whether a frame from the start of a bare capture is this protocol's.
    bool (*claims)(const Frame &frame);
    std::unique_ptr<Transformer> (*makeTransformer)(Checker &checker);
    /// What a masked export must keep, besides the words of AG-UI.
    const Vocabulary &vocabulary = eventVocabulary;
    /// Absent for a request that is not this protocol's. Null if a tap cannot follow the protocol.
    std::optional<ThreadMatch> (*matchThread)(const Entry::Request &request, const Json &body) = nullptr;
    /// Its agents are watched rather than asked for runs, and it says itself when they are at work.
    bool isObserved = false;
    /// The whole conversations that a value in a JSON file is or lists; nothing if it is only part of one.
    /// Null if the protocol's files never hold several.
    std::optional<std::vector<SavedConversation>> (*conversationsIn)(const Json &value) = nullptr;
};

/// Null if this version does not speak it.
const Protocol *protocolNamed(std::string_view name);
/// Null if none does.
const Protocol *protocolClaiming(const Frame &frame);

struct RequestMatch {
    const Protocol *protocol = nullptr;
    ThreadMatch match;
};

/// Whose request this is, if any protocol knows it. Its URL is a path and a query.
std::optional<RequestMatch> matchRequest(const Entry::Request &request, const Json &body);
/// For a request that none knows: AG-UI, which fixes no route, if the response is an event stream.
std::optional<RequestMatch> matchRequest(const Entry::Request &request, const Json &body,
                                         const Entry::Response &response);

} // namespace sightglass
