#pragma once

#include "core/events/checker.h"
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

struct Protocol {
    std::string_view name;
    /// Whether a frame from the start of a bare capture is this protocol's.
    bool (*claims)(const Frame &frame);
    std::unique_ptr<Transformer> (*makeTransformer)(Checker &checker);
    /// Members beyond AG-UI's whose values are the protocol's own words and numbers, and never content.
    /// Masking leaves them readable.
    std::span<const std::string_view> structuralMembers;
    /// Its agents are watched rather than asked for runs, and it says itself when they are at work.
    bool isObserved = false;
};

/// Null if this version does not speak it.
const Protocol *protocolNamed(std::string_view name);
/// The protocol that claims the first frames of `entries`; AG-UI if no other does.
const Protocol &detectProtocol(const std::vector<Entry> &entries);

} // namespace sightglass
