#pragma once

#include "core/events/extension_words.h"
#include "core/json/json.h"

#include <string>

namespace sightglass {

namespace extension {
struct CallDetails;
}

/// What all the extension::CallDetails of one call add up to. Most protocols have none.
struct CallFacts {
    std::string title;
    CallKind kind = CallKind::Other;
    Json places;
    Json changes;
    std::string output;

    void add(const extension::CallDetails &details);
    bool operator==(const CallFacts &) const = default;
};

} // namespace sightglass
