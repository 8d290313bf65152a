#pragma once

#include "core/json/json.h"

namespace sightglass::mngr {

/// One event of an agent's transcript, whether a server has served it or a session file holds it.
struct Happening {
    enum class Kind { UserMessage, AssistantMessage, ToolResult, Interruption };
    enum class Fault { None, Tool, Model, Credentials };

    struct Call {
        std::string id;
        std::string name;
        std::string arguments; ///< From a server they may be cut short.
        std::string command; ///< If it runs a shell.
        std::string subagent; ///< Its session.
    };

    Kind kind = Kind::UserMessage;
    std::string id;
    int64_t at = 0; ///< Unix milliseconds; 0 if unknown.
    std::string text;
    Fault fault = Fault::None;

    // Of an assistant message.
    std::string thinking;
    std::vector<Call> calls;
    bool endsTurn = false;
    Json usage; ///< As AG-UI has it.
    std::string modelCall; ///< The lines of one repeat its usage.

    // Of a result.
    std::string callId;
    std::string subagent;

    /// A user message that begins a turn, rather than one that the harness has put into it.
    bool isBoundary() const;
    bool isSkillExpansion() const;
    bool isStopHookFeedback() const;
};

/// Nothing for an event of another type.
std::optional<Happening> happeningOfEvent(const Json &event);
/// Those of one line of a Claude Code session, which mostly holds one or none.
std::vector<Happening> happeningsOfLine(const Json &line);

/// Unix milliseconds; 0 if it is no time of ISO 8601.
int64_t timeOf(std::string_view text);

} // namespace sightglass::mngr
