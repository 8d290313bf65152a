#pragma once

#include "core/events/checker.h"
#include "core/journal/entry.h"

class QObject;

namespace sightglass {

class HttpLink;

/// The whole response to a request that is not a stream.
struct Reply {
    int status = 0; ///< 0 if the server did not answer.
    Headers headers;
    std::string body;
    std::optional<std::string> loss; ///< Why the link broke, if it did.

    bool isOk() const { return status / 100 == 2 && !loss; }
    bool isNotFound() const { return status == 404; }
    Json json() const { return Json::parseOrAbsent(body); }
    /// Why it is not what was asked for.
    ResponseEnd failure() const;
};

/// Calls `handle` when the stream has ended, unless it was closed from this side. Asking for it right
/// after the stream has started misses nothing.
void collectReply(HttpLink *stream, QObject *context, std::function<void(const Reply &)> handle);

} // namespace sightglass
