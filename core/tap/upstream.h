#pragma once

#include "core/net/message_parser.h"

#include <QUrl>

class QTcpSocket;

namespace sightglass {

/// The one server that a tap stands in front of.
struct Upstream {
    QUrl url;
    QString caFile; ///< Certificates to trust besides the system's.

    /// The request's head as the server must get it: with the server's Host, below the path of `url`,
    /// and with the query and the password of `url` unless it has its own. Every other byte is kept.
    MessageHead readdressed(const MessageHead &request) const;
    /// The whole URL of a request that has been readdressed.
    QUrl urlOf(const MessageHead &request) const;

    /// Starts to connect.
    QTcpSocket *connect(QObject *parent) const;
    /// One plain sentence on why the socket has ended.
    std::string failureOf(const QTcpSocket &socket, bool hadResponse) const;
};

} // namespace sightglass
