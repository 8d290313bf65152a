#pragma once

#include "core/transcript/row.h"

namespace sightglass {

/// How things stood when the user said something: all that another attempt at that turn needs.
struct TurnStart {
    size_t run = 0; ///< The number of the run that first carried the message.
    std::string parentRun; ///< The key of the run before it; empty for the first.
    Json message;
    Json state;
    std::string checkpoint; ///< The agent's last before the message, if it keeps any.
    std::vector<RowId> rows; ///< The message's own, and all up to the user's next.
    Json uneditedState; ///< Exists only if `state` was edited for another attempt.
    // Only for a surface's action that travelled beside the messages. `message` then holds its words.
    Json action;
    Json messagesBefore;
};

} // namespace sightglass
