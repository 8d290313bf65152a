#include "core/tap/exchange_recorder.h"

#include "core/journal/clock.h"
#include "core/json/text.h"
#include "core/links/http_link.h"
#include "core/tap/tap.h"

#include <utility>

namespace sightglass {
namespace {

constexpr size_t maxHeldBytes = size_t{8} << 20;
constexpr size_t longestSubject = 200;

Entry::Request routeOf(const HttpRequest &request)
{
    return {request.method, request.url.toEncoded().toStdString()};
}

bool isEventStream(const Entry::Response &response)
{
    const std::string type = mediaTypeOf(headerValue(response.headers, "content-type"));
    return type == sseMediaType || type == protobufMediaType;
}

} // namespace

ExchangeRecorder::ExchangeRecorder(Tap &tap, const MessageHead &request)
    : m_tap(tap)
    , m_requestedAt(currentTime())
    , m_request{request.method, tap.upstream().urlOf(request), request.headers}
    , m_decoder(std::in_place, headerValue(request.headers, "content-encoding"), maxRequestMebibytes)
{
}

void ExchangeRecorder::addToRequest(std::string_view bytes)
{
    if (m_stage != Stage::ReadingRequest || !m_decoder)
        return;
    std::string &body = m_request.body ? *m_request.body : m_request.body.emplace();
    const Result<> decoded = m_decoder->feed(bytes, [&](std::string_view piece) { body += piece; });
    // An upload or a form is no run's input, and may be large or hold a password.
    const size_t first = body.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    const bool mayBeJson = first == std::string::npos || body[first] == '{';
    if (mayBeJson && !decoded)
        emit m_tap.troubled(QString::fromStdString(subject()
                                                   + ": its body is passed on but not recorded, because it "
                                                   + decoded.error().message + "."));
    if (!mayBeJson || !decoded) {
        m_request.body.reset();
        m_decoder.reset();
    }
}

void ExchangeRecorder::finishRequest()
{
    if (m_stage != Stage::ReadingRequest)
        return;
    if (m_request.body)
        m_body = Json::parseOrAbsent(*m_request.body);
    m_detector.weighRequest(routeOf(m_request), m_body);
    m_stage = Stage::Unclaimed;
    advance();
}

void ExchangeRecorder::beginResponse(const MessageHead &response)
{
    m_response = {response.status, response.headers};
    m_respondedAt = currentTime();
    advance();
}

void ExchangeRecorder::addToResponse(std::string_view bytes)
{
    if (m_responseBytes.size() > maxHeldBytes)
        m_stage = Stage::Over;
    if (m_stage == Stage::Over || bytes.empty())
        return;
    m_responseBytes += bytes;
    advance();
}

void ExchangeRecorder::end(Entry::End end)
{
    if (!m_end)
        m_end = std::move(end);
    advance();
}

std::string ExchangeRecorder::subject() const
{
    return m_request.method + ' '
         + abbreviated(m_request.url.path(QUrl::FullyEncoded).toStdString(), longestSubject);
}

void ExchangeRecorder::advance()
{
    if ((m_stage == Stage::Unclaimed || m_stage == Stage::Weighing)
        && (m_detector.lead() > 0 || weighResponse()))
        claim();
    if (m_stage == Stage::Claimed && m_response)
        reportResponse();
    if (m_stage == Stage::Responding)
        reportBody();
    if (m_end && (m_stage == Stage::Claimed || m_stage == Stage::Responding))
        reportEnd();
}

/// Whether there is no more to wait for.
bool ExchangeRecorder::weighResponse()
{
    constexpr size_t mostBytes = size_t{64} << 10;
    if (!m_response)
        return m_end.has_value();
    if (std::exchange(m_stage, Stage::Weighing) == Stage::Unclaimed) {
        m_detector.weighHeaders(m_response->headers);
        m_decoder.emplace(headerValue(m_response->headers, "content-encoding"), 1);
    }
    if (!isEventStream(*m_response))
        return true;
    const std::string_view fresh =
        std::string_view(m_responseBytes).substr(std::exchange(m_weighedBytes, m_responseBytes.size()));
    const Result<> decoded =
        fresh.empty() ? Result<>() : m_decoder->feed(fresh, [this](std::string_view piece) {
            m_framer->feed(piece, [this](const Frame &frame) { m_detector.weighFrame(frame); });
        });
    return m_detector.lead() > 0 || !decoded || m_end || m_weighedBytes > mostBytes;
}

void ExchangeRecorder::claim()
{
    const Protocol &protocol = m_detector.leader() ? *m_detector.leader() : fallbackProtocol();
    std::optional<ThreadMatch> match = protocol.matchThread(routeOf(m_request), m_body);
    // An app's own route may name the thread too, or wrap the input. What a page only
    // listens to is something else, such as hot reloading.
    if (!match && m_request.method == "POST" && m_response && isEventStream(*m_response))
        match = ThreadMatch{(m_body["body"].isObject() ? m_body["body"] : m_body)["threadId"].string()};
    // What follows an upgrade is no longer HTTP, and passes unseen.
    const bool isSocket = toLowerAscii(headerValue(m_request.headers, "upgrade")) == "websocket";
    const std::optional<ConversationName> name =
        match && !isSocket ? m_tap.conversationFor(protocol, *match) : std::nullopt;
    m_stage = name ? Stage::Claimed : Stage::Over;
    if (name) {
        m_conversation = *name;
        m_namingFramer = protocol.threadNamesIn ? makeTextFramer() : nullptr;
        m_link = m_tap.nextLink();
        reportRequest();
    }
    m_request.body.reset();
    m_body = {};
}

// Unlike our own requests, another program's may have credentials anywhere in their bodies.
void ExchangeRecorder::reportRequest()
{
    const std::shared_ptr<KnownSecrets> secrets = m_tap.secretsOf(m_conversation);
    bool hasCredentials = false;
    const Json body = replaceCredentials(m_body, [&](const Secret &secret) {
        secrets->add(secret);
        hasCredentials = true;
        return maskedValue;
    });
    if (hasCredentials)
        m_request.body = body.serialize();
    m_masker = Masker(secrets);
    report(entryOf(m_request), m_requestedAt);
}

void ExchangeRecorder::reportResponse()
{
    m_stage = Stage::Responding;
    m_decoder.emplace(headerValue(m_response->headers, "content-encoding"), m_request.maxResponseMebibytes);
    report(*m_response, m_respondedAt);
}

void ExchangeRecorder::reportBody()
{
    if (m_responseBytes.empty())
        return;
    const Result<> decoded =
        m_decoder->feed(std::exchange(m_responseBytes, {}), [this](std::string_view piece) {
            if (m_namingFramer && !m_isNamed)
                m_namingFramer->feed(piece, [this](const Frame &frame) { noteNames(frame); });
            report(Entry::Data{std::string(piece)}, currentTime());
        });
    if (decoded)
        return;
    m_end = {Entry::End::How::Lost, "The rest of the response is passed on but not recorded, because it "
                                        + decoded.error().message + "."};
    emit m_tap.troubled(QString::fromStdString(subject() + ": " + m_end->reason));
}

void ExchangeRecorder::reportEnd()
{
    m_stage = Stage::Over;
    report(*m_end, currentTime());
}

void ExchangeRecorder::noteNames(const Frame &frame)
{
    if (std::exchange(m_isNamed, true))
        return;
    const Protocol &protocol = *protocolNamed(m_conversation.protocol);
    for (const std::string &name : protocol.threadNamesIn(Json::parseOrAbsent(frame.data)))
        m_tap.addAlias(m_conversation, name);
}

void ExchangeRecorder::report(decltype(Entry::content) content, double at)
{
    for (const Entry &entry : m_masker.take({at, m_link, std::move(content)}))
        emit m_tap.entryMade(m_conversation, entry);
}

} // namespace sightglass
