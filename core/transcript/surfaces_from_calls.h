#pragma once

#include "core/reducers/message_list.h"
#include "core/surfaces/envelope_scanner.h"
#include "core/transcript/surface_rows.h"

namespace sightglass {

/// Reads surfaces out of tool calls and activities. A call that only renders has no row of its own.
class SurfacesFromCalls
{
public:
    SurfacesFromCalls(SurfaceRows &surfaces, const MessageList &history)
        : m_surfaces(surfaces)
        , m_history(history)
    {
    }

    // Streaming. start() returns whether the call only renders.
    bool start(const Event &event);
    void append(const Event &event);
    void end(const Event &event);
    /// Takes an `a2ui-partial` event, and returns the id of the call that it previews.
    std::string takePartial(const Event &event);
    void settle();

    // Whole messages
    /// The message without the calls that only render.
    Json withoutRendering(Json message) const;
    void showCalls(const Json &message, RowId before);
    /// For a message whose text has the last word on what its calls previewed.
    void withdrawCalls(const Json &message);
    /// Returns the result as its call's row should show it; absent if the call has no row.
    Json showResult(const Json &message, std::optional<RowId> before);
    static bool isSurfaceActivity(const Json &message);
    void showActivity(const Json &message, std::optional<RowId> before);

    /// Those of the message's calls, or of the activity that it is.
    std::vector<SurfaceRows::SourceId> sourcesOf(const Json &message) const;
    /// Forgets those that the history no longer has, and returns them.
    std::vector<SurfaceRows::SourceId> take(const Json &message);

private:
    struct Call {
        SurfaceRows::SourceId source = 0;
        std::string messageId;
        bool onlyRenders = true;
        bool isOver = false; ///< Its arguments have nothing more to say.
        bool isSuperseded = false; ///< Nor has its result.
    };
    /// The same arguments may come both as deltas and as cumulative events.
    struct Preview {
        a2ui::EnvelopeScanner deltas;
        a2ui::EnvelopeScanner partials;
        std::string partialText;
    };

    bool isOtherCall(const Call &call, const std::string &callId, const std::string &messageId) const;
    bool onlyRenders(const std::string &callId, const Json &name) const;
    Call &addCall(const std::string &callId, const Json &name, const std::string &messageId);
    const std::string &argumentsOf(const std::string &callId) const;
    bool showArguments(const Call &call, const std::string &arguments, std::optional<RowId> before);
    bool usesActivities() const;

    SurfaceRows &m_surfaces;
    const MessageList &m_history;
    StringMap<Call> m_calls;
    StringMap<Preview> m_previews; ///< Of this run.
    StringMap<SurfaceRows::SourceId> m_activities;
};

} // namespace sightglass
