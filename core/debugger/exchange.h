#pragma once

#include "core/debugger/event_record.h"
#include "core/journal/entry.h"

#include <map>

namespace sightglass {

/// One request, and how its response arrived.
struct Exchange {
    /// A silence of at least this many milliseconds is a gap.
    static constexpr double shortestGap = 1000;

    struct Share {
        size_t count = 0;
        size_t bytes = 0;
    };

    size_t index = 0; ///< Exchanges are numbered as they begin.
    Position position = 0; ///< How many events came before it.
    Position lastPosition = 0; ///< The last event that came of its response.
    Entry::Request request; ///< Without its body.
    uint32_t requestBody = EventRecord::noFrame; ///< Packed among the frames.
    Entry::Response response;
    std::string responseStart; ///< The first few kilobytes of the body.
    std::optional<Entry::End> end;

    // Unix milliseconds; 0 if it has not happened or the journal has no times.
    double startedAt = 0;
    double respondedAt = 0;
    double firstByteAt = 0;
    double firstTextAt = 0;
    double lastTextAt = 0;
    double lastHeardAt = 0;

    bool isStream = false;
    size_t bytes = 0;
    size_t readCount = 0;
    size_t keepAliveCount = 0;
    size_t gapCount = 0;
    double longestSilence = 0;
    size_t deltaCount = 0;
    size_t bunchedDeltaCount = 0; ///< Those that arrived together with the one before.
    std::map<std::string_view, Share> shares; ///< By the name of the event type.

    /// The text took its time, and then came in a few lumps: not as a model writes.
    bool seemsBuffered() const;
};

/// A command for a POSIX shell that sends the request again. Nothing in the request can break out of it.
std::string curlCommandOf(const Entry::Request &request);

/// A file from elsewhere may hold credentials, which one from Sightglass never does.
Entry::Request withoutCredentials(Entry::Request request);
Entry::Response withoutCredentials(Entry::Response response);

} // namespace sightglass
