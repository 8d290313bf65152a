#pragma once

#include "core/reducers/reconciliation.h"
#include "core/transcript/content_rows.h"
#include "core/transcript/surfaces_from_calls.h"
#include "core/transcript/surfaces_from_text.h"
#include "core/transcript/text_rows.h"
#include "core/transcript/thoughts_from_text.h"
#include "core/transcript/tool_rows.h"

#include <set>

namespace sightglass {

/// The rows that show messages, whether these are streamed or arrive whole.
class MessageRows
{
public:
    MessageRows(RowWriter &writer, const MessageList &history, SurfaceRows &surfaces);

    /// Takes any event, before the history does.
    void prepareFor(const Event &event);
    /// Takes any event, after the history has.
    void stream(const Event &event);
    /// Rows stay where they are, and a message that was only renamed keeps its own.
    void follow(const Reconciliation &reconciliation);
    /// For a message that is on its way to the agent, and not yet in the history.
    void showUnsent(const Json &message) { show(message, 0); }
    void endModelStep(RowId step) { m_texts.endModelStep(step); }
    void settle(const Run &run);

    // 0 if there is no such row.
    RowId rowOfText(std::string_view messageId) const { return m_texts.extentOf(messageId).second; }
    RowId rowOfCall(std::string_view callId) const { return m_tools.rowOf(callId); }
    /// For HeldMessage::pack().
    std::vector<PagedText> textsOf(const Json &message) const;

private:
    void startCall(const Event &event);
    void show(const Json &message, RowId before);
    /// With no `before`, it is being streamed.
    void showResult(const Json &message, std::optional<RowId> before);
    std::vector<const Json *> carryOverRenamed(const Reconciliation &reconciliation);
    void place(std::span<const Json *const> messages, RowId anchor);
    void drop(std::span<const Json *const> messages);
    void dropSurfaces(const Json &message);
    void removeEmptiedRun(size_t number);
    bool outlastsItsMessage(const Row &row) const;
    /// The first and last of the message's rows; 0 if it has none.
    std::pair<RowId, RowId> extentOf(const Json &message) const;

    RowWriter &m_writer;
    const MessageList &m_history;
    SurfaceRows &m_surfaces;
    TextRows m_texts;
    ToolRows m_tools;
    ContentRows m_contents;
    SurfacesFromText m_fromText{m_texts, m_surfaces};
    ThoughtsFromText m_thoughts{m_writer, m_fromText};
    SurfacesFromCalls m_fromCalls{m_surfaces, m_history};
    std::set<size_t> m_brokenRuns;
    StringSet m_asides;
};

} // namespace sightglass
