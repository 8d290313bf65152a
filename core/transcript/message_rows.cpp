#include "core/transcript/message_rows.h"

#include "core/events/extension_events.h"
#include "core/events/message.h"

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

MessageRows::MessageRows(RowWriter &writer, const MessageList &history, SurfaceRows &surfaces)
    : m_writer(writer)
    , m_history(history)
    , m_surfaces(surfaces)
    , m_texts(writer)
    , m_tools(writer, history)
    , m_contents(writer)
{
}

void MessageRows::prepareFor(const Event &event)
{
    const auto *held = event.type == EventType::ActivityDelta ? m_history.find(event.messageId()) : nullptr;
    if (held && held->role().is("activity") && held->json()["activityType"] == event["activityType"]
        && !SurfacesFromCalls::isSurfaceActivity(held->json()))
        m_contents.releaseContent(held->json());
}

void MessageRows::stream(const Event &event)
{
    switch (event.type) {
    case EventType::TextMessageStart:
    case EventType::ReasoningMessageStart:
        // Only the start of a message can be a thought, and not the start of more of it.
        if (const RowId said = rowOfText(event.messageId()); !said || !m_writer.isOfThisRun(said))
            m_thoughts.start(event);
        return m_fromText.start(event);
    case EventType::TextMessageContent:
    case EventType::ReasoningMessageContent:
        return m_thoughts.append(event);
    case EventType::TextMessageEnd:
    case EventType::ReasoningMessageEnd:
        m_thoughts.end(event.messageId());
        return m_fromText.end(event);
    case EventType::ReasoningEncryptedValue:
        if (const auto *held = m_history.find(event["entityId"].string());
            held && event["subtype"].is("message"))
            m_texts.markEncrypted(held->json());
        return;
    case EventType::ToolCallStart:
        return startCall(event);
    case EventType::ToolCallArgs:
        m_fromCalls.append(event);
        return m_tools.append(event);
    case EventType::ToolCallEnd:
        m_fromCalls.end(event);
        return m_tools.end(event);
    case EventType::ToolCallResult:
        return showResult(m_history.resultOfCall(event.toolCallId())->json(), std::nullopt);
    case EventType::ActivitySnapshot:
    case EventType::ActivityDelta:
        if (const auto *held = m_history.find(event.messageId());
            held && SurfacesFromCalls::isSurfaceActivity(held->json()))
            m_fromCalls.showActivity(held->json(), std::nullopt);
        else if (held && held->role().is("activity"))
            m_contents.showLive(held->json());
        return;
    default:
        if (const auto aside = extension::read<extension::Aside>(event))
            m_asides.insert(aside->messageId);
        else if (const auto declared = extension::read<extension::TextStanding>(event))
            m_texts.declare(declared->messageId, declared->standing);
        else if (auto media = extension::read<extension::Media>(event))
            m_contents.showMedia(std::move(*media), event.owner());
        else if (event.type == EventType::Custom && event["name"].is("a2ui-partial"))
            m_tools.remove(m_fromCalls.takePartial(event));
    }
}

void MessageRows::follow(const Reconciliation &reconciliation)
{
    m_tools.release(reconciliation);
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
    m_thoughts.settle(run);
    m_fromText.settle();
    m_fromCalls.settle();
    m_texts.settle(run);
    m_tools.settle();
}

std::vector<PagedText> MessageRows::textsOf(const Json &message) const
{
    const RowList &rows = m_writer.rows();
    if (message["role"].is("tool")) {
        const Row *call = rows.find(rowOfCall(message["toolCallId"].string()));
        return {call ? call->as<ToolRow>()->result.value_or(PagedText()) : PagedText()};
    }
    const auto textIn = [&rows](RowId id) { return rows.find(id) ? rows.find(id)->text : PagedText(); };
    std::vector<PagedText> texts{textIn(rowOfText(message["id"].string()))};
    for (const Json &call : message["toolCalls"].items())
        texts.push_back(textIn(rowOfCall(call["id"].string())));
    return texts;
}

void MessageRows::startCall(const Event &event)
{
    const std::string &parentId = m_history.holderOfCall(event.toolCallId())->json()["id"].string();
    m_thoughts.releaseBlanks();
    // What leads up to a surface is part of the answer, and not something said on the way to a tool.
    if (m_fromCalls.start(event)) {
        m_tools.remove(event.toolCallId());
        m_texts.endRow(parentId);
    } else if (m_tools.start(event)) {
        m_texts.noteCall(event, parentId);
    }
}

