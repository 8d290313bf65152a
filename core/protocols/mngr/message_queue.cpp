#include "core/protocols/mngr/message_queue.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {
namespace {

std::string firstTextOf(std::span<const Event> events)
{
    return events.empty() ? std::string() : events.front().text;
}

} // namespace

void MessageQueue::follow(const Json &line, bool agentIsAtWork)
{
    // These lines have no ids, and a file that has shrunk is read again.
    if (!m_operations.insert(std::hash<std::string>()(line.serialize())).second)
        return;
    const std::string id = "queue-" + std::to_string(m_operations.size());
    const Json &operation = line["operation"];
    if (operation.is("enqueue"))
        return m_waiting.push_back(line["content"]);
    if (operation.is("popAll"))
        return m_waiting.clear();

    // Early versions of Claude Code say neither what has left nor why. Which is not known: its users report a
    // `reason` from August 2026 on.
    const Json oldest = m_waiting.empty() ? Json() : m_waiting.front();
    if (!m_waiting.empty())
        m_waiting.pop_front();
    const bool wasRead = line["reason"].isString() ? line["reason"].is("absorbed_mid_turn") : agentIsAtWork;
    if (!operation.is("remove") || !wasRead)
        return;
    SessionLine message = readQueuedMessage(line["content"].hasValue() ? line["content"] : oldest, id,
                                            timeOf(line["timestamp"].string()));
    if (size_t *count = lookUp(m_savedEarly, firstTextOf(message.events)); count && *count > 0)
        --*count;
    else
        m_unsaved.push_back(std::move(message));
}

void MessageQueue::noteSaved(const Json &line, std::span<const Event> events)
{
    const bool isAttachment = line["attachment"]["type"].is("queued_command");
    const bool isResult = !events.empty() && events.front().kind == Event::Kind::ToolResult;
    if (!isAttachment && (!line["type"].is("user") || isResult))
        return;
    if (std::ranges::any_of(events, &Event::beginsRun))
        m_savedEarly = {};
    // Messages are saved in the order of the queue, so there is no need to look far.
    constexpr ptrdiff_t reach = 32;
    const std::string text = firstTextOf(events);
    const auto end = m_unsaved.begin() + std::min(reach, std::ssize(m_unsaved));
    const auto same = std::find_if(m_unsaved.begin(), end,
                                   [&](const SessionLine &each) { return firstTextOf(each.events) == text; });
    if (same != end)
        m_unsaved.erase(same);
    else if (isAttachment && !m_unsaved.empty() && m_waiting.empty())
        m_unsaved.pop_front(); // An attachment spells out what was pasted, where the queue has a label.
    else if (isAttachment)
        ++m_savedEarly[text];
}

std::deque<SessionLine> MessageQueue::takeUnsaved()
{
    return std::exchange(m_unsaved, {});
}

} // namespace sightglass::mngr
