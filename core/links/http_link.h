#pragma once

#include "core/links/link.h"

class QNetworkAccessManager;
class QNetworkReply;

namespace sightglass {

/// One HTTP request and its response. An error status is a response like any other. While it is blocked it
/// soon reads nothing, which slows the server down.
class HttpLink : public Link
{
    Q_OBJECT

public:
    /// In the whole process. Each takes a thread and three file descriptors, and Qt aborts once none is left.
    static constexpr int maxOpen = 200;

    HttpLink(HttpRequest request, int64_t number, QObject *parent = nullptr);

private:
    void connectToPeer() override;
    void readOn() override;
    void hangUp() override;

    void readHead();
    void followRedirect(int status, const QUrl &location);
    void readBody();
    bool endsAFrame(const QByteArray &bytes) const;
    void reportFinish();

    HttpRequest m_request;
    /// A manager lets only six requests to a host run and silently queues the rest, so none is shared.
    QNetworkAccessManager *m_manager;
    QNetworkReply *m_reply = nullptr;
    int m_status = 0; ///< 0 until the response has been reported.
    int m_redirects = 0;
    size_t m_bytesOfFrame = 0; ///< Received since the last read that ended one.
    bool m_isEventStream = false;
    bool m_isText = true;
};

} // namespace sightglass
