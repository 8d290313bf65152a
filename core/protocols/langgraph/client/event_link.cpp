#include "core/protocols/langgraph/client/event_link.h"

#include "core/links/http_link.h"
#include "core/protocols/langgraph/wire.h"
#include "core/transformers/refusal.h"

#include <charconv>

namespace sightglass::langgraph {

bool EventLink::isOpen() const
{
    return m_stream && m_stream->isOpen();
}

void EventLink::close()
{
    if (isOpen())
        m_stream->close();
}

void EventLink::open(HttpRequest request)
{
    close();
    m_reply = {};
    m_framer.reset();
    m_stream = m_server.open(std::move(request));
    connect(m_stream, &HttpLink::entryMade, this, &EventLink::take);
}

void EventLink::take(const Entry &entry)
{
    if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        m_reply = {response->status, response->headers};
        if (m_reply.isOk() && mediaTypeOf(headerValue(m_reply.headers, "content-type")) == sseMediaType) {
            m_framer = makeSseFramer();
            emit opened();
        }
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        if (const std::shared_ptr<Framer> framer = m_framer)
            framer->feed(data->bytes, [this](const Frame &frame) {
                emit heard();
                takeFrame(frame);
            });
        else
            m_reply.body += data->bytes.substr(0, longestRefusalBody - m_reply.body.size());
    } else if (const auto *end = std::get_if<Entry::End>(&entry.content);
               end && end->how != Entry::End::How::Closed) {
        if (end->how == Entry::End::How::Lost)
            m_reply.loss = end->reason;
        if (m_framer)
            emit lost(!m_reply.loss);
        else
            emit refused(Reply(m_reply));
    }
}

void Subscription::reopen()
{
    const Json channels = Json::array(
        {"values", "updates", "messages", "tools", "lifecycle", "input", "checkpoints", "tasks", "custom"});
    open(server().request(
        {"stream", "events"},
        Json::object({{"channels", channels}, {"since", m_lastSeq > 0 ? Json(m_lastSeq) : Json()}})));
}

void Subscription::rewindTo(int64_t seq)
{
    m_lastSeq = seq;
    m_lastEndingSeq = 0;
    reopen();
}

std::optional<int64_t> Subscription::openingOf(const std::string &runId) const
{
    const int64_t *seq = lookUp(m_openings, runId);
    return seq ? std::optional(*seq) : std::nullopt;
}

bool Subscription::hasSeenEnd(const std::string &runId, std::optional<int64_t> openingSeq) const
{
    if (!openingSeq)
        openingSeq = openingOf(runId);
    return m_endedRuns.contains(runId) || (openingSeq && m_lastEndingSeq > *openingSeq);
}

void Subscription::takeFrame(const Frame &frame)
{
    // Most frames are large, and their `id` is all that is needed of them.
    int64_t seq = 0;
    const char *stop = std::from_chars(frame.id.data(), frame.id.data() + frame.id.size(), seq).ptr;
    const bool isNumbered = !frame.id.empty() && stop == std::to_address(frame.id.end());
    const bool mayBeLifecycle = frame.name.empty() || frame.name == "lifecycle";
    const Json event = mayBeLifecycle || !isNumbered ? Json::parseOrAbsent(frame.data) : Json();
    m_lastSeq = event["seq"].toInteger().value_or(isNumbered ? seq : m_lastSeq);

    const std::string &state = runStateIn(event);
    const std::string runId = runNamedIn(event);
    const bool isNew = runId.empty() || m_openings.try_emplace(runId, m_lastSeq).second;
    if (state == "running" && isNew) {
        emit runOpened(runId, m_lastSeq);
    } else if (state == "completed" || state == "interrupted" || state == "failed") {
        if (runId.empty())
            m_lastEndingSeq = m_lastSeq;
        else
            m_endedRuns.insert(runId);
        emit endingSeen();
    }
}

void RunStream::start(const Json &body)
{
    m_runId.clear();
    m_lastEventId = "-1";
    open(server().request({"runs", "stream"}, body));
}

void RunStream::reopen()
{
    HttpRequest request = server().request({"runs", runId(), "stream"});
    request.headers.emplace_back("last-event-id", m_lastEventId);
    open(std::move(request));
}

std::string RunStream::runId()
{
    const std::string_view location = headerValue(responseHeaders(), "content-location");
    if (m_runId.empty())
        m_runId = location.substr(location.rfind('/') + 1);
    return m_runId;
}

void RunStream::takeFrame(const Frame &frame)
{
    if (!frame.id.empty())
        m_lastEventId = frame.id;
    if (frame.name == "metadata" && runId().empty())
        m_runId = Json::parseOrAbsent(frame.data)["run_id"].string();
    else if (frame.name == "end" || frame.name == "error")
        emit ended();
}

} // namespace sightglass::langgraph
