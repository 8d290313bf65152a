#include "core/demo/demo_agent.h"

#include "core/demo/story.h"
#include "core/net/playback.h"

namespace sightglass {
namespace {

std::vector<Playback::Cue> cuesOf(const std::vector<Beat> &beats, DemoAgent::Pace pace)
{
    std::vector<Playback::Cue> cues;
    std::chrono::milliseconds due{};
    for (const Beat &beat : beats) {
        if (pace != DemoAgent::Pace::Instant)
            due += beat.delay;
        cues.push_back({beat.event, due});
    }
    return cues;
}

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
    Playback::start(exchange, cuesOf(demoRun(input), m_pace));
}

} // namespace sightglass
