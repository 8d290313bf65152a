#pragma once

#include "core/net/request_parser.h"

#include <QObject>

class QTcpSocket;

namespace sightglass {

/// One request to the loopback server, and the means to answer it. It deletes itself when its
/// connection closes, so work that is parented to it ends when the client hangs up.
class HttpExchange : public QObject
{
    Q_OBJECT

public:
    /// Takes ownership of `socket`.
    HttpExchange(QTcpSocket *socket, size_t maxBodyBytes, QObject *parent);

    const Entry::Request &request() const { return m_parser.request(); }

    /// A whole response in plain text.
    void respond(int status, std::string_view text, Headers headers = {});

    /// Starts a response whose body follows in any number of writes.
    void begin(int status, const Headers &headers);
    void write(std::string_view bytes);
    void end();
    /// Closes the connection once all that was written has gone, without marking the body's end.
    void hangUp();
    /// How much the client has been too slow to take.
    qint64 bytesToWrite() const;

signals:
    /// The request is whole. One that is malformed, too large or for a foreign Host is refused without this.
    void requestRead();

private:
    void read();
    void send(const std::string &bytes);

    QTcpSocket *m_socket;
    RequestParser m_parser;
    bool m_isRefused = false;
};

} // namespace sightglass
