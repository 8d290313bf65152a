#pragma once

#include "core/journal/entry.h"
#include "core/transformers/refusal.h"

namespace sightglass::agui {

/// The short response to a request that is made beside a run.
struct SideResponse {
    int status = 0;
    std::string body;

    void take(const Entry &entry)
    {
        if (const auto *response = std::get_if<Entry::Response>(&entry.content))
            status = response->status;
        else if (const auto *data = std::get_if<Entry::Data>(&entry.content))
            body += data->bytes.substr(0, longestRefusalBody - body.size());
    }

    bool isSuccess() const { return status / 100 == 2; }
    std::string whyItFailed(const Entry::End &end) const
    {
        return status == 0 ? end.reason : describeRefusal(status, body).message;
    }
};

} // namespace sightglass::agui
