#include "core/transcript/tool_rows.h"

#include "core/events/extension_events.h"
#include "core/events/message.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

std::string keyOfCall(const std::string &messageId, std::string_view callId)
{
    return (messageId + '\0').append(callId);
}

} // namespace

bool ToolRows::start(const Event &event)
{
    const std::string &callId = event.toolCallId();
    const MessageList::Held &held = *m_history.holderOfCall(callId);
    const Json &holder = held.json();
    const Json &function = held.call(callId)["function"];
    const std::string &arguments = function["arguments"].string();
    const Row *shown = m_writer.rows().find(rowOf(callId));
    const bool isNew = !shown || (!holder["id"].is(shown->messageId) && isHeld(*shown))
                    || (arguments.empty() && !m_writer.isOfThisRun(shown->id)
                        && (shown->as<ToolRow>()->result || shown->messageId != holder["id"].string()));
    if (isNew) {
        addRow(m_writer.begin(
            {.kind = ToolRow{callId, function["name"].string()}, .messageId = holder["id"].string()},
            event.owner()));
    }

    Row &row = m_writer.rows().edit(rowOf(callId));
    auto &tool = row.kind.edit<ToolRow>();
    tool.repaired |= event.repaired;
    if (row.text.size() != arguments.size())
        row.text = arguments;
    if (!tool.result && row.progress != Progress::Active) {
        row.progress = Progress::Active;
        row.startedAt = event.at;
        row.endedAt = 0;
        m_unsettled.push_back(row.id);
    }
    m_streaming.insert(callId);
    return isNew;
}

void ToolRows::append(const Event &event)
{
    if (const RowId id = rowOf(event.toolCallId()))
        m_writer.rows().appendText(id, event.delta());
}

void ToolRows::end(const Event &event)
{
    m_streaming.erase(event.toolCallId());
    if (const RowId id = rowOf(event.toolCallId()); id && event.repaired)
        editTool(id).repaired = true;
}

void ToolRows::settle()
{
    for (const RowId id : std::exchange(m_unsettled, {})) {
        if (const Row *row = m_writer.rows().find(id); row && row->progress == Progress::Active) {
            Row &stopped = m_writer.rows().edit(id);
            stopped.progress = Progress::Stopped;
            stopped.text.seal();
        }
    }
    m_streaming.clear();
}

void ToolRows::remove(const std::string &callId)
{
    if (const RowId id = rowOf(callId))
        removeRow(callId, id);
}

void ToolRows::release(const Reconciliation &reconciliation)
{
    m_released.clear();
    const auto releaseCalls = [this](const Json &message) {
        for (const Json &call : message["toolCalls"].items()) {
            if (const Row *row = m_writer.rows().find(ownRowOf(message, call["id"].string()));
                row && !isHeld(*row))
                m_released[call["id"].string()].push_back(row->id);
        }
    };
    std::ranges::for_each(reconciliation.dropped, releaseCalls);
    std::ranges::for_each(reconciliation.listed, releaseCalls, &Reconciliation::Listed::before);
}

void ToolRows::showCalls(const Json &message, RowId before)
{
    for (const Json &call : message["toolCalls"].items()) {
        const std::string &callId = call["id"].string();
        const std::string &name = call["function"]["name"].string();
        const std::string &arguments = call["function"]["arguments"].string();
        const Row *shown = m_writer.rows().find(rowFor(message, callId));
        if (!shown) {
            addRow(m_writer.insert({.kind = ToolRow{callId, name},
                                    .progress = Progress::Stopped,
                                    .text = arguments,
                                    .messageId = message["id"].string()},
                                   before));
            continue;
        }
        if (shown->as<ToolRow>()->name != name)
            editTool(shown->id).name = name;
        if (!sameArguments(shown->text.read(), arguments))
            m_writer.rows().edit(shown->id).text = arguments;
        if (shown->messageId == message["id"].string())
            continue;
        m_writer.rows().edit(shown->id).messageId = message["id"].string();
        m_rowsByMessage[keyOfCall(message["id"].string(), callId)] = shown->id;
        if (std::deque<RowId> &released = m_released[callId];
            !released.empty() && released.front() == shown->id)
            released.pop_front();
    }
}

