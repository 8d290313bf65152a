#pragma once

#include "core/net/loopback_server.h"

#include <QPointer>

#include <deque>

namespace sightglass::test {

struct Reply {
    enum class Then {
        End,
        Hold, ///< Keeps the response open; see ScriptedServer::held().
        HangUp, ///< Closes the connection in the middle of the body.
    };

    /// `$THREAD` and `$RUN` stand for the ids in the request.
    std::string body;
    Then then = Then::End;
    int status = 200; ///< 0 sends no response at all.
    Headers headers = {{"content-type", "text/event-stream"}};
};

/// Frames each JSON text as a server-sent event.
std::string sse(const std::vector<std::string> &events);
/// A run that has started and streamed `text`, and is still open.
Reply unfinishedRun(const std::string &text, Reply::Then then);
/// A whole run around `events`. `outcome` is JSON text, or empty for none.
Reply runOf(std::vector<std::string> events, const std::string &outcome = {});
/// A whole run that says `text`.
Reply runSaying(const std::string &text);
/// A whole run that pauses with an approval for each id.
Reply runAsking(const std::vector<std::string> &interruptIds);
/// The same reply with its body compressed.
Reply deflated(Reply reply);
Reply refusal(int status, const std::string &body, const std::string &contentType = "application/json");

/// A loopback server that gives its replies in order, one to a request, and status 500 after them.
class ScriptedServer
{
public:
    explicit ScriptedServer(std::deque<Reply> replies = {});

    void add(Reply reply) { m_replies.push_back(std::move(reply)); }
    /// Otherwise the requests that detect a protocol get a 404, and are not listed among requests().
    void scriptDetection() { m_scriptsDetection = true; }
    QUrl url(const QString &path = QStringLiteral("/agent")) const;
    const std::vector<Entry::Request> &requests() const { return m_requests; }
    /// The body of a request, as JSON; absent if that request has not come.
    Json input(size_t index) const;
    /// The last response that was held open; null once its connection has closed.
    HttpExchange *held() const { return m_held; }

    /// The address of a server that has just been shut down.
    static QUrl closedUrl() { return ScriptedServer().url(); }

private:
    void answer(HttpExchange &exchange);

    std::deque<Reply> m_replies;
    std::vector<Entry::Request> m_requests;
    QPointer<HttpExchange> m_held;
    bool m_scriptsDetection = false;
    QUrl m_origin;
    LoopbackServer m_server;
};

} // namespace sightglass::test
