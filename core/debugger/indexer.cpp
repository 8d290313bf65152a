#include "core/debugger/indexer.h"

#include "core/events/extension_events.h"
#include "core/events/rules.h"
#include "core/protocols/protocol.h"

#include <algorithm>
#include <utility>

namespace sightglass {

Indexer::Indexer(std::string_view protocol, SharedJournal journal)
    : m_journal(std::move(journal))
    , m_cursor(m_journal->read())
    , m_replay(protocol, {.observer = this, .journal = m_journal})
    , m_messages(protocolNamed(protocol))
{
}

Result<bool> Indexer::readEntry()
{
    const Result<const Entry *> next = m_replay.soundness() ? m_cursor->next() : m_replay.soundness().error();
    if (!next)
        return next.error();
    if (!*next)
        return false;
    const Entry &entry = **next;
    m_entryAt = entry.at;
    m_messages.enterEntry(entry);
    m_wire.enterEntry(entry, m_position);
    m_replay.push(entry);
    m_messages.leaveEntry(m_position);
    markProblems();
    return true;
}

void Indexer::finish()
{
    m_replay.finish();
    markProblems();
}

TimelineBatch Indexer::take()
{
    m_searchText.append(std::exchange(m_newText, {}));
    m_batch.searchText = m_searchText;
    m_batch.eventJson = m_eventJson.take();
    m_batch.rows = m_rows.take();
    m_batch.states = m_states.take();
    m_batch.wire = m_wire.take();
    m_batch.messages = m_messages.take();
    m_batch.spans = m_spans.take();
    m_batch.modelCalls = m_modelCalls.take();
    m_batch.runs = m_replay.runs();
    m_batch.problems = m_replay.summary().problems;
    return std::exchange(m_batch, {});
}

void Indexer::frameEntered(std::string_view bytes, const Json &event)
{
    markProblems();
    m_frame = m_wire.takeFrame(bytes);
    m_frameData = bytes;
    if (event.isObject() && objectIn(m_frame->bytes) == objectIn(bytes))
        m_frameEvent = event;
}

// A frame that was skipped is often the very one that somebody is looking for.
void Indexer::frameLeft()
{
    if (m_last.frame != m_frame->frame) {
        if (!m_replay.isObserved() && !m_last.isRebuilt)
            advanceClock({.at = m_entryAt}, false);
        appendFolded(m_newText += '\0', m_frameData);
        add(EventRecord{.isBareFrame = true, .isRebuilt = m_last.isRebuilt}, *m_frame, m_frameData);
    }
    markProblems();
    m_messages.leaveFrame(m_frameData, m_position);
    m_frame.reset();
    m_frameEvent = {};
}

void Indexer::problemReported(size_t index, const CheckRule &rule)
{
    m_unplacedMarks.push_back({0, uint32_t(index), &rule});
}

void Indexer::eventReduced(const Event &event, const Run &run, const Json &state, bool changedBranch)
{
    const Position position = m_position + 1;
    const bool beginsRun = std::exchange(m_runNumber, run.number) != run.number;
    if (beginsRun)
        m_batch.runStarts.push_back(position);
    if (const auto checkpoint = extension::read<extension::Checkpoint>(event))
        m_batch.checkpoints.push_back({position, checkpoint->id});
    if (run.isObserved)
        followObservedClock(event, run, beginsRun);
    else
        advanceClock(event, beginsRun);
    m_states.record(position, event, state, changedBranch);
    m_spans.record(position, event, run);
    m_modelCalls.record(position, event, run);

    const EventRecord record{.row = recordRows(position, event, changedBranch),
                             .subject = subjectOf(subjectIdOf(event)),
                             .type = event.type,
                             .isRepaired = event.repaired,
                             .isRebuilt = run.isRebuilt};
    if (record.isDelta()) {
        // Deltas run on into each other, so that a phrase is found wherever it was cut.
        if (record.type != m_last.type || record.subject != m_last.subject)
            m_newText += '\0';
        appendFolded(m_newText, event.delta());
    } else {
        for (const auto &[key, value] : event.json.members()) {
            if (key != "type" && key != "rawEvent")
                addSearchText(value);
        }
    }
    // Most events are their frame's payload.
    const bool isFrame =
        m_frameEvent.exists() && m_frameEvent.members().data() == event.json.members().data();
    add(record, m_frame ? *m_frame : m_wire.takeEntry(), isFrame ? "" : event.json.serialize());
}

void Indexer::advanceClock(const Event &event, bool beginsRun)
{
    const bool isIdle = beginsRun || m_lastAt == 0;
    if (!isIdle && event.at > m_lastAt)
        m_time += event.at - m_lastAt;
    // A rebuilt run goes by the server's clock, and its neighbours by ours.
    m_lastAt = beginsRun ? event.at : std::max(m_lastAt, event.at);
}

// A run may have happened long before it was heard of, and then only its own times count.
void Indexer::followObservedClock(const Event &event, const Run &run, bool beginsRun)
{
    const bool isStamped = event["timestamp"].exists();
    if (beginsRun) {
        m_runIsStamped = isStamped;
        m_lastAt = event.at;
    }
    const bool isInRun = run.outcome == Outcome::Running || event.type != EventType::Custom;
    if (isInRun && isStamped == m_runIsStamped)
        advanceClock(event, beginsRun);
}

void Indexer::add(EventRecord record, const WireRecorder::Source &source, std::string_view json)
{
    record.time = m_time;
    record.entry = uint32_t(m_replay.entryCount());
    record.textEnd = m_searchText.size() + m_newText.size();
    record.frame = source.frame;
    record.size = source.frame == m_last.frame ? 0 : uint32_t(source.bytes.size());
    m_eventJson.add(objectIn(source.bytes) == json ? "" : json);
    m_wire.count(++m_position, record);
    m_batch.events.push_back(m_last = record);
    markProblems();
}

RowId Indexer::recordRows(Position position, const Event &event, bool changedBranch)
{
    if (event.type != EventType::ActivityDelta || changedBranch)
        return m_rows.record(position, m_replay.takeChanges());
    // Any other patch that failed would fail again, but this limit is shared with the other activities.
    const bool isRefused = std::ranges::count(m_unplacedMarks, &rules::patchTooLarge, &ProblemMark::rule) > 0;
    return m_rows.record(position, m_replay.takeChanges(), event.messageId(),
                         isRefused ? Json::array() : event["patch"]);
}

void Indexer::addSearchText(const Json &value)
{
    for (const auto &[key, member] : value.members()) {
        appendFolded(m_newText += '\0', key);
        addSearchText(member);
    }
    for (const Json &item : value.items())
        addSearchText(item);
    if (value.isString() || value.isNumber())
        appendFolded(m_newText += '\0', value.isString() ? value.string() : value.digits());
}

void Indexer::markProblems()
{
    if (m_position == 0)
        return;
    for (ProblemMark &mark : m_unplacedMarks) {
        mark.position = m_position;
        m_batch.problemMarks.push_back(mark);
    }
    m_unplacedMarks.clear();
}

} // namespace sightglass
