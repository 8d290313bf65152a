#pragma once

#include "core/net/loopback_server.h"

namespace sightglass {

/// The scripted agent: a real AG-UI endpoint on loopback, with no model behind it.
class DemoAgent : public QObject
{
    Q_OBJECT

public:
    enum class Pace { Natural, Instant };

    explicit DemoAgent(QObject *parent = nullptr);

    void setPace(Pace pace) { m_pace = pace; }
    /// Starts serving, unless it already does, and returns the endpoint.
    Result<QUrl> listen();

private:
    void serve(HttpExchange *exchange) const;

    LoopbackServer m_server;
    Pace m_pace = Pace::Natural;
};

} // namespace sightglass
