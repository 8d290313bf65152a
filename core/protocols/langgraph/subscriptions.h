#pragma once

#include "core/json/json.h"

#include <functional>
#include <map>

namespace sightglass::langgraph {

/// Makes one stream of a thread's v3 subscriptions. The SDK keeps one for lifecycle events beside one
/// for content, which it replaces as it needs more channels, and any of them may run ahead. The newest
/// with content sets the pace, and the others only fill its gaps.
class Subscriptions
{
public:
    using Handler = std::function<void(const Json &event, const std::string &threadId)>;

    explicit Subscriptions(Handler handle)
        : m_handle(std::move(handle))
    {
    }

    void open(int64_t link, const Json &filter);
    /// An event of a link that was not opened here is handed on at once.
    void take(int64_t link, const Json &event, const std::string &threadId);
    void close(int64_t link);
    /// Hands on the events that are ahead, up to that number.
    void release(int64_t belowSeq = INT64_MAX);

private:
    std::optional<int64_t> pacemaker() const;

    Handler m_handle;
    std::map<int64_t, bool> m_hasContent; ///< By link.
    std::map<int64_t, Json> m_ahead; ///< By seq.
    std::string m_threadId;
};

} // namespace sightglass::langgraph