RowId ToolRows::showResult(const Json &message, RowId before)
{
    const std::string &callId = message["toolCallId"].string();
    // Only where calls share an id is the caller worth unpacking.
    const std::vector<RowId> *namesakes = lookUp(m_rows, callId);
    const MessageList::Held *held =
        namesakes && namesakes->size() > 1 ? m_history.versionOf(message) : nullptr;
    const MessageList::Held *caller = held ? m_history.callerOf(*held) : nullptr;
    const RowId ofCaller = caller ? rowFor(caller->json(), callId) : 0;
    if (!m_writer.rows().find(rowOf(callId)))
        addRow(m_writer.insert({.kind = ToolRow{callId}, .messageId = message["id"].string()}, before));
    const Row &row = *m_writer.rows().find(ofCaller ? ofCaller : rowOf(callId));

    const Json &content = message["content"];
    const std::string parts = content.isArray() ? textOf(content) : "";
    std::string_view result = content.isArray() ? parts : content.string();
    if (result.empty())
        result = message["error"].string();
    if (const std::optional<PagedText> &shown = row.as<ToolRow>()->result; !shown || *shown != result)
        editTool(row.id).result = result;
    const bool hasFailed =
        message["error"].exists() || extension::hasMark(message["metadata"], extension::Mark::Failed);
    const Progress progress = hasFailed ? Progress::Failed : Progress::Done;
    // A call that waited through a pause has no duration of its own.
    if (row.progress == Progress::Active)
        m_writer.end(row.id, progress);
    else if (row.progress != progress)
        m_writer.rows().edit(row.id).progress = progress;
    return row.id;
}

void ToolRows::dropStale(const Json &message, const std::function<bool(const Row &)> &keeps)
{
    const auto dropCall = [&](const std::string &callId) {
        const RowId own = ownRowOf(message, callId);
        const Row *row = m_writer.rows().find(own ? own : rowOf(callId));
        if (!row || keeps(*row) || m_streaming.contains(callId))
            return;
        const bool isOneOfSeveral = m_rows.at(callId).size() > 1;
        if (isOneOfSeveral ? !isHeld(*row)
                           : !m_history.holderOfCall(callId) && !m_history.resultOfCall(callId)) {
            removeRow(callId, row->id);
        } else if (row->id == rowOf(callId) && !m_history.resultOfCall(callId)
                   && row->as<ToolRow>()->result) {
            editTool(row->id).result.reset();
            m_writer.rows().edit(row->id).progress = Progress::Stopped;
        }
    };
    for (const Json &call : message["toolCalls"].items())
        dropCall(call["id"].string());
    if (message["toolCallId"].exists())
        dropCall(message["toolCallId"].string());
}

RowId ToolRows::rowOf(std::string_view callId) const
{
    const std::vector<RowId> *ids = lookUp(m_rows, callId);
    return ids ? ids->back() : 0;
}

RowId ToolRows::rowFor(const Json &message, std::string_view callId) const
{
    if (const RowId own = ownRowOf(message, callId))
        return own;
    const std::deque<RowId> *released = lookUp(m_released, callId);
    for (const RowId id : {released && !released->empty() ? released->front() : 0, rowOf(callId)}) {
        if (const Row *row = m_writer.rows().find(id); row && !isHeld(*row))
            return id;
    }
    return 0;
}

RowId ToolRows::ownRowOf(const Json &message, std::string_view callId) const
{
    const RowId *id = lookUp(m_rowsByMessage, keyOfCall(message["id"].string(), callId));
    const Row *row = id ? m_writer.rows().find(*id) : nullptr;
    return row && message["id"].is(row->messageId) ? row->id : 0;
}

void ToolRows::addRow(RowId id)
{
    const Row &row = *m_writer.rows().find(id);
    const std::string &callId = row.as<ToolRow>()->callId;
    m_rows[callId].push_back(id);
    m_rowsByMessage[keyOfCall(row.messageId, callId)] = id;
}

/// Whether the history still has the row's call, in the message that it was shown for.
bool ToolRows::isHeld(const Row &row) const
{
    const MessageList::Held *holder = m_history.find(row.messageId);
    return holder && holder->call(row.as<ToolRow>()->callId).exists();
}

void ToolRows::removeRow(const std::string &callId, RowId id)
{
    std::vector<RowId> &ids = m_rows.at(callId);
    std::erase(ids, id);
    if (ids.empty())
        m_rows.erase(callId);
    m_writer.rows().remove(id);
}

} // namespace sightglass
