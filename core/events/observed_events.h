#pragma once

#include "core/events/extension_events.h"

// Our events for agents that are watched. They can come between runs, and before the first. An `agent`
// that is empty or absent is the one that the thread is about.
namespace sightglass::extension {

/// `{state, reason}`; the state is `connecting`, `live`, `lost` or `closed`.
inline constexpr std::string_view link = "sightglass.link";
/// `{agent, condition, channels}`. Without a condition it is there, and takes messages if it has a name.
inline constexpr std::string_view presence = "sightglass.presence";
/// `{agent, change, key, eventId, reason}`; the change is one of `work`.
inline constexpr std::string_view activity = "sightglass.activity";
/// `{agent, text}`: output with its escape sequences. With `rows` and `columns` it starts a new screen.
inline constexpr std::string_view terminal = "sightglass.terminal";
/// `{text}`: all that the agent seems to be writing. Or `{isAhead}`: whether messages before it are missing.
inline constexpr std::string_view preview = "sightglass.preview";
/// A step of a plan: `{id, title, summary, status, before}`. The status, if it changes, is `planned`,
/// `active` or `done`, and counts from the message `before` if there is one, and otherwise from now.
inline constexpr std::string_view task = "sightglass.task";
/// A message of ours that the source has not shown yet: `{id, text, to, state}`. The state is a delivery's,
/// or `shown` once it has become a message, or `passed` once the conversation has gone on without it.
inline constexpr std::string_view outgoing = "sightglass.outgoing";
/// `{messageId, to, state}`; the state is `sending`, `queued`, `handed-over`, `delivered` or `failed`.
inline constexpr std::string_view delivery = "sightglass.delivery";
/// `{toolCallId, failed, agent}`: the call has failed, or has started a subagent that can be opened.
inline constexpr std::string_view call = "sightglass.call";
/// `{text}`: a line that is nobody's speech.
inline constexpr std::string_view notice = "sightglass.notice";
/// The conversation is told again from its start, as when earlier messages have turned up.
inline constexpr std::string_view startOver = "sightglass.startOver";

namespace work {
/// Opens the delivery `key`.
inline constexpr std::string_view begin = "begin";
/// Opens it, unless it has been closed before.
inline constexpr std::string_view confirm = "confirm";
/// Closes it. With no key: the first that has this `eventId`, or else the oldest.
inline constexpr std::string_view drop = "drop";
/// Closes them all: the agent is idle.
inline constexpr std::string_view clear = "clear";
/// Closes them all, though nothing says that the agent is idle.
inline constexpr std::string_view forget = "forget";
} // namespace work

} // namespace sightglass::extension
