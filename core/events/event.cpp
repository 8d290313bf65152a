#include "core/events/event.h"

#include <array>

namespace sightglass {
namespace {

constexpr auto names = std::to_array<std::string_view>({
    "RUN_STARTED",
    "RUN_FINISHED",
    "RUN_ERROR",
    "STEP_STARTED",
    "STEP_FINISHED",
    "TEXT_MESSAGE_START",
    "TEXT_MESSAGE_CONTENT",
    "TEXT_MESSAGE_END",
    "TEXT_MESSAGE_CHUNK",
    "TOOL_CALL_START",
    "TOOL_CALL_ARGS",
    "TOOL_CALL_END",
    "TOOL_CALL_CHUNK",
    "TOOL_CALL_RESULT",
    "REASONING_START",
    "REASONING_END",
    "REASONING_MESSAGE_START",
    "REASONING_MESSAGE_CONTENT",
    "REASONING_MESSAGE_END",
    "REASONING_MESSAGE_CHUNK",
    "REASONING_ENCRYPTED_VALUE",
    "STATE_SNAPSHOT",
    "STATE_DELTA",
    "MESSAGES_SNAPSHOT",
    "ACTIVITY_SNAPSHOT",
    "ACTIVITY_DELTA",
    "SUBAGENT_STARTED",
    "SUBAGENT_FINISHED",
    "SUBAGENT_ERROR",
    "RAW",
    "CUSTOM",
    "sightglass.run-requested",
    "sightglass.run-aborted",
});
static_assert(names.size() == static_cast<size_t>(EventType::RunAborted) + 1);

} // namespace

std::string_view nameOf(EventType type)
{
    return names.at(static_cast<size_t>(type));
}

std::optional<EventType> eventTypeNamed(std::string_view name)
{
    // Few names have both the size and the last letter of another.
    for (size_t index = 0; index <= static_cast<size_t>(EventType::Custom); ++index) {
        if (names[index].size() == name.size() && names[index].back() == name.back() && names[index] == name)
            return static_cast<EventType>(index);
    }
    return std::nullopt;
}

Event Event::make(EventType type, std::vector<Json::Member> members)
{
    members.insert(members.begin(), {"type", nameOf(type)});
    return {type, Json::object(std::move(members))};
}

} // namespace sightglass
