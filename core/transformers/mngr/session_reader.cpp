#include "core/transformers/mngr/session_reader.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {

void SessionReader::takeLine(const Json &line)
{
    if (line["type"].is("queue-operation"))
        return m_queue.follow(line, m_view.narrator().isAtWork());
    if (isOfOtherAgent(line))
        return m_out.reportUnused(
            "A subagent's own lines are not shown; its call has what it was asked and what "
            "it answered.");

    const Json &uuid = line["uuid"];
    SessionLine read =
        readSessionLine(line, uuid.isString() ? uuid.string() : "line-" + std::to_string(++m_unnamedCount));
    for (const std::string &unused : std::exchange(read.unused, {}))
        m_out.reportUnused("A line of the session has " + unused + '.');
    m_queue.noteSaved(line, read.happenings);
    // What the agent had read comes before its next words, and before the turn is over.
    if (std::ranges::any_of(read.happenings, [](const Happening &each) {
            return each.beginsRun || each.kind == Happening::Kind::AssistantMessage
                || each.kind == Happening::Kind::Interruption;
        }))
        tellUnsaved();

    const auto [place, parentRun] = m_tree.add(line, read.happenings, m_out.runCount());
    if (place == SessionTree::Place::Repeat || read.happenings.empty())
        return;
    if (place == SessionTree::Place::Aside)
        return m_asides.push_back(std::move(read));
    if (place == SessionTree::Place::Rewind)
        m_view.narrator().branchFrom(parentRun);
    tellAsides();
    tell(std::move(read));
}

void SessionReader::finish()
{
    tellUnsaved();
    tellAsides();
}

/// Older versions write the lines of subagents among those of the main agent. In a subagent's own file, all
/// are marked so.
bool SessionReader::isOfOtherAgent(const Json &line)
{
    const bool isOfSubagent = line["isSidechain"].isTrue() || line["parent_tool_use_id"].isString();
    m_hasMainAgent |= !isOfSubagent && (line["type"].is("user") || line["type"].is("assistant"));
    return isOfSubagent && m_hasMainAgent;
}

void SessionReader::tellUnsaved()
{
    for (SessionLine &message : m_queue.takeUnsaved())
        tell(std::move(message));
}

void SessionReader::tellAsides()
{
    for (SessionLine &aside : std::exchange(m_asides, {}))
        tell(std::move(aside));
}

void SessionReader::tell(SessionLine line)
{
    for (const std::string &unused : line.unused)
        m_out.reportUnused("A queued message has " + unused + '.');
    m_expectsLocalCommand |= line.announcesLocalCommand;
    for (Happening &happening : line.happenings) {
        if (happening.kind == Happening::Kind::UserMessage && std::exchange(m_expectsLocalCommand, false)
            && happening.awaits == Happening::Awaits::ReplyOrOutput)
            happening.awaits = Happening::Awaits::Nothing;
        m_view.outdatePreview(happening);
        m_view.append(happening);
    }
}

} // namespace sightglass::mngr
