#pragma once

#include "core/mock/caller.h"
#include "core/net/loopback_server.h"

#include <chrono>
#include <map>
#include <set>

namespace sightglass {

/// Events are numbered as RecordedEvent numbers them.
struct MockOptions {
    double speed = 1; ///< 0 waits for nothing but the delays.
    /// The connection breaks in place of this event, once for each thread; 0 is never.
    size_t cutAt = 0;
    std::set<size_t> delayAt;
    std::chrono::milliseconds delay{};
    std::vector<std::string> allowedOrigins; ///< As browsers write them, or "*".
};

/// An AG-UI endpoint, at any path, that answers each thread with recorded runs in their order.
class MockServer : public QObject
{
    Q_OBJECT

public:
    /// There must be a thread, and each must have a run.
    MockServer(std::vector<RecordedThread> threads, MockOptions options);

    /// See LoopbackListener::listen().
    Result<QUrl> listen(quint16 port) { return m_server.listen(port); }

signals:
    void refused(const QString &sentence);

private:
    void serve(HttpExchange *exchange);
    void play(HttpExchange *exchange, const Json &input, Headers headers);
    const RecordedThread &threadFor(const Json &input) const;
    void refuse(HttpExchange *exchange, int status, const std::string &reason, const Headers &headers = {});

    std::vector<RecordedThread> m_threads;
    MockOptions m_options;
    std::map<std::string, Caller> m_callers; ///< By their threadId.
    std::set<std::string> m_cutCallers;
    LoopbackServer m_server;
};

/// Reads an origin as people type it, and returns it as browsers send it.
Result<std::string> parseOrigin(const QString &text);

} // namespace sightglass
