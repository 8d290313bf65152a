#include "core/transcript/message_rows.h"

#include "core/events/message.h"
#include "core/events/own_events.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace sightglass {
namespace {

using Change = Reconciliation::Listed::Change;

/// What a message is known by when a snapshot gives it another id.
std::string likenessOf(const Json &message)
{
    const std::string text =
        message["role"].is("tool") ? message["toolCallId"].string() : textOf(message["content"]);
    return message["role"].string() + ':' + text;
}

} // namespace

MessageRows::MessageRows(RowWriter &writer, const MessageList &history)
    : m_writer(writer)
    , m_history(history)
    , m_texts(writer)
    , m_tools(writer, history)
    , m_contents(writer)
{
}

void MessageRows::stream(const Event &event)
{
    switch (event.type) {
    case EventType::TextMessageStart:
    case EventType::ReasoningMessageStart:
        return m_texts.start(event);
    case EventType::TextMessageContent:
    case EventType::ReasoningMessageContent:
        return m_texts.append(event);
    case EventType::TextMessageEnd:
    case EventType::ReasoningMessageEnd:
        return m_texts.end(event);
    case EventType::ReasoningEncryptedValue:
        if (const auto *held = m_history.find(event["entityId"].string());
            held && event["subtype"].is("message"))
            m_texts.markEncrypted(held->json);
        return;
    case EventType::ToolCallStart:
        if (m_tools.start(event))
            m_texts.noteCall(event, m_history.holderOfCall(event.toolCallId())->json["id"].string());
        return;
    case EventType::ToolCallArgs:
        return m_tools.append(event);
    case EventType::ToolCallEnd:
        return m_tools.end(event);
    case EventType::ToolCallResult:
        return show(
            m_history
                .versionOf(Json::object({{"id", event.messageId()}, {"toolCallId", event.toolCallId()}}))
                ->json,
            0);
    case EventType::ActivitySnapshot:
    case EventType::ActivityDelta:
        if (const auto *held = m_history.find(event.messageId()); held && held->role().is("activity"))
            m_contents.showLive(held->json);
        return;
    default:
        if (own::is(event, own::aside))
            m_asides.insert(event["value"]["messageId"].string());
        else if (own::is(event, own::standing))
            m_texts.declare(event["value"]["messageId"].string(), event["value"]["standing"]);
        else if (own::is(event, own::media))
            m_contents.showMedia(event);
    }
}

void MessageRows::follow(const Reconciliation &reconciliation)
{
    const std::vector<const Json *> gone = carryOverRenamed(reconciliation);

    // A new message waits until the next one that has rows shows where it belongs.
    std::vector<const Json *> unplaced;
    for (const auto &[message, change, before] : reconciliation.listed) {
        if (change == Change::None && unplaced.empty())
            continue;
        const auto [first, last] = extentOf(*message);
        if (!first && change != Change::None) {
            unplaced.push_back(message);
        } else if (first) {
            place(std::exchange(unplaced, {}), first);
            const Row *behind = m_writer.rows().next(last);
            if (change != Change::None)
                show(*message, behind ? behind->id : 0);
        }
    }
    place(unplaced, 0);

    for (const auto &listed : reconciliation.listed) {
        if (listed.change == Change::Replaced)
            m_tools.dropStale(listed.before, [](const Row &) { return false; });
    }
    drop(gone);
}

void MessageRows::settle(const Run &run)
{
    if (run.brokeOff())
        m_brokenRuns.insert(run.number);
    m_texts.settle(run);
    m_tools.settle();
}

void MessageRows::show(const Json &message, RowId before)
{
    const Json &role = message["role"];
    if (role.is("tool")) {
        const Row *behind = m_writer.rows().next(m_tools.showResult(message, before));
        return m_contents.show(message, behind ? behind->id : 0);
    }
    if (!role.is("activity")) {
        const RowId firstCall = m_tools.rowFor(message, message["toolCalls"].at(0)["id"].string());
        m_texts.show(message, firstCall ? firstCall : before);
    }
    m_contents.show(message, before);
    m_tools.showCalls(message, before);
}

