#pragma once

#include "core/clients/connection.h"
#include "core/clients/user_message.h"
#include "core/journal/recording.h"
#include "core/regression/recorded_answers.h"
#include "core/surfaces/action.h"

namespace sightglass {

/// All that the user did in a recorded conversation, in a form that can be done again. It has no address,
/// header or command: where it is sent is never the recording's to say.
struct Script {
    /// A surface's id may be new in each run, and then its place among the conversation's surfaces tells.
    struct Surface {
        std::string id;
        size_t place = 0;
    };
    struct Edit {
        Surface surface;
        std::string path;
        Json value;
    };
    struct Turn {
        RowId firstRow = 0;
        std::vector<std::pair<std::string, std::string>> choices; ///< Of the session's settings, made before.
        Json settings; ///< As Connection::settings.
        UserMessage message;
        std::optional<a2ui::Action> action; ///< In place of the message.
        Surface surface; ///< The action's.
        Json surfaceContent; ///< As it was when its button was pressed.
        std::vector<RecordedAnswer> answers;
        std::vector<Edit> edits; ///< Made in surfaces after it.
    };

    std::string agent;
    std::vector<Turn> turns;
    std::vector<std::string> omissions; ///< A sentence on each thing that cannot be done again.
    size_t lastRun = 0; ///< The number of the run that it ends in.
    bool hasIntents = false; ///< Our own client has held it, and notes them on this protocol.
    bool isNewest = true; ///< No other branch has a later run.
};

/// Of the path that ends in the run of that number, or in the newest for 0. The recording must name a
/// protocol that is known.
Result<Script> scriptOf(const Recording &recording, size_t lastRun = 0);

} // namespace sightglass
