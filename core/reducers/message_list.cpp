#include "core/reducers/message_list.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

using Position = MessageList::Position;

MessageList::Held *heldUnder(const StringMap<Position> &index, std::string_view key)
{
    const Position *position = lookUp(index, key);
    return position ? &**position : nullptr;
}

void forget(StringMap<Position> &index, const std::string &key, Position position)
{
    if (const auto found = index.find(key); found != index.end() && found->second == position)
        index.erase(found);
}

std::string keyWithCall(const Json &message)
{
    return message["id"].string() + '\0' + message["toolCallId"].string();
}

bool trailsCall(const MessageList::Held &held)
{
    return held.role().is("tool") || held.role().is("activity");
}

} // namespace

MessageList::Held *MessageList::find(std::string_view id) const
{
    return heldUnder(m_byKey, id);
}

MessageList::Held *MessageList::versionOf(const Json &message) const
{
    Held *held = find(message["id"].string());
    if (held && held->json()["toolCallId"] == message["toolCallId"])
        return held;
    return heldUnder(m_byKey, keyWithCall(message));
}

MessageList::Held *MessageList::holderOfCall(std::string_view callId) const
{
    return heldUnder(m_callHolders, callId);
}

MessageList::Held *MessageList::resultOfCall(std::string_view callId) const
{
    return heldUnder(m_results, callId);
}

void MessageList::weigh(Held &held)
{
    const size_t weight = held.role().is("activity") ? held.json()["content"].weight() : 0;
    m_activityWeight += weight - std::exchange(held.activityWeight, weight);
}

const MessageList::Held *MessageList::callerOf(const Held &result) const
{
    const std::string &callId = result.json()["toolCallId"].string();
    auto position = m_byKey.at(result.key);
    if (result.m_shortcutOrder == m_orderNumber && trailsCall(result))
        position = result.m_shortcut;
    while (position != m_messages.begin() && trailsCall(*position))
        --position;
    return position->call(callId).exists() ? &*position : holderOfCall(callId);
}

bool MessageList::hasUserMessageAfter(const Held &held) const
{
    return std::any_of(std::list<Held>::const_iterator(m_byKey.at(held.key)), m_messages.end(),
                       [](const Held &each) { return each.role().is("user"); });
}

std::string MessageList::unusedId(const std::string &id) const
{
    std::string unused = id;
    for (size_t number = m_messages.size(); find(unused); ++number)
        unused = id + '-' + std::to_string(number);
    return unused;
}

MessageList::Held &MessageList::append(Json message)
{
    return insert(end(), std::move(message));
}

MessageList::Held &MessageList::insertResult(Json message)
{
    const std::string callId = message["toolCallId"].string();
    const auto before = behindCall(callId);
    Held &result = insert(before, std::move(message));
    noteTrailing(callId, std::prev(before));
    return result;
}

void MessageList::addCall(Held &holder, Json call)
{
    const std::string &id = call["id"].string();
    // The result of an earlier call with this id is not this call's.
    if (holderOfCall(id)) {
        m_idsMayRecur = true;
        if (const auto result = m_results.extract(id))
            result.mapped()->answersEarlierCall = true;
    }
    m_callHolders[id] = m_byKey.at(holder.key);
    holder.addCall(std::move(call));
}

void MessageList::replace(Held &held, Json message)
{
    const Position position = m_byKey.at(held.key);
    unindex(position);
    m_orderNumber += held.role() != message["role"] ? 1 : 0;
    held.assign(std::move(message));
    index(position);
}

Position MessageList::erase(Position position)
{
    unindex(position);
    m_byKey.erase(position->key);
    ++m_orderNumber;
    return m_messages.erase(position);
}

void MessageList::moveBefore(const std::vector<Held *> &moved, const Held &before)
{
    ++m_orderNumber;
    for (const Held *each : moved)
        m_messages.splice(m_byKey.at(before.key), m_messages, m_byKey.at(each->key));
}

void MessageList::moveResultsBehindCalls()
{
    const Held *caller = nullptr;
    ++m_orderNumber;
    for (auto next = begin(); next != end();) {
        const auto position = next++;
        if (!trailsCall(*position)) {
            caller = &*position;
            continue;
        }
        const std::string &callId = position->json()["toolCallId"].string();
        if (position->role().is("tool") && !(caller && caller->call(callId).exists())
            && holderOfCall(callId)) {
            m_messages.splice(behindCall(callId), m_messages, position);
            noteTrailing(callId, position);
        }
    }
    ++m_orderNumber;
    if (m_idsMayRecur)
        indexLatestCalls();
}

std::string MessageList::keyOf(const Json &message) const
{
    std::string key = find(message["id"].string()) ? keyWithCall(message) : message["id"].string();
    while (m_byKey.contains(key))
        key += '\0';
    return key;
}

MessageList::Held &MessageList::insert(Position before, Json message)
{
    std::string key = keyOf(message);
    const auto position = m_messages.emplace(before, std::move(message), std::move(key));
    m_byKey.emplace(position->key, position);
    index(position);
    return *position;
}

Position MessageList::behindCall(std::string_view callId)
{
    const Position *holder = lookUp(m_callHolders, callId);
    if (!holder)
        return end();
    const bool hasShortcut = (*holder)->m_shortcutOrder == m_orderNumber && !trailsCall(**holder);
    auto position = std::next(hasShortcut ? (*holder)->m_shortcut : *holder);
    while (position != end() && trailsCall(*position))
        ++position;
    return position;
}

/// `result` has just been put behindCall().
void MessageList::noteTrailing(std::string_view callId, Position result)
{
    const Position *holder = lookUp(m_callHolders, callId);
    if (!holder || trailsCall(**holder))
        return;
    (*holder)->m_shortcut = result;
    result->m_shortcut = *holder;
    (*holder)->m_shortcutOrder = result->m_shortcutOrder = m_orderNumber;
}

/// A snapshot replaces and drops messages in any order, which can leave an id with an earlier call.
void MessageList::indexLatestCalls()
{
    for (auto position = begin(); position != end(); ++position) {
        for (const Json &call : position->json()["toolCalls"].items())
            m_results.erase(call["id"].string());
        index(position);
    }
}

void MessageList::index(Position position)
{
    weigh(*position);
    for (const Json &call : position->json()["toolCalls"].items())
        m_idsMayRecur |= !m_callHolders.insert_or_assign(call["id"].string(), position).second;
    if (position->role().is("tool"))
        m_results[position->json()["toolCallId"].string()] = position;
}

void MessageList::unindex(Position position)
{
    m_activityWeight -= std::exchange(position->activityWeight, 0);
    for (const Json &call : position->json()["toolCalls"].items())
        forget(m_callHolders, call["id"].string(), position);
    if (position->role().is("tool"))
        forget(m_results, position->json()["toolCallId"].string(), position);
}

} // namespace sightglass
