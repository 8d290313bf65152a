#include "core/protocols/mngr/session_reader.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {

void SessionReader::takeLine(const Json &line)
{
    if (line["type"].is("queue-operation"))
        return m_queue.follow(line, m_view.translator().isAtWork());
    if (isOfOtherAgent(line))
        return m_out.reportUnused(
            "A subagent's own lines are not shown; its call has what it was asked and what "
            "it answered.");

    const Json &uuid = line["uuid"];
    SessionLine read =
        readSessionLine(line, uuid.isString() ? uuid.string() : "line-" + std::to_string(++m_unnamedCount));
    for (const std::string &unused : std::exchange(read.unused, {}))
        m_out.reportUnused("A line of the session has " + unused + '.');
    m_queue.noteSaved(line, read.events);
    // What the agent had read comes before its next words, and before the turn is over.
    if (std::ranges::any_of(read.events, [](const Event &each) {
            return each.beginsRun || each.kind == Event::Kind::AssistantMessage
                || each.kind == Event::Kind::Interruption;
        }))
        showUnsaved();

    const auto [place, parentRun] = m_tree.add(line, read.events, m_out.runCount());
    if (place == SessionTree::Place::Repeat || read.events.empty())
        return;
    if (place == SessionTree::Place::Aside)
        return m_asides.push_back(std::move(read));
    if (place == SessionTree::Place::Rewind)
        m_view.translator().branchFrom(parentRun);
    showAsides();
    show(std::move(read));
}

void SessionReader::finish()
{
    showUnsaved();
    showAsides();
}

/// Early versions of Claude Code write the lines of subagents among those of the main agent; by 2.1.2 they
/// had files of their own. In a subagent's own file, all are marked so.
bool SessionReader::isOfOtherAgent(const Json &line)
{
    const bool isOfSubagent = line["isSidechain"].isTrue() || line["parent_tool_use_id"].isString();
    m_hasMainAgent |= !isOfSubagent && (line["type"].is("user") || line["type"].is("assistant"));
    return isOfSubagent && m_hasMainAgent;
}

void SessionReader::showUnsaved()
{
    for (SessionLine &message : m_queue.takeUnsaved())
        show(std::move(message));
}

void SessionReader::showAsides()
{
    for (SessionLine &aside : std::exchange(m_asides, {}))
        show(std::move(aside));
}

void SessionReader::show(SessionLine line)
{
    for (const std::string &unused : line.unused)
        m_out.reportUnused("A queued message has " + unused + '.');
    m_expectsLocalCommand |= line.announcesLocalCommand;
    for (Event &event : line.events) {
        if (event.kind == Event::Kind::UserMessage && std::exchange(m_expectsLocalCommand, false)
            && event.awaits == Event::Awaits::ReplyOrOutput)
            event.awaits = Event::Awaits::Nothing;
        m_view.outdatePreview(event);
        m_view.append(event);
    }
}

} // namespace sightglass::mngr
