#pragma once

#include "core/events/event.h"
#include "core/events/problem_log.h"
#include "core/journal/entry.h"
#include "core/json/history_parser.h"
#include "core/json/string_map.h"

#include <deque>

namespace sightglass::aisdk {

/// One request, and what came of it.
struct Exchange {
    std::string runId;
    std::string chatId;
    const Exchange *parent = nullptr; ///< The one that it goes on from.
    Json sent = Json::array(); ///< The request's messages.
    Json messages = Json::array(); ///< The history once it had ended.
    Json news = Json::array(); ///< The AG-UI messages that it adds.
    std::string messageKey; ///< The same for each run that writes one assistant message.
    bool hasStarted = false;
    bool hasFailed = false;

    /// The assistant's message that it goes on with; absent if it asks for a new one.
    const Json &continued() const;
    /// The assistant's message that the history ends in, or an absent value.
    const Json &answer() const;
};

/// The requests of a journal as a tree. Each carries the history again, so this finds what is new in it, and
/// whether it is another attempt at an earlier turn.
class Chat
{
public:
    /// Adds an exchange, and returns its RunRequested.
    Event begin(const Entry::Request &request, ProblemLog &problems);
    /// The same for chunks that no recorded request asked for.
    Event beginUnasked();

    /// There must be one.
    Exchange &last() { return m_exchanges.back(); }
    const Exchange *find(std::string_view runId) const;

private:
    Exchange &add(const std::string &runId, const Exchange *parent);
    const Exchange *parentOf(const Json &messages) const;

    StringSet m_saidIds; ///< Of the user's messages that requests have ended with.
    HistoryParser m_parser{"messages"};
    std::deque<Exchange> m_exchanges;
    StringMap<const Exchange *> m_byRunId;
};

} // namespace sightglass::aisdk
