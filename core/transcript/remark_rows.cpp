#include "core/transcript/remark_rows.h"

#include "core/events/observed_events.h"
#include "core/transcript/message_rows.h"

#include <algorithm>
#include <array>

namespace sightglass {
namespace {

constexpr auto deliveryNames =
    std::to_array<std::string_view>({"", "sending", "queued", "handed-over", "delivered", "failed"});

} // namespace

std::string_view nameOf(Delivery::State state)
{
    return deliveryNames.at(size_t(state));
}

void RemarkRows::apply(const Event &event)
{
    if (event.type != EventType::Custom)
        return;
    const Json &value = event["value"];
    if (extension::is(event, extension::notice))
        m_writer.begin({.kind = NoticeRow{}, .text = value["text"].string()});
    else if (extension::is(event, extension::outgoing))
        showOutgoing(value);
    else if (extension::is(event, extension::delivery))
        showDelivery(m_messages.rowOfText(value["messageId"].string()), value);
    else if (extension::is(event, extension::call))
        showCall(value);
}

void RemarkRows::showOutgoing(const Json &outgoing)
{
    const std::string &key = outgoing["id"].string();
    if (outgoing["text"].isString() && !m_outgoing.contains(key)) {
        m_outgoing[key] = m_tail.add(
            {.kind = TextRow{Standing::Final}, .speaker = Speaker::User, .text = outgoing["text"].string()},
            TailRows::Rank::Outgoing);
    }
    const RowId *id = lookUp(m_outgoing, key);
    if (!id)
        return;
    showDelivery(*id, outgoing);

    const Json &state = outgoing["state"];
    if (state.is("failed"))
        m_writer.end(*id, Progress::Failed);
    if (state.is("shown"))
        m_tail.remove(*id);
    else if (state.is("failed") || state.is("passed"))
        m_tail.release(*id);
    else
        return;
    m_outgoing.erase(key);
}

void RemarkRows::showDelivery(RowId id, const Json &delivery)
{
    if (!m_writer.rows().find(id))
        return;
    Delivery &shown = m_writer.rows().edit(id).delivery;
    if (delivery["to"].isString())
        shown.recipient = delivery["to"].string();
    const auto *state = std::find(deliveryNames.begin() + 1, deliveryNames.end(), delivery["state"].string());
    if (state != deliveryNames.end())
        shown.state = Delivery::State(state - deliveryNames.begin());
}

void RemarkRows::showCall(const Json &call)
{
    const RowId id = m_messages.rowOfCall(call["toolCallId"].string());
    if (!m_writer.rows().find(id))
        return;
    Row &row = m_writer.rows().edit(id);
    if (call["failed"].isTrue())
        row.progress = Progress::Failed;
    if (call["agent"].isString())
        std::get<ToolRow>(row.kind).agent = call["agent"].string();
}

} // namespace sightglass
