#include "core/demo/demo_agent.h"

#include "core/demo/story.h"

#include <QTimer>

namespace sightglass {
namespace {

/// Plays a run into a response. As the exchange's child, it stops when the client hangs up.
class Performance : public QObject
{
public:
    Performance(std::vector<Beat> beats, DemoAgent::Pace pace, HttpExchange *exchange)
        : QObject(exchange)
        , m_exchange(exchange)
        , m_beats(std::move(beats))
        , m_pace(pace)
    {
    }

    void play()
    {
        do {
            m_exchange->write("data: " + m_beats[m_next++].event.serialize() + "\n\n");
        } while (m_next < m_beats.size() && isDue(m_beats[m_next]));

        if (m_next < m_beats.size())
            QTimer::singleShot(m_beats[m_next].delay, this, [this] { play(); });
        else
            m_exchange->end();
    }

private:
    bool isDue(const Beat &beat) const
    {
        return m_pace == DemoAgent::Pace::Instant || beat.delay.count() == 0;
    }

    HttpExchange *m_exchange;
    std::vector<Beat> m_beats;
    DemoAgent::Pace m_pace;
    size_t m_next = 0;
};

} // namespace

DemoAgent::DemoAgent(QObject *parent)
    : QObject(parent)
{
    connect(&m_server, &LoopbackServer::requestReceived, this, &DemoAgent::serve);
}

Result<QUrl> DemoAgent::listen()
{
    Result<QUrl> url = m_server.listen();
    if (url)
        url->setPath(QStringLiteral("/demo"));
    return url;
}

void DemoAgent::serve(HttpExchange *exchange) const
{
    const Entry::Request &request = exchange->request();
    if (request.method != "POST") {
        exchange->respond(405, "This is the scripted demo agent of Sightglass. POST an AG-UI RunAgentInput.");
        return;
    }
    const Json input = Json::parseOrAbsent(request.body.value_or(""));
    if (!input["threadId"].isString() || !input["runId"].isString() || !input["messages"].isArray()) {
        exchange->respond(422, "The body must be a JSON object with threadId, runId and messages.");
        return;
    }
    exchange->begin(200, {{"content-type", "text/event-stream"}, {"cache-control", "no-cache"}});
    (new Performance(demoRun(input), m_pace, exchange))->play();
}

} // namespace sightglass
