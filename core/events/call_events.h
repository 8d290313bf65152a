#pragma once

#include "core/events/extension_format.h"

// What an agent tells of a call beyond its name, arguments and result. A path is relative to the working
// folder if it lies in it.
namespace sightglass::extension {

/// No event, but written and read like one. So is FileChange.
struct CallPlace {
    static constexpr Layout layout{"", "path", "line"};
    std::string path;
    std::optional<int64_t> line;
};

struct FileChange {
    static constexpr Layout layout{"", "path", "before", "after"};
    std::string path;
    std::optional<std::string> before; ///< Absent for a new file.
    std::optional<std::string> after; ///< Absent for one that is deleted.
};

/// It follows the call's start, and comes before any question about it. An absent member has not changed.
struct CallDetails {
    static constexpr Layout layout{
        "sightglass.callDetails", "toolCallId", "title", "kind", "places", "changes", "output"};
    std::string toolCallId;
    std::optional<std::string> title; ///< Plain text.
    std::optional<CallKind> kind;
    Json places; ///< The valueOf() each CallPlace.
    Json changes; ///< The valueOf() each FileChange.
    std::optional<std::string> output; ///< All of it so far. The result takes its place.
};

} // namespace sightglass::extension
