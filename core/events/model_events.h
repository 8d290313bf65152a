#pragma once

#include "core/events/extension_format.h"

// What an agent tells of a call to its model.
namespace sightglass::extension {

/// It comes within the step that made the call: before the call's output, or with its `usage` after it. A
/// later one with the same id changes the members that it has, so a count that is repeated or grows is never
/// added to itself.
struct ModelCall {
    static constexpr Layout layout{
        "sightglass.modelCall", "id", "model?", "usage", "input", "output", "times", "step?"};
    std::string id; ///< Unique in the thread. It may be that of the assistant's message which came out.
    std::string model;
    Json usage; ///< One of AG-UI's TokenUsage, which may also have a `cost` and its `currency`.
    Json input; ///< AG-UI messages, only if the agent says what it gave the model.
    /// The ids of messages that will come out besides one with the call's id, or all that came out as AG-UI
    /// messages.
    Json output;
    /// `startedAt`, `firstTokenAt` and `endedAt` in Unix milliseconds, as far as the agent has measured them.
    Json times;
    std::string step; ///< Its name, where several may be open.
};

} // namespace sightglass::extension
