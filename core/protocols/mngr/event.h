#pragma once

#include "core/events/extension_events.h"

namespace sightglass::mngr {

/// One event of an agent's transcript, whether a server has served it or a session file holds it.
struct Event {
    enum class Kind { UserMessage, AssistantMessage, ToolResult, Interruption, Note, CommandOutput };
    /// What a user message leaves owing.
    enum class Awaits { Nothing, Reply, ReplyOrOutput };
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
    std::vector<extension::Media> media;

    // Of a user message or a result.
    Awaits awaits = Awaits::Reply;
    bool beginsRun = false; ///< It was typed at the prompt, so a session can be rewound to just before it.

    // Of an assistant message.
    std::string thinking;
    std::vector<Call> calls;
    bool endsTurn = false;
    Json usage; ///< As AG-UI has it.
    std::string model;
    std::string modelCall; ///< The lines of one repeat its usage. A server does not name it.

    Json costSoFar; ///< Of a note: what the session has cost, in dollars.

    // Of a result.
    std::string callId;
    std::string subagent;

    /// A user message that begins a turn, rather than one that the harness has put into it.
    bool isBoundary() const;
    bool isSkillExpansion() const;
    bool isStopHookFeedback() const;
};

/// Nothing for an event of another type.
std::optional<Event> eventOfFrame(const Json &json);

// What events and the lines of a session have in common.
bool endsTurn(const Json &stopReason);
/// As AG-UI has it. The keys are those of the counts of cached input.
Json usageOf(const Json &usage, std::string_view readKey, std::string_view writtenKey);
/// Empty unless the tool runs a shell.
std::string commandOf(const Json &toolName, const Json &input);
std::string sessionOfSubagent(std::string_view subagentId);
/// Unix milliseconds; 0 if it is no time of ISO 8601.
int64_t timeOf(std::string_view text);

} // namespace sightglass::mngr
