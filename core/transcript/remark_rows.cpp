#include "core/transcript/remark_rows.h"

#include "core/events/call_events.h"
#include "core/transcript/message_rows.h"

namespace sightglass {

void RemarkRows::apply(const Event &event)
{
    if (event.type != EventType::Custom)
        return;
    if (const auto notice = extension::read<extension::Notice>(event))
        m_writer.begin({.kind = NoticeRow{}, .text = notice->text});
    else if (const auto outgoing = extension::read<extension::Outgoing>(event))
        showOutgoing(*outgoing);
    else if (const auto delivery = extension::read<extension::Delivery>(event))
        showDelivery(m_messages.rowOfText(delivery->messageId), delivery->to, delivery->state);
    else if (const auto call = extension::read<extension::Call>(event))
        showCall(*call);
    else if (const auto details = extension::read<extension::CallDetails>(event))
        showDetails(*details);
}

void RemarkRows::showOutgoing(const extension::Outgoing &outgoing)
{
    if (outgoing.text && !m_outgoing.contains(outgoing.id)) {
        m_outgoing[outgoing.id] =
            m_tail.add({.kind = TextRow{Standing::Final}, .speaker = Speaker::User, .text = *outgoing.text},
                       TailRows::Rank::Outgoing);
    }
    const RowId *id = lookUp(m_outgoing, outgoing.id);
    if (!id)
        return;
    switch (outgoing.state) {
    case extension::OutgoingState::Sending:
        return showDelivery(*id, outgoing.to, DeliveryState::Sending);
    case extension::OutgoingState::Queued:
        return showDelivery(*id, outgoing.to, DeliveryState::Queued);
    case extension::OutgoingState::Failed:
        showDelivery(*id, outgoing.to, DeliveryState::Failed);
        m_writer.end(*id, Progress::Failed);
        [[fallthrough]];
    case extension::OutgoingState::Passed:
        m_tail.release(*id);
        break;
    case extension::OutgoingState::Shown:
        m_tail.remove(*id);
    }
    m_outgoing.erase(outgoing.id);
}

void RemarkRows::showDelivery(RowId id, const std::optional<std::string> &to, DeliveryState state)
{
    if (!m_writer.rows().find(id))
        return;
    Delivery &shown = m_writer.rows().edit(id).delivery.edit();
    if (to)
        shown.recipient = *to;
    if (state != DeliveryState::Unknown)
        shown.state = state;
}

void RemarkRows::showCall(const extension::Call &call)
{
    const RowId id = m_messages.rowOfCall(call.toolCallId);
    if (!m_writer.rows().find(id))
        return;
    Row &row = m_writer.rows().edit(id);
    if (call.failed)
        row.progress = Progress::Failed;
    if (!call.agent.empty())
        row.kind.edit<ToolRow>().agent = call.agent;
}

void RemarkRows::showDetails(const extension::CallDetails &details)
{
    if (const RowId id = m_messages.rowOfCall(details.toolCallId); m_writer.rows().find(id))
        m_writer.rows().edit(id).kind.edit<ToolRow>().facts.edit().add(details);
}

} // namespace sightglass
