#include "core/demo/demo_agent.h"

#include "core/demo/asking.h"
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

DemoAgent::DemoAgent(Pace pace)
    : m_pace(pace)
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

void DemoAgent::serve(HttpExchange *exchange)
{
    const Entry::Request &request = exchange->request();
    if (request.method != "POST") {
        exchange->respond(405, "This is the scripted demo agent of Sightglass. POST an AG-UI RunAgentInput.");
        return;
    }
    const Json input = Json::parseOrAbsent(request.body.value_or(""));
    if (input["questionId"].isString()) {
        bool isTaken = false;
        emit replied(input, &isTaken);
        return isTaken ? exchange->respond(200, "Thank you.")
                       : exchange->respond(404, "No run waits for this answer.");
    }
    if (!input["threadId"].isString() || !input["runId"].isString() || !input["messages"].isArray()) {
        exchange->respond(422, "The body must be a JSON object with threadId, runId and messages.");
        return;
    }
    if (asksForQuestion(input))
        ask(exchange, input);
    else
        Playback::start(exchange, cuesOf(demoRun(input), m_pace));
}

void DemoAgent::ask(HttpExchange *exchange, const Json &input)
{
    AskingRun run(input);
    Playback *playback = Playback::start(exchange, cuesOf(run.opening(), m_pace), {}, Playback::Then::Wait);
    connect(this, &DemoAgent::replied, playback, [=, this](const Json &reply, bool *isTaken) mutable {
        if (!reply["questionId"].is(run.questionId()) || !playback->isWaiting())
            return;
        *isTaken = true;
        playback->finishWith(cuesOf(run.ending(reply["answer"]["id"].string()), m_pace));
    });
}

} // namespace sightglass
