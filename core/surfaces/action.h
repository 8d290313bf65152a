#pragma once

#include "core/surfaces/tree.h"

namespace sightglass::a2ui {

/// A press of a button, ready to be sent.
struct Action {
    Route route = Route::Message;
    Json payload; ///< The JSON of the user's message, or the value of `forwardedProps.a2uiAction`.
    Json maskedPayload; ///< The same without what was typed into obscured fields.
    std::string version; ///< The surface's, as it was spelled; empty for 0.8.
};

/// Nothing if the button has no event for the agent. `timestamp` is ISO 8601.
std::optional<Action> actionOf(const Surface &surface, const Node &button, const std::string &timestamp);
/// The address that the button opens, if that is what it does. It is the agent's text, and unchecked.
std::string urlOpenedBy(const Surface &surface, const Node &button);

/// The `{name, surfaceId, ...}` in a payload of either route; absent if it is something else.
const Json &eventIn(const Json &payload);
/// What the user's bubble says for that event. `surface` is the one that it names, which may be empty.
std::string wordsFor(const Json &event, const Surface &surface);

} // namespace sightglass::a2ui
