#pragma once

#include "core/reducers/reconciliation.h"
#include "core/transcript/row_writer.h"

#include <deque>

namespace sightglass {

/// A row for each tool call, which also shows its result. Rows go by the call's id, since snapshots
/// rename the messages around it, and by the message only where several calls have one id.
class ToolRows
{
public:
    ToolRows(RowWriter &writer, const MessageList &history)
        : m_writer(writer)
        , m_history(history)
    {
    }

    // Streaming. start() returns whether the call is a new one.
    bool start(const Event &event);
    void append(const Event &event);
    void end(const Event &event);
    void settle();
    /// For a call that turns out only to render a surface.
    void remove(const std::string &callId);

    // Whole messages
    /// Comes first: frees the rows of calls that have left their messages, for other messages to take over.
    void release(const Reconciliation &reconciliation);
    /// Makes or corrects the rows of the message's calls; a new one goes in front of `before`.
    void showCalls(const Json &message, RowId before);
    /// Returns the row that shows it.
    RowId showResult(const Json &message, RowId before);
    /// Takes away what only `message`, which has gone or changed, accounted for.
    void dropStale(const Json &message, const std::function<bool(const Row &)> &keeps);
    /// The row of one of the message's calls; 0 if it has none.
    RowId rowFor(const Json &message, std::string_view callId) const;
    /// That of the latest call with the id.
    RowId rowOf(std::string_view callId) const;

private:
    RowId ownRowOf(const Json &message, std::string_view callId) const;
    void addRow(RowId id);
    bool isHeld(const Row &row) const;
    void removeRow(const std::string &callId, RowId id);
    ToolRow &editTool(RowId id) { return m_writer.rows().edit(id).kind.edit<ToolRow>(); }

    RowWriter &m_writer;
    const MessageList &m_history;
    StringMap<std::vector<RowId>> m_rows; ///< By call id, oldest first.
    StringMap<RowId> m_rowsByMessage; ///< By message id and call id. Entries may be stale.
    StringMap<std::deque<RowId>> m_released; ///< By call id, oldest first.
    std::vector<RowId> m_unsettled;
    StringSet m_streaming;
};

} // namespace sightglass
