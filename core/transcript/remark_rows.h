#pragma once

#include "core/events/observed_events.h"
#include "core/transcript/tail_rows.h"

namespace sightglass {

class MessageRows;

/// What a source remarks beside its messages: notices, how far a message has come, and what has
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
    void showOutgoing(const extension::Outgoing &outgoing);
    void showDelivery(RowId id, const std::optional<std::string> &to, DeliveryState state);
    void showCall(const extension::Call &call);
    void showDetails(const extension::CallDetails &details);

    RowWriter &m_writer;
    TailRows &m_tail;
    const MessageRows &m_messages;
    StringMap<RowId> m_outgoing;
};

} // namespace sightglass