void MessageRows::show(const Json &message, RowId before)
{
    const Json &role = message["role"];
    if (role.is("tool"))
        return showResult(message, before);
    if (SurfacesFromCalls::isSurfaceActivity(message))
        return m_fromCalls.showActivity(message, before);
    const Json shown = m_fromCalls.withoutRendering(message);
    bool isFinal = false;
    if (!role.is("activity")) {
        // Text comes before the calls, and before what they have drawn.
        const std::vector<RowId> drawn = m_surfaces.rowsOf(m_fromCalls.sourcesOf(message));
        const RowId firstCall = m_tools.rowFor(shown, shown["toolCalls"].at(0)["id"].string());
        const RowId anchor = firstCall ? firstCall : drawn.empty() ? before : drawn.front();
        const RowId firstText = m_texts.extentOf(message["id"].string()).first;
        isFinal = m_fromText.show(m_thoughts.show(shown, firstText ? firstText : anchor), anchor);
    }
    m_contents.show(shown, before);
    m_tools.showCalls(shown, before);
    isFinal ? m_fromCalls.withdrawCalls(message) : m_fromCalls.showCalls(message, before);
}

void MessageRows::showResult(const Json &message, std::optional<RowId> before)
{
    const Json shown = m_fromCalls.showResult(message, before);
    if (!shown.exists())
        return;
    const Row *behind = m_writer.rows().next(m_tools.showResult(shown, before.value_or(0)));
    m_contents.show(message, behind ? behind->id : 0);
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
        if (!old["role"].is("tool")) {
            const std::string &newId = (*listed.message)["id"].string();
            for (const RowId id : m_surfaces.rowsOf(m_fromText.sourcesOf(old["id"].string())))
                m_writer.rows().edit(id).messageId = newId;
            m_texts.rename(old["id"].string(), newId);
            m_thoughts.rename(old["id"].string(), newId);
            m_fromText.rename(old["id"].string(), newId);
        }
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
        if (!(*message)["role"].is("tool")) {
            m_texts.drop((*message)["id"].string(), keeps);
            m_thoughts.drop((*message)["id"].string(), keeps);
            dropSurfaces(*message);
        }
    }
    for (const size_t number : runs)
        removeEmptiedRun(number);
}

void MessageRows::dropSurfaces(const Json &message)
{
    std::vector<SurfaceRows::SourceId> sources = m_fromCalls.take(message);
    std::ranges::copy(m_fromText.take(message["id"].string()), std::back_inserter(sources));
    const auto stays = [this](RowId id) { return outlastsItsMessage(*m_writer.rows().find(id)); };
    for (const SurfaceRows::SourceId source : sources) {
        if (std::ranges::none_of(m_surfaces.rowsOf({&source, 1}), stays))
            m_surfaces.withdraw(source);
    }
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
    if (const RowId thought = m_thoughts.rowOf(message["id"].string()))
        extent = {thought, extent.second ? extent.second : thought};
    const auto extend = [&](RowId first, RowId last) {
        extent = {extent.first ? extent.first : first, last ? last : extent.second};
    };
    std::apply(extend, m_contents.extentOf(message));
    for (const Json &call : message["toolCalls"].items()) {
        const RowId id = m_tools.rowFor(message, call["id"].string());
        extend(id, id);
    }
    std::vector<RowId> drawn = m_surfaces.rowsOf(m_fromText.sourcesOf(message["id"].string()));
    std::ranges::copy(m_surfaces.rowsOf(m_fromCalls.sourcesOf(message)), std::back_inserter(drawn));
    if (drawn.empty())
        return extent;
    if (!extent.first)
        return {drawn.front(), drawn.back()};
    // Surfaces stand before, among or after the other rows.
    const auto isDrawn = [&](const Row *row) { return row && std::ranges::count(drawn, row->id) > 0; };
    while (isDrawn(m_writer.rows().previous(extent.first)))
        extent.first = m_writer.rows().previous(extent.first)->id;
    while (isDrawn(m_writer.rows().next(extent.second)))
        extent.second = m_writer.rows().next(extent.second)->id;
    return extent;
}

} // namespace sightglass
