#pragma once

#include "core/json/json.h"

#include <functional>
#include <optional>

namespace sightglass {

/// AG-UI's events, and then ours for what AG-UI cannot say.
enum class EventType {
    RunStarted,
    RunFinished,
    RunError,
    StepStarted,
    StepFinished,
    TextMessageStart,
    TextMessageContent,
    TextMessageEnd,
    TextMessageChunk,
    ToolCallStart,
    ToolCallArgs,
    ToolCallEnd,
    ToolCallChunk,
    ToolCallResult,
    ReasoningStart,
    ReasoningEnd,
    ReasoningMessageStart,
    ReasoningMessageContent,
    ReasoningMessageEnd,
    ReasoningMessageChunk,
    ReasoningEncryptedValue,
    StateSnapshot,
    StateDelta,
    MessagesSnapshot,
    ActivitySnapshot,
    ActivityDelta,
    SubagentStarted,
    SubagentFinished,
    SubagentError,
    Raw,
    Custom,

    /// A run was asked for. Has the members of a RunAgentInput that are known, and perhaps
    /// `parentRunId` (empty for a new beginning), `key` (see Run), `answer` (a reply to whatever was
    /// waiting, by itself or under ids) and `newMessages` (sent to an agent that holds the history itself).
    /// With `reloads`, it asks for nothing new, and only reports what the server saved of the run before it.
    /// A `notice` says what the user did in place of sending anything. With `rebuilt`, see Run::isRebuilt;
    /// `wasAnswered` then says that what waited has had answers which were not saved.
    RunRequested,
    /// A run ended without the agent's word: `how` (one of `ending`), `message`, `code`, `details`,
    /// `canReload` if the server may have saved more of it than was heard, and `retryAt` (see Run).
    RunAborted,
};

namespace ending {
inline constexpr std::string_view refused = "refused";
inline constexpr std::string_view rejected = "rejected";
inline constexpr std::string_view stopped = "stopped";
inline constexpr std::string_view truncated = "truncated";
/// What a server has saved stops short of the run's end, which is nobody's fault.
inline constexpr std::string_view unfinished = "unfinished";
} // namespace ending

/// Whether events of this type only add to a text. Nearly all of a stream's do.
constexpr bool isDelta(EventType type)
{
    return type == EventType::TextMessageContent || type == EventType::ReasoningMessageContent
        || type == EventType::ToolCallArgs;
}

/// The name on the wire, such as RUN_STARTED.
std::string_view nameOf(EventType type);
/// Finds only AG-UI's types: ours never arrive by name.
std::optional<EventType> eventTypeNamed(std::string_view name);

/// An event stays in its JSON form. The table in schema.cpp is then the only description of each
/// type's members, and an exported event is exactly the one that arrived. Past the checker, every
/// member is known to be as that table says.
struct Event {
    EventType type = EventType::Raw;
    Json json;
    /// Made or altered by a repair or an inference, and so not quite the agent's word.
    bool repaired = false;
    size_t entry = 0; ///< The journal entry that completed it, counted from 1.
    double at = 0; ///< Unix milliseconds; 0 if unknown.
    /// The interrupt that a CUSTOM event announces, as its transformer reads it; it may lack an id. It counts
    /// if the run's outcome lists none, and is never exported.
    Json interrupt;

    static Event make(EventType type, std::vector<Json::Member> members = {});

    const Json &operator[](std::string_view key) const { return json[key]; }
    const std::string &messageId() const { return json["messageId"].string(); }
    const std::string &toolCallId() const { return json["toolCallId"].string(); }
    const std::string &delta() const { return json["delta"].string(); }
    /// The subagent invocation that it is tagged with; empty for the parent agent.
    const std::string &owner() const { return json["subagentRunId"].string(); }
};

/// An event passes a dozen stages, so they hand it on without even moving it.
using EventSink = std::function<void(Event &&)>;

} // namespace sightglass
