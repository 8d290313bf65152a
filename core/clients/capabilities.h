#pragma once

#include <QFlags>

namespace sightglass {

/// What general code may ask of a protocol, in place of its name.
enum class Capability {
    Agents = 1, ///< A server has several, and a connection names one.
    ServerThreads = 2, ///< The server keeps threads, which can be listed and opened.
    LastingLink = 4, ///< A thread stays attached to its source for as long as it is open.
    UnaskedRuns = 8, ///< The agents work whether or not they are asked to, and take messages at any time.
    Attempts = 16, ///< A turn can be edited or run again.
    StartedByCommand = 32, ///< The agent is a program, and a connection has a command in place of a URL.
    Wakes = 64, ///< The agent says what it offers once it is started, which can be before a message.
    Breakpoints = 128, ///< A run can stop at a node of the agent's graph. See breakpointsSetting.
};
using Capabilities = QFlags<Capability>;
Q_DECLARE_OPERATORS_FOR_FLAGS(Capabilities)

} // namespace sightglass
