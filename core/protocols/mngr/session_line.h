#pragma once

#include "core/protocols/mngr/event.h"

namespace sightglass::mngr {

/// What one line of a Claude Code session says, wherever it stands.
struct SessionLine {
    std::vector<Event> events;
    /// What could not be used, each as the end of "A line of the session has ...".
    std::vector<std::string> unused;
    bool announcesLocalCommand = false;
};

/// The ids of its events begin with `id`.
SessionLine readSessionLine(const Json &line, const std::string &id);
/// The same for the `content` of a message that was typed while the agent worked.
SessionLine readQueuedMessage(const Json &content, const std::string &id, int64_t at);

/// Whether no other program would have written the line.
bool isOfSession(const Json &line);

} // namespace sightglass::mngr
