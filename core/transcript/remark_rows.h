#pragma once

#include "core/transcript/tail_rows.h"

namespace sightglass {

class MessageRows;

/// What a watched source remarks beside its messages: notices, how far a message has come, and what has
/// become of a call.
class RemarkRows
{
public:
    RemarkRows(RowWriter &writer, TailRows &tail, const MessageRows &messages)
        : m_writer(writer)
        , m_tail(tail)
        , m_messages(messages)
    {
    }

    /// Takes any event.
    void apply(const Event &event);

private:
    void showOutgoing(const Json &outgoing);
    void showDelivery(RowId id, const Json &delivery);
    void showCall(const Json &call);

    RowWriter &m_writer;
    TailRows &m_tail;
    const MessageRows &m_messages;
    StringMap<RowId> m_outgoing;
};

/// As events and results have it; empty if it is unknown.
std::string_view nameOf(Delivery::State state);

} // namespace sightglass
