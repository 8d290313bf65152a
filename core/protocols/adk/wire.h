#pragma once

#include "core/transformers/transformer.h"

// How ADK's servers spell things. The JavaScript and Python ones differ, and dumps differ from both.
namespace sightglass::adk {

/// What a request is for.
enum class Route { Run, CreateSession, ReadSession, Other };

/// The request of a bare capture has no URL, and is taken for a run.
Route routeOf(const Entry::Request &request);
/// See Protocol::belongingOf.
std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &body);

/// An event, a session or a request with camelCase names. The application's own data is left alone.
Json withCamelCaseNames(const Json &value);
/// The same, but only for a value whose own members show that it needs it.
Json inCamelCase(const Json &value);
/// An event without the quirks of some versions, and with what a live session heard or said as its text.
Json normalised(Json event);

bool isEvent(const Json &frame);
/// Whether it could hardly be anything else, where the protocol is not known.
bool isRecognisableEvent(const Json &frame);
bool isSession(const Json &frame);
/// The message of an `{"error"}` frame, which Python 1.4 writes without escaping it.
std::optional<std::string> errorInBrokenFrame(std::string_view text);
/// Whether a refusal says that the server has no such session, as after a restart.
bool meansSessionIsLost(int status, std::string_view body);

/// Unix milliseconds, from those or from Python's seconds.
std::optional<int64_t> millisecondsOf(const Json &time);

/// Whether the time is in seconds, which gives away a Python server.
bool isInSeconds(const Json &time);

inline std::span<const Json> partsOf(const Json &event)
{
    return event["content"]["parts"].items();
}

bool hasPart(const Json &event, std::string_view kind);
/// Whether the event is something that the user sent. A stored session has these among the agents' own.
bool isUsersTurn(const Json &event);
/// Whether the event has anything for the conversation.
bool speaks(const Json &event);
/// Whether it records that the server gave the run up, because its client hung up.
bool isAbort(const Json &event);
/// The id of the invocation that the event annuls, along with all since. Empty for any other event.
const std::string &rewindTargetOf(const Json &event);
/// A member that has something which we cannot show; empty if there is none.
std::string unusedMemberOf(const Json &event);

} // namespace sightglass::adk
