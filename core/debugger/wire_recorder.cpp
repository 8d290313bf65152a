#include "core/debugger/wire_recorder.h"

#include "core/journal/framer.h"

#include <utility>

namespace sightglass {
namespace {

constexpr size_t longestResponseStart = 4 * 1024;
constexpr double oneMoment = 2; ///< Milliseconds within which two deltas have arrived together.
constexpr auto nowhere = std::string_view::npos;

/// Where the payload's last line ends, since server-sent events put a field name before each.
size_t endOfPayload(std::string_view bytes, std::string_view data)
{
    size_t end = 0;
    do {
        const std::string_view line = data.substr(0, data.find('\n'));
        data.remove_prefix(std::min(line.size() + 1, data.size()));
        end = bytes.find(line, end);
        if (end == nowhere)
            return nowhere;
        end += line.size();
    } while (!data.empty());
    return end;
}

size_t endOfFrame(std::string_view bytes, size_t payloadEnd)
{
    // Further fields may follow the data.
    size_t end = payloadEnd;
    for (;;) {
        const size_t next = std::min(bytes.find_first_not_of("\r\n", end), bytes.size());
        const std::string_view breaks = bytes.substr(end, next - end);
        const std::string_view rest = bytes.substr(next);
        if ((breaks != "\n" && breaks != "\r\n") || !(rest.starts_with("id:") || rest.starts_with("event:")))
            return next;
        end = std::min(bytes.find_first_of("\r\n", next), bytes.size());
    }
}

} // namespace

void WireRecorder::enterEntry(const Entry &entry, Position position)
{
    if (const auto ended = std::exchange(m_endedLink, {}))
        m_ended.push_back(std::move(m_links.extract(*ended).mapped().exchange));
    m_at = entry.at;
    m_entrySource.reset();
    m_entryBytes.clear();
    m_link = nullptr;
    if (std::holds_alternative<Entry::Intent>(entry.content)
        || std::holds_alternative<Entry::GaveUp>(entry.content)
        || std::holds_alternative<Entry::Edit>(entry.content)
        || std::holds_alternative<Entry::Handover>(entry.content)
        || std::holds_alternative<Entry::Other>(entry.content))
        return;

    const auto *request = std::get_if<Entry::Request>(&entry.content);
    const auto [found, isNew] = m_links.try_emplace(entry.link);
    m_link = &found->second;
    Exchange &exchange = m_link->exchange;
    if (request && !isNew)
        m_ended.push_back(std::exchange(*m_link, {}).exchange);
    if (request || isNew)
        exchange = {.index = m_count++, .position = position, .startedAt = entry.at, .lastHeardAt = entry.at};
    m_link->hasChanged = true;

    if (request) {
        exchange.request = withoutCredentials({request->method, request->url, request->headers});
        if (request->body) {
            m_entrySource = pack(m_entryBytes = *request->body);
            exchange.requestBody = m_entrySource->frame;
        }
    } else if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        exchange.response = withoutCredentials(*response);
        exchange.respondedAt = entry.at;
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        read(*m_link, entry, data->bytes);
    } else if (const auto *sent = std::get_if<Entry::Sent>(&entry.content)) {
        m_entryBytes = sent->text;
    } else {
        exchange.end = std::get<Entry::End>(entry.content);
        exchange.lastHeardAt = entry.at;
        m_endedLink = entry.link;
    }
}

void WireRecorder::read(Link &link, const Entry &entry, std::string_view bytes)
{
    Exchange &exchange = link.exchange;
    if (exchange.readCount++ == 0)
        exchange.firstByteAt = entry.at;
    const double silence = entry.at - std::exchange(exchange.lastHeardAt, entry.at);
    exchange.longestSilence = std::max(exchange.longestSilence, silence);
    exchange.gapCount += silence >= Exchange::shortestGap ? 1 : 0;
    exchange.bytes += bytes.size();
    exchange.responseStart += bytes.substr(0, longestResponseStart - exchange.responseStart.size());
    for (size_t start = 0; start < bytes.size();) {
        exchange.keepAliveCount += link.isAtLineStart && bytes[start] == ':' ? 1 : 0;
        const size_t lineEnd = bytes.find('\n', start);
        link.isAtLineStart = lineEnd != nowhere;
        start = link.isAtLineStart ? lineEnd + 1 : bytes.size();
    }

    link.pending.erase(0, std::exchange(link.claimed, 0));
    // No frame is this long, so these bytes will never be claimed.
    if (link.pending.size() > 2 * maxFrameBytes)
        link.pending.clear();
    link.pending += bytes;
}

WireRecorder::Source WireRecorder::takeFrame(std::string_view data)
{
    const std::string_view bytes = m_link ? std::string_view(m_link->pending).substr(m_link->claimed) : "";
    // Frames that are taken up only once their link has ended come in no order, and a search for each would
    // read the whole response again.
    const bool isInPlace = m_link && (!m_endedLink || bytes.size() <= 2 * data.size() + longestResponseStart);
    const size_t payloadEnd = isInPlace ? endOfPayload(bytes, data) : nowhere;
    if (payloadEnd == nowhere)
        return pack(data);
    const size_t end = endOfFrame(bytes, payloadEnd);
    m_link->claimed += end;
    m_link->exchange.isStream = true;
    return pack(bytes.substr(0, end));
}

WireRecorder::Source WireRecorder::takeEntry()
{
    if (!m_entrySource) {
        const std::string_view bytes =
            m_endedLink ? std::string_view(m_link->pending).substr(m_link->claimed) : m_entryBytes;
        m_entrySource = bytes.empty() ? Source() : pack(bytes);
    }
    return *m_entrySource;
}

void WireRecorder::count(Position number, const EventRecord &event)
{
    if (!m_link || event.type == EventType::RunRequested)
        return;
    Exchange &exchange = m_link->exchange;
    exchange.lastPosition = number;
    Exchange::Share &share = exchange.shares[event.typeName()];
    ++share.count;
    share.bytes += event.size;
    if (!event.isDelta() || event.isRebuilt || event.type == EventType::ToolCallArgs)
        return;
    if (exchange.deltaCount++ == 0)
        exchange.firstTextAt = m_at;
    else if (m_at - exchange.lastTextAt < oneMoment)
        ++exchange.bunchedDeltaCount;
    exchange.lastTextAt = m_at;
}

WireBatch WireRecorder::take()
{
    WireBatch batch{std::exchange(m_ended, {}), m_frames.take()};
    for (auto &[id, link] : m_links) {
        if (std::exchange(link.hasChanged, false))
            batch.exchanges.push_back(link.exchange);
    }
    return batch;
}

} // namespace sightglass
