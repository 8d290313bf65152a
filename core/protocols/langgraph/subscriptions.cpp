#include "core/protocols/langgraph/subscriptions.h"

#include <algorithm>

namespace sightglass::langgraph {

void Subscriptions::open(int64_t link, const Json &filter)
{
    if (filter["channels"].isArray())
        m_hasContent[link] = std::ranges::any_of(filter["channels"].items(), [](const Json &channel) {
            return !channel.is("lifecycle") && !channel.is("input");
        });
}

void Subscriptions::take(int64_t link, const Json &event, const std::string &threadId)
{
    const std::optional<int64_t> seq = event["seq"].toInteger();
    if (seq && m_hasContent.contains(link) && link != pacemaker()) {
        m_ahead.try_emplace(*seq, event);
        m_threadId = threadId;
        return;
    }
    release(seq.value_or(0));
    m_handle(event, threadId);
}

void Subscriptions::close(int64_t link)
{
    const bool setThePace = link == pacemaker();
    if (m_hasContent.erase(link) > 0 && (setThePace || m_hasContent.empty()))
        release();
}

void Subscriptions::release(int64_t belowSeq)
{
    while (!m_ahead.empty() && m_ahead.begin()->first < belowSeq)
        m_handle(m_ahead.extract(m_ahead.begin()).mapped(), m_threadId);
}

std::optional<int64_t> Subscriptions::pacemaker() const
{
    const auto newest = std::find_if(m_hasContent.rbegin(), m_hasContent.rend(),
                                     [](const auto &each) { return each.second; });
    return newest == m_hasContent.rend() ? std::nullopt : std::optional(newest->first);
}

} // namespace sightglass::langgraph
