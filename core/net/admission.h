#pragma once

#include "core/net/message_parser.h"

#include <chrono>

class QTcpSocket;

// What every server of ours refuses, and how.
namespace sightglass {

/// How long a connection may take over the head of a request. An idle one would hold its place for ever.
inline constexpr std::chrono::seconds headTimeout{60};

struct Refusal {
    int status = 400;
    std::string reason; ///< Plain sentences.
};

/// Why a request that has been read this far must not be served, if it must not.
std::optional<Refusal> objectionTo(const MessageParser &request);

/// A request's path and query, without the origin that a client of a forward proxy puts in front.
std::string_view pathAndQueryOf(std::string_view target);

/// Closing on unread bytes resets a connection, and the client would lose its answer. So this waits
/// until the client has stopped sending, and the caller goes on reading meanwhile.
void closeWhenQuiet(QTcpSocket &socket);
void refuseAndClose(QTcpSocket &socket, const Refusal &refusal);

} // namespace sightglass
