#pragma once

#include "core/links/keep_alive_filter.h"
#include "core/links/masking.h"

#include <QObject>
#include <QTimer>

class QNetworkAccessManager;
class QNetworkReply;

namespace sightglass {

/// One HTTP request and its response, told as the journal entries of one link: a request, perhaps a
/// response and data, and always exactly one end. An error status is a response like any other.
class HttpLink : public QObject
{
    Q_OBJECT

public:
    /// In the whole process. Each takes a thread and three file descriptors, and Qt aborts once none is left.
    static constexpr int maxOpen = 200;

    HttpLink(HttpRequest request, int64_t link, QObject *parent = nullptr);

    /// Reports the request's entry, and then sends it: at once, or when the stream is no longer paused.
    void start();
    /// Hangs up, and reports the end before returning.
    void close();
    /// A paused stream reports no data and soon reads none, which slows the server down.
    void setBlocked(bool blocked);
    /// The protocol has had its terminal event, or has begun again after one. A server that keeps the
    /// connection open gets a short grace for trailing frames, and then the stream ends as complete.
    void setEndExpected(bool isExpected);
    /// While the peer waits for us, its silence is no stall.
    void setAwaitingReply(bool isAwaiting);
    /// From now on the idle timeout runs through comments and blank lines.
    void ignoreKeepAlives() { m_ignoresKeepAlives = true; }
    bool isOpen() const { return m_isOpen; }

signals:
    /// A receiver may pause or close the stream, but must delete it with deleteLater().
    void entryMade(const sightglass::Entry &entry);

private:
    void send();
    void advance();
    void readHead();
    void followRedirect(int status, const QUrl &location);
    void readBody();
    bool endsAFrame(const QByteArray &bytes) const;
    void reportFinish();
    void restartIdleTimer();
    void restartGraceTimer();
    void endInSilence();
    void dropReply();
    void end(Entry::End::How how, std::string reason = {});
    void report(decltype(Entry::content) content);

    HttpRequest m_request;
    int64_t m_link;
    /// A manager lets only six requests to a host run and silently queues the rest, so none is shared.
    QNetworkAccessManager *m_manager;
    QNetworkReply *m_reply = nullptr;
    QTimer m_idleTimer;
    QTimer m_graceTimer;
    KeepAliveFilter m_keepAlives;
    int m_status = 0; ///< 0 until the response has been reported.
    int m_redirects = 0;
    size_t m_bytesReceived = 0;
    size_t m_bytesOfFrame = 0; ///< Received since the last read that ended one.
    Masker m_masker;
    bool m_isEventStream = false;
    bool m_isText = true;
    bool m_ignoresKeepAlives = false;
    bool m_lastHeardKeepAlive = false;
    bool m_isEndExpected = false;
    bool m_isAwaitingReply = false;
    bool m_isOpen = false;
    bool m_isBlocked = false;
};

} // namespace sightglass
