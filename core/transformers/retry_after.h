#pragma once

#include "core/journal/entry.h"

namespace sightglass {

/// The wait that a server asks for when it refuses a request, as with the status 429 or 503.
struct RetryAfter {
    int status = 0;
    double until = 0; ///< Unix milliseconds by our own clock; 0 if the time of the response is unknown.
    std::string sentence;

    /// `receivedAt` is in Unix milliseconds, or 0. Nothing unless the refusal has a readable Retry-After.
    static std::optional<RetryAfter> of(const Entry::Response &response, double receivedAt);

    /// Whether `text` describes this refusal, in the words of describeRefusal().
    bool isDescribedBy(std::string_view text) const;
    /// `text` with the sentence after it, once.
    std::string addedTo(std::string text) const;
};

} // namespace sightglass
