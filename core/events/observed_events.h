#pragma once

#include "core/events/extension_events.h"

// Our events for agents that are watched. They can come between runs, and before the first. An empty `agent`
// is the one that the thread is about, and an absent member has not changed.
namespace sightglass::extension {

struct LinkChange {
    static constexpr Layout layout{"sightglass.link", "state", "reason?"};
    LinkState state = LinkState::None;
    std::string reason;
};

struct Presence {
    static constexpr Layout layout{"sightglass.presence", "agent?", "condition?", "channels"};
    std::string agent;
    std::string condition; ///< Without one it is there, and takes messages if it has a name.
    Json channels;
};

enum class Work {
    Unchanged,
    Begin, ///< Opens the delivery `key`.
    Confirm, ///< Opens it, unless it has been closed before.
    Drop, ///< Closes it. With no key: the first that has this `eventId`, or else the oldest.
    Clear, ///< Closes them all: the agent is idle.
    Forget, ///< Closes them all, though nothing says that the agent is idle.
};
constexpr auto namesOf(Work)
{
    return std::to_array<std::string_view>({"", "begin", "confirm", "drop", "clear", "forget"});
}

struct Activity {
    static constexpr Layout layout{"sightglass.activity", "agent?", "change", "key?", "eventId?", "reason"};
    std::string agent;
    Work change = Work::Unchanged;
    std::string key;
    std::string eventId;
    std::string reason;
};

/// Output with its escape sequences. With a size it starts a new screen.
struct TerminalOutput {
    static constexpr Layout layout{"sightglass.terminal", "agent?", "rows", "columns", "text"};
    std::string agent;
    std::optional<int64_t> rows;
    std::optional<int64_t> columns;
    std::string text;
};

struct Preview {
    static constexpr Layout layout{"sightglass.preview", "text", "isAhead"};
    std::optional<std::string> text; ///< All that the agent seems to be writing.
    std::optional<bool> isAhead; ///< Whether messages before it are missing.
};

enum class TaskStatus { Unchanged, Planned, Active, Done };
constexpr auto namesOf(TaskStatus)
{
    return std::to_array<std::string_view>({"", "planned", "active", "done"});
}

/// A step of a plan.
struct Task {
    static constexpr Layout layout{"sightglass.task", "id", "title?", "summary?", "status?", "before?"};
    std::string id;
    std::string title;
    std::string summary;
    TaskStatus status = TaskStatus::Unchanged;
    std::string before; ///< The message from which the status counts; without one, from this event.
};

enum class OutgoingState {
    Sending,
    Queued,
    Failed,
    Shown, ///< It has become a message.
    Passed, ///< The conversation has gone on without it.
};
constexpr auto namesOf(OutgoingState)
{
    return std::to_array<std::string_view>({"sending", "queued", "failed", "shown", "passed"});
}

/// A message of ours that the source has not shown yet.
struct Outgoing {
    static constexpr Layout layout{"sightglass.outgoing", "id", "text", "to", "state"};
    std::string id;
    std::optional<std::string> text;
    std::optional<std::string> to;
    OutgoingState state = OutgoingState::Sending;
};

struct Delivery {
    static constexpr Layout layout{"sightglass.delivery", "messageId", "to", "state?"};
    std::string messageId;
    std::optional<std::string> to;
    DeliveryState state = DeliveryState::Unknown;
};

/// The call has failed, or has started a subagent that can be opened.
struct Call {
    static constexpr Layout layout{"sightglass.call", "toolCallId", "failed?", "agent?"};
    std::string toolCallId;
    bool failed = false;
    std::string agent;
};

/// A line that is nobody's speech.
struct Notice {
    static constexpr Layout layout{"sightglass.notice", "text"};
    std::string text;
};

/// The conversation is sent again from its start, as when earlier messages have turned up.
struct StartOver {
    static constexpr Layout layout{"sightglass.startOver"};
};

} // namespace sightglass::extension
