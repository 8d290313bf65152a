#include "core/protocols/relay/room.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace sightglass::relay {
namespace {

constexpr std::string_view personPrefix = "human:";

std::string nameOf(const std::string &sender)
{
    return sender.starts_with(personPrefix) ? sender.substr(personPrefix.size()) : sender;
}

} // namespace

void Room::send(int64_t link, const Json &body)
{
    m_sendings[link] = {body};
    m_out.say(extension::Outgoing{std::to_string(link), body["text"].string(), body["to"].string(),
                                  extension::OutgoingState::Sending});
}

void Room::accept(int64_t link, const Json &answer)
{
    const auto sending = m_sendings.extract(link);
    if (!sending)
        return;
    const auto &[body, isEchoed] = sending.mapped();
    settle(link, extension::OutgoingState::Shown);
    if (const std::string &id = answer["event_id"].string(); !id.empty() || !isEchoed)
        show(id, body["from"].string(), body["to"].string(), body["text"].string(), true);
}

void Room::refuse(int64_t link, const ResponseEnd &why)
{
    // An echo proves that it arrived, whatever became of the answer.
    if (const auto sending = m_sendings.extract(link); sending && !sending.mapped().isEchoed) {
        settle(link, extension::OutgoingState::Failed);
        m_out.refuse(why);
    }
}

void Room::hear(const Json &inbound)
{
    const std::string &id = inbound["event_id"].string();
    if (const Message *known = lookUp(m_messages, id); known && known->isShown)
        return;
    const auto ours = std::ranges::find_if(m_sendings, [&](const auto &each) {
        const Json &body = each.second.body;
        return !each.second.isEchoed && body["text"] == inbound["body"] && body["to"] == inbound["target"]
            && (!body["from"].exists() || body["from"] == inbound["from"]);
    });
    if (ours != m_sendings.end()) {
        ours->second.isEchoed = true;
        settle(ours->first, extension::OutgoingState::Shown);
    }
    show(id, inbound["from"].string(), inbound["target"].string(), inbound["body"].string(),
         ours != m_sendings.end());
}

std::string Room::follow(const Json &frame)
{
    constexpr auto stages = std::to_array<std::pair<std::string_view, Stage>>({
        {"delivery_queued", Stage::Queued},
        {"delivery_injected", Stage::HandedOver},
        {"delivery_active", Stage::Delivered},
        {"delivery_ack", Stage::Delivered},
        {"message_delivery_confirmed", Stage::Delivered},
        {"delivery_failed", Stage::Failed},
        {"message_delivery_failed", Stage::Failed},
    });
    const auto found = std::ranges::find_if(stages, [&](auto each) { return frame["kind"].is(each.first); });
    const std::string &id = frame["event_id"].string();
    if (found == stages.end() || id.empty())
        return {};
    if (m_undelivered == id)
        m_undelivered.clear();

    const std::string &name = frame["name"].string();
    const Stage stage = found->second;
    Message &message = m_messages[id];
    const auto [held, isNew] = message.stages.try_emplace(name, stage);
    if (!isNew && (stage == held->second || (stage != Stage::Failed && stage < held->second)))
        return {};
    held->second = stage;
    showStage(id, message);
    if (stage != Stage::Failed)
        return {};
    const std::string &reason = frame[frame["lastError"].isString() ? "lastError" : "reason"].string();
    return "A message was not delivered to " + name + (reason.empty() ? "" : ": " + reason) + '.';
}

void Room::show(const std::string &givenId, const std::string &from, const std::string &to,
                const std::string &text, bool isOurs)
{
    const std::string id = givenId.empty() ? "unnamed-" + std::to_string(m_messages.size()) : givenId;
    Message &message = m_messages[id];
    if (std::exchange(message.isShown, true))
        return;
    const bool isPersons = isOurs || from.starts_with(personPrefix);
    m_out.sendText(id, isPersons ? "user" : "assistant", text, isOurs ? "" : nameOf(from));
    m_out.say(extension::Delivery{.messageId = id, .to = nameOf(to)});
    showStage(id, message);
    if (message.stages.empty() && (isOurs || m_agents.contains(to)))
        m_undelivered = id;
}

/// A message to a channel has come as far as its slowest copy.
void Room::showStage(const std::string &id, const Message &message)
{
    using enum DeliveryState;
    constexpr std::array states{Failed, Queued, HandedOver, Delivered};
    if (!message.isShown || message.stages.empty())
        return;
    const Stage least = std::ranges::min(message.stages | std::views::values);
    m_out.say(extension::Delivery{.messageId = id, .state = states.at(size_t(least))});
}

void Room::settle(int64_t link, extension::OutgoingState state)
{
    m_out.say(extension::Outgoing{.id = std::to_string(link), .state = state});
}

} // namespace sightglass::relay
