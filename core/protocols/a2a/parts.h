#pragma once

#include "core/events/extension_events.h"

namespace sightglass::a2a {

/// A piece of a message or of an artifact. A2A has no thoughts or calls: ADK marks those in the metadata.
struct Part {
    enum class Kind { Text, Thought, File, Data, Call, Result, Unknown };

    Kind kind = Kind::Unknown;
    Json value; ///< The text, the data, or else the whole part.
    std::string mediaType;
    bool isLongRunning = false; ///< A call whose result the user gives.

    bool isSpoken() const { return kind == Kind::Text || kind == Kind::Thought; }
    bool operator==(const Part &) const = default;
};

/// Those of a message or of an artifact.
std::vector<Part> partsOf(const Json &holder);
/// The text parts, joined with nothing between.
std::string wordsIn(const std::vector<Part> &parts);
extension::Media mediaOf(const Part &file);

/// The AG-UI message for one of the user's; absent if it has nothing but the results of calls.
Json userMessageOf(const std::vector<Part> &parts, const std::string &id);

} // namespace sightglass::a2a
