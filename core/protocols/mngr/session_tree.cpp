#include "core/protocols/mngr/session_tree.h"

#include "core/protocols/mngr/session_line.h"

#include <algorithm>

namespace sightglass::mngr {
namespace {

/// Compaction may write lines again with new ids, but with the parents and the times that they had.
size_t likenessOf(const Json &line, size_t parent, std::span<const Event> events)
{
    std::string likeness = std::to_string(parent) + ' ' + line["timestamp"].string();
    for (const Event &each : events) {
        likeness += ' ' + std::to_string(std::hash<std::string>()(each.text)) + each.callId;
        likeness += ' ' + std::to_string(std::hash<std::string>()(each.thinking));
        for (const Event::Call &call : each.calls)
            likeness += call.id;
    }
    return std::hash<std::string>()(likeness);
}

} // namespace

SessionTree::Placing SessionTree::add(const Json &line, std::span<const Event> events, size_t lastRun)
{
    if (line["uuid"].string().empty())
        return {};
    const size_t id = StringHash()(line["uuid"].string());
    if (m_nodesById.contains(id))
        return {Place::Repeat};
    const auto found = m_nodesById.find(StringHash()(line["parentUuid"].string()));
    const Node *parent = found == m_nodesById.end() ? nullptr : &found->second;
    const Node fresh = m_turns.size();
    if (parent && line["timestamp"].isString()) {
        const auto [first, isNew] = m_nodesByLikeness.try_emplace(likenessOf(line, *parent, events), fresh);
        if (!isNew) {
            m_nodesById[id] = first->second;
            return {Place::Repeat};
        }
    }

    const auto has = [&](Event::Kind kind) { return std::ranges::count(events, kind, &Event::kind) > 0; };
    const bool isPrompt = std::ranges::any_of(events, &Event::beginsRun);
    // These name the call that they belong to, however long ago that was.
    const bool isOfCall = has(Event::Kind::ToolResult) || line["type"].is("progress");
    size_t turn = turnBefore(line, isOfCall ? nullptr : parent, isPrompt);
    Placing placing;
    if (turn != currentTurn())
        placing = {isPrompt || has(Event::Kind::AssistantMessage) ? Place::Rewind : Place::Aside,
                   m_lastRuns[turn]};
    if (isPrompt || placing.place == Place::Rewind) {
        m_lastRuns.push_back(lastRun);
        turn = currentTurn();
    }
    m_nodesById[id] = fresh;
    m_turns.push_back(turn);
    return placing;
}

/// A line without a parent goes on from the one before, as after compaction or in the next session. Only a
/// prompt starts its session again, and only in a file whose lines name parents at all.
size_t SessionTree::turnBefore(const Json &line, const Node *parent, bool isPrompt)
{
    const size_t start =
        m_turnsBeforeSessions.try_emplace(line["sessionId"].string(), currentTurn()).first->second;
    m_hasParents |= parent != nullptr;
    if (parent)
        return m_turns[*parent];
    // A parent may be lost with a broken line, and the prompts that share it are still each other's attempts.
    if (const std::string &lost = line["parentUuid"].string(); isPrompt && !lost.empty())
        return m_turnsOfLostLines.try_emplace(lost, currentTurn()).first->second;
    const bool isRoot = line["parentUuid"].isNull() && !line["logicalParentUuid"].isString();
    return isPrompt && isRoot && m_hasParents ? start : currentTurn();
}

std::string_view lastTurnsIn(std::string_view lines)
{
    std::string_view turns;
    StringSet descendants;
    for (size_t start = 0, end = 0; start < lines.size(); start = end + 1) {
        end = std::min(lines.find('\n', start), lines.size());
        const Json line = Json::parseOrAbsent(lines.substr(start, end - start));
        const std::string &id = line["uuid"].string();
        if (id.empty() || line["isSidechain"].isTrue()
            || (descendants.contains(line["parentUuid"].string()) && descendants.insert(id).second))
            continue;
        const bool isPrompt = std::ranges::any_of(readSessionLine(line, id).events, &Event::beginsRun);
        turns = isPrompt ? lines.substr(start) : std::string_view();
        descendants = isPrompt ? StringSet{id} : StringSet();
    }
    return turns;
}

} // namespace sightglass::mngr
