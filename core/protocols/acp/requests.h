#pragma once

#include "core/events/problem_log.h"
#include "core/json/string_map.h"
#include "core/protocols/acp/wire.h"

namespace sightglass::acp {

enum class Side { Client, Agent };

/// A message with what it takes to understand it.
struct Said {
    Side by = Side::Agent;
    Message message;
    Message request; ///< The one that a response answers. Its method is empty if that is not known.

    const std::string &sessionId() const;
};

/// The requests that wait for a response. Each side numbers its own.
class Requests
{
public:
    /// Without `by`, as in a log of both directions, it is told from the message.
    Said pair(Message message, std::optional<Side> by, ProblemLog &problems);

private:
    struct Open {
        Message request;
        size_t order = 0;
    };

    StringMap<Open> &openOf(Side side) { return side == Side::Client ? m_ofClient : m_ofAgent; }
    Side senderOf(const Message &message) const;

    StringMap<Open> m_ofClient;
    StringMap<Open> m_ofAgent;
    size_t m_count = 0;
    bool m_hasHeardClient = false;
};

} // namespace sightglass::acp
