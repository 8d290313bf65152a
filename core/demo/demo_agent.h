#pragma once

#include "core/net/loopback_server.h"

namespace sightglass {

/// The scripted agent: a real AG-UI endpoint on loopback, with no model behind it.
class DemoAgent : public QObject
{
    Q_OBJECT

public:
    enum class Pace { Natural, Instant };

    explicit DemoAgent(Pace pace = Pace::Natural);

    /// Starts serving, unless it already does, and returns the endpoint.
    Result<QUrl> listen();

signals:
    /// `isTaken` is set by the run that waits for it.
    void replied(const sightglass::Json &reply, bool *isTaken);

private:
    void serve(HttpExchange *exchange);
    void ask(HttpExchange *exchange, const Json &input);

    LoopbackServer m_server;
    Pace m_pace;
};

} // namespace sightglass
