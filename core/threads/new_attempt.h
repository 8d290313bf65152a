#pragma once

#include "core/transcript/summary.h"

#include <QString>

namespace sightglass {

class Client;

/// Another attempt at the turn that `row` lies in, which keeps the earlier ones. With nothing else given, the
/// answer is regenerated.
struct NewAttempt {
    struct StateEdit {
        Json before;
        Json after;
    };

    /// The turn as it is to be run again, or why it cannot be.
    Result<TurnStart> turnIn(const History &history, Client &client) const;
    Result<> start(const History &history, Client &client, const TurnStart &turn) const;

    RowId row = 0;
    std::optional<QString> text; ///< In place of the message's. It keeps its attachments.
    std::string checkpoint; ///< To fork from, in place of beginning the turn again.
    std::optional<StateEdit> state;
};

} // namespace sightglass