/// Returns the dropped messages that no new one takes over.
std::vector<const Json *> MessageRows::carryOverRenamed(const Reconciliation &reconciliation)
{
    StringMap<std::deque<const Json *>> candidates;
    for (const Json &message : reconciliation.dropped)
        candidates[likenessOf(message)].push_back(&message);
    std::set<const Json *> renamed;
    for (const auto &listed : reconciliation.listed) {
        auto *alike = listed.change == Change::Added && !candidates.empty()
                        ? lookUp(candidates, likenessOf(*listed.message))
                        : nullptr;
        if (!alike || alike->empty() || (*listed.message)["role"].is("activity"))
            continue;
        const Json &old = *alike->front();
        alike->pop_front();
        m_contents.rename(old, *listed.message);
        if (!old["role"].is("tool"))
            m_texts.rename(old["id"].string(), (*listed.message)["id"].string());
        // Its calls go by their own ids, so they are still looked at with the rest.
        if (old["toolCalls"].size() == 0)
            renamed.insert(&old);
    }
    std::vector<const Json *> gone;
    for (const Json &message : reconciliation.dropped) {
        if (!renamed.contains(&message))
            gone.push_back(&message);
    }
    return gone;
}

void MessageRows::place(std::span<const Json *const> messages, RowId anchor)
{
    // What the user said comes before the steps and the reasoning that led up to the answer.
    RowId turnStart = anchor;
    for (const Row *row = anchor && !messages.empty() ? m_writer.rows().previous(anchor) : nullptr;
         row && runOf(row->id) == runOf(anchor) && (row->messageId.empty() || row->as<ReasoningRow>());
         row = m_writer.rows().previous(row->id)) {
        turnStart = row->id;
    }
    const auto lastOfUser = std::find_if(messages.rbegin(), messages.rend(),
                                         [](const Json *message) { return (*message)["role"].is("user"); });
    const size_t earlierCount = messages.rend() - lastOfUser;
    for (size_t index = 0; index < messages.size(); ++index)
        show(*messages[index], index < earlierCount ? turnStart : anchor);
}

void MessageRows::drop(std::span<const Json *const> messages)
{
    const auto keeps = [this](const Row &row) { return outlastsItsMessage(row); };
    std::set<size_t> runs;
    for (const Json *message : messages) {
        if (const RowId first = extentOf(*message).first; first && !m_writer.isOfThisRun(first))
            runs.insert(runOf(first));
        m_tools.dropStale(*message, keeps);
        m_contents.drop(*message);
        if (!(*message)["role"].is("tool"))
            m_texts.drop((*message)["id"].string(), keeps);
    }
    for (const size_t number : runs)
        removeEmptiedRun(number);
}

void MessageRows::removeEmptiedRun(size_t number)
{
    const std::vector<RowId> ids = m_writer.rowsOfRun(number);
    if (std::ranges::any_of(ids, [&](RowId id) { return !m_writer.rows().find(id)->messageId.empty(); }))
        return;
    for (const RowId id : ids)
        m_writer.rows().remove(id);
}

/// What a run streamed before it broke is not in the history that a retry sends, but it was received.
bool MessageRows::outlastsItsMessage(const Row &row) const
{
    if (m_asides.contains(row.messageId))
        return true;
    return m_brokenRuns.contains(runOf(row.id))
        && (row.speaker == Speaker::Assistant || row.progress == Progress::Failed);
}

std::pair<RowId, RowId> MessageRows::extentOf(const Json &message) const
{
    if (message["role"].is("tool"))
        return {};
    std::pair<RowId, RowId> extent = m_texts.extentOf(message["id"].string());
    const auto extend = [&](RowId first, RowId last) {
        extent = {extent.first ? extent.first : first, last ? last : extent.second};
    };
    std::apply(extend, m_contents.extentOf(message));
    for (const Json &call : message["toolCalls"].items()) {
        const RowId id = m_tools.rowFor(message, call["id"].string());
        extend(id, id);
    }
    return extent;
}

} // namespace sightglass
