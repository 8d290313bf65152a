#pragma once

#include "core/events/event.h"

// What AG-UI has no event for travels as CUSTOM under these names, so an export loses none of it.
namespace sightglass::extension {

/// The agent has saved a point that a run can start from: `{id, parentId, step}`.
inline constexpr std::string_view checkpoint = "sightglass.checkpoint";
/// The run has ended with work left, which it can go on with: `{next}`, the names of those steps.
inline constexpr std::string_view workLeft = "sightglass.workLeft";
/// A message that is meant for the reader and not for the history: `{messageId}`. No snapshot removes its
/// rows.
inline constexpr std::string_view aside = "sightglass.aside";
/// What a run that did not finish leaves waiting: `{interrupts}`, in place of any earlier ones.
inline constexpr std::string_view waiting = "sightglass.waiting";
/// Calls that have a result for now, and take a last one if the user has it: `{toolCallIds}`.
inline constexpr std::string_view openCalls = "sightglass.openCalls";
/// What a text has turned out to be: `{messageId, standing}`, which is `intermediate`, `final` or
/// `incomplete`. It overrules what would be inferred.
inline constexpr std::string_view standing = "sightglass.standing";
/// A message's whole text, where that is not what was streamed: `{messageId, text}`.
inline constexpr std::string_view rewrite = "sightglass.rewrite";
/// An image or a file: `{mimeType, name}`, and `base64` or `location`. It is the agent's unless `role` is
/// `user`.
inline constexpr std::string_view media = "sightglass.media";
/// A failure that the run went on after: `{message, code}`.
inline constexpr std::string_view failure = "sightglass.failure";

/// The `metadata` by which one of AG-UI's own events says a little more: `failed` on a result, `isLane` on a
/// subagent whose rows stay together, and `wantsResult` on an interrupt that a tool's result answers.
inline Json marked(std::string_view mark, bool value = true)
{
    return Json::object({{"sightglass", Json::object({{std::string(mark), value}})}});
}

inline bool hasMark(const Json &holder, std::string_view mark)
{
    return holder["metadata"]["sightglass"][mark].isTrue();
}

inline bool is(const Event &event, std::string_view name)
{
    return event.type == EventType::Custom && event["name"].is(name);
}

} // namespace sightglass::extension
