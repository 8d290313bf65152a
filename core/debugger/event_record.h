#pragma once

#include "core/events/event.h"
#include "core/transcript/row.h"

namespace sightglass {

/// How many events have happened. The event with the number N leads from position N - 1 to N.
using Position = uint32_t;

enum class Family : uint8_t { Text, Reasoning, Tools, State, Lifecycle, Other };
inline constexpr int familyCount = int(Family::Other) + 1;

/// What the debugger has at hand of every event. The rest is compressed, since there may be millions.
struct EventRecord {
    static constexpr uint32_t noFrame = UINT32_MAX;

    /// Milliseconds since the first event, without the idle time between runs.
    double time = 0;
    RowId row = 0; ///< The row that it made or changed.
    uint32_t entry = 0;
    uint32_t subject = 0; ///< See subjectOf().
    uint32_t frame = noFrame;
    uint32_t size = 0; ///< Of its frame, which counts for the first event that is made of it.
    uint64_t textEnd = 0; ///< Where its part of the searchable text ends.
    EventType type = EventType::Raw;
    bool isBareFrame = false; ///< A frame that gave no event.
    bool isRepaired = false;
    bool isRebuilt = false; ///< See Run::isRebuilt.
    bool hasProblem = false;

    bool isDelta() const { return sightglass::isDelta(type); }
    Family family() const;
    std::string_view typeName() const;
};

/// A hash of the id of a message, a call or the like; 0 for none.
uint32_t subjectOf(std::string_view id);
/// The id of what the event is about, or nothing.
const std::string &subjectIdOf(const Event &event);

/// Appends `text` as the filter compares it: without case.
void appendFolded(std::string &folded, std::string_view text);

/// The event in a few words. For a delta, that is its text.
std::string summaryOf(EventType type, const Json &event);

} // namespace sightglass
