#include "core/mock/mock_server.h"

#include "core/journal/clock.h"
#include "core/json/text.h"
#include "core/net/playback.h"

#include <algorithm>
#include <cmath>

namespace sightglass {
namespace {

/// Also keeps a damaged time from overflowing a timer.
constexpr double longestWait = 24 * 60 * 60 * 1000;

Headers preflightHeaders(const Entry::Request &request, Headers headers)
{
    headers.emplace_back("access-control-allow-methods", "POST");
    if (const std::string_view asked = headerValue(request.headers, "access-control-request-headers");
        !asked.empty())
        headers.emplace_back("access-control-allow-headers", asked);
    if (!headerValue(request.headers, "access-control-request-private-network").empty())
        headers.emplace_back("access-control-allow-private-network", "true");
    return headers;
}

Result<Json> inputOf(const Entry::Request &request)
{
    Result<Json> input = Json::parse(request.body.value_or(""));
    if (!input)
        return Error{"The body is not valid JSON: " + input.error().message + "."};
    for (const char *name : {"threadId", "runId"}) {
        if (!(*input)[name].isString())
            return Error{"The body is not an AG-UI RunAgentInput: it has no string " + inQuotes(name) + "."};
    }
    if ((*input)["messages"].exists() && !(*input)["messages"].isArray())
        return Error{R"(The body is not an AG-UI RunAgentInput: its "messages" is not an array.)"};
    return input;
}

const Json &lastWordsIn(std::span<const Json> messages)
{
    static const Json none;
    return messages.empty() ? none : messages.back()["content"];
}

std::vector<Playback::Cue> cuesOf(const RecordedRun &run, const MockOptions &options)
{
    std::vector<Playback::Cue> cues;
    std::chrono::milliseconds delays{};
    for (const RecordedEvent &event : run.events) {
        if (options.delayAt.contains(event.number))
            delays += options.delay;
        const double offset = options.speed > 0 ? std::min(event.offset / options.speed, longestWait) : 0;
        cues.push_back({event.json, std::chrono::milliseconds(std::lround(offset)) + delays});
    }
    return cues;
}

} // namespace

MockServer::MockServer(std::vector<RecordedThread> threads, MockOptions options)
    : m_threads(std::move(threads))
    , m_options(std::move(options))
{
    connect(&m_server, &LoopbackServer::requestReceived, this, &MockServer::serve);
}

void MockServer::serve(HttpExchange *exchange)
{
    const Entry::Request &request = exchange->request();
    Headers headers = {{"vary", "origin"}};
    // A browser sends a simple request first and checks afterwards, so leaving out a header is not enough.
    if (const std::string origin(headerValue(request.headers, "origin")); !origin.empty()) {
        const auto isAllowed = [&](const std::string &each) { return each == origin || each == "*"; };
        if (std::ranges::none_of(m_options.allowedOrigins, isAllowed))
            return refuse(exchange, 403,
                          "The origin " + inQuotes(toValidUtf8(origin)) + " is not named by --allow-origin.");
        headers.emplace_back("access-control-allow-origin", origin);
        headers.emplace_back("access-control-allow-credentials", "true");
    }

    if (request.method == "OPTIONS")
        return exchange->respond(200, {}, preflightHeaders(request, headers));
    if (request.method != "POST") {
        headers.emplace_back("allow", "POST, OPTIONS");
        return exchange->respond(
            405, "This is a recording that Sightglass plays. POST an AG-UI RunAgentInput.", headers);
    }
    if (const Result<Json> input = inputOf(request))
        play(exchange, *input, headers);
    else
        refuse(exchange, 400, input.error().message, headers);
}

void MockServer::play(HttpExchange *exchange, const Json &input, Headers headers)
{
    const std::string &threadId = input["threadId"].string();
    Caller &caller = m_callers.try_emplace(threadId, threadFor(input)).first->second;
    const Result<RecordedRun> run = caller.respondTo(input, currentTime());
    if (!run)
        return refuse(exchange, 409, run.error().message, headers);

    std::vector<Playback::Cue> cues = cuesOf(*run, m_options);
    const auto cut = std::ranges::find(run->events, m_options.cutAt, &RecordedEvent::number);
    if (m_options.cutAt > 0 && cut != run->events.end() && m_cutCallers.insert(threadId).second) {
        cues.resize(cut - run->events.begin() + 1);
        cues.back().event = {};
        caller.takeBack();
    } else if (run->wasLost) {
        cues.push_back({{}, cues.back().due});
    }
    Playback::start(exchange, std::move(cues), std::move(headers));
}

const RecordedThread &MockServer::threadFor(const Json &input) const
{
    auto found = std::ranges::find(m_threads, input["threadId"].string(), &RecordedThread::id);
    if (found == m_threads.end()) {
        found = std::ranges::find_if(m_threads, [&](const RecordedThread &thread) {
            return lastWordsIn(thread.runs.front().newMessages) == lastWordsIn(input["messages"].items());
        });
    }
    return found == m_threads.end() ? m_threads.front() : *found;
}

void MockServer::refuse(HttpExchange *exchange, int status, const std::string &reason, const Headers &headers)
{
    emit refused(QString::fromStdString(reason));
    exchange->respond(status, reason, headers);
}

Result<std::string> parseOrigin(const QString &text)
{
    // A page that is opened from a file has the origin "null".
    if (text == u"*" || text == u"null")
        return text.toStdString();
    QUrl url(text.trimmed(), QUrl::StrictMode);
    if (url.host().isEmpty() || url.scheme().isEmpty() || url.path().size() > 1 || url.hasQuery())
        return Error{"An origin looks like http://localhost:5173, and " + inQuotes(text.toStdString())
                     + " does not."};
    if (url.port() == (url.scheme() == u"https" ? 443 : 80))
        url.setPort(-1);
    return url.toEncoded(QUrl::RemovePath | QUrl::RemoveUserInfo | QUrl::RemoveFragment).toStdString();
}

} // namespace sightglass
