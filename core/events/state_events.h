#pragma once

#include "core/events/extension_format.h"

// Our events for an agent that works on a state, and may have no messages.
namespace sightglass::extension {

/// What a run has come to, where that is no message.
struct RunOutput {
    static constexpr Layout layout{"sightglass.output", "value"};
    Json value;
};

/// The `metadata` of the end of a step that has written `changes` to the state.
inline Json withChanges(const Json &changes)
{
    return changes.exists() ? Json::object({{"sightglass", Json::object({{"changes", changes}})}}) : Json();
}

/// The same for a step that has failed with these words.
inline Json withFailure(const std::string &error)
{
    return Json::object({{"sightglass", Json::object({{"failed", true}, {"error", error}})}});
}

inline const Json &changesIn(const Json &metadata)
{
    return metadata["sightglass"]["changes"];
}

} // namespace sightglass::extension
