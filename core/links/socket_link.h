#pragma once

#include "core/links/masking.h"

#include <QAbstractSocket>
#include <QTimer>

class QWebSocket;

namespace sightglass {

/// One WebSocket that is only listened to, told as the journal entries of one link: a request, perhaps a
/// response and a data entry for each message, and always exactly one end.
class SocketLink : public QObject
{
    Q_OBJECT

public:
    /// The request's URL is http or https.
    SocketLink(HttpRequest request, int64_t link, QObject *parent = nullptr);
    ~SocketLink() override;

    void start();
    /// Hangs up, and reports the end before returning.
    void close();
    bool isOpen() const { return m_isOpen; }

signals:
    /// A receiver may close the stream, but must delete it with deleteLater().
    void entryMade(const sightglass::Entry &entry);

private:
    void fail(QAbstractSocket::SocketError error);
    void checkPulse();
    void end(Entry::End::How how, std::string reason = {});
    void report(decltype(Entry::content) content);

    HttpRequest m_request;
    int64_t m_link;
    QWebSocket *m_socket;
    Masker m_masker;
    QTimer m_pulse;
    bool m_isOpen = false;
    bool m_wasConnected = false;
    bool m_awaitsAnswer = false;
};

} // namespace sightglass
