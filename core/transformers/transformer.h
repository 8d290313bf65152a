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
    /// For History::native.
    virtual Json nativeHistory(std::string_view /*runKey*/) const { return {}; }
    /// After an Entry::Handover: goes on with the run that the request on that link asked for in AG-UI, and
    /// whose RunRequested the checker has had.
    virtual void takeOver(int64_t /*link*/, const Entry::Request &, const Entry::Response &) {}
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

/// How much a part of an exchange says for a protocol. The weights of the parts are added up.
enum class Evidence {
    None = 0,
    Some = 1, ///< It fits the protocol, but another could carry it too.
    Strong = 100, ///< It is how the protocol announces itself.
};

} // namespace sightglass
