#include "core/debugger/message_recorder.h"

#include "core/json/text.h"
#include "core/protocols/protocol.h"

#include <utility>

namespace sightglass {
namespace {

WireMessage::Sender otherThan(WireMessage::Sender sender)
{
    return sender == WireMessage::Sender::Agent ? WireMessage::Sender::Client : WireMessage::Sender::Agent;
}

WireMessage::Kind kindOfMessage(const Json &json)
{
    using Kind = WireMessage::Kind;
    if (json["method"].isString())
        return json["id"].exists() ? Kind::Request : Kind::Notification;
    if (!json["id"].exists())
        return Kind::Text;
    return json["error"].hasValue() ? Kind::Error : json["result"].exists() ? Kind::Result : Kind::Text;
}

size_t hashOfLine(std::string_view line)
{
    return std::hash<std::string_view>()(trimmed(line));
}

} // namespace

MessageRecorder::MessageRecorder(const Protocol *protocol)
    : m_isAgentsMethod(protocol ? protocol->isAgentsMethod : nullptr)
{
}

void MessageRecorder::enterEntry(const Entry &entry)
{
    m_at = entry.at;
    if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
        if (request->method == spawnMethod || request->method == standardErrorMethod)
            m_links[entry.link] = {.isStandardError = request->method == standardErrorMethod};
        if (request->method != spawnMethod)
            return;
        Json start =
            Json::object({{"program", QByteArray::fromPercentEncoding(request->url.c_str()).toStdString()}});
        const Json body = Json::parseOrAbsent(request->body.value_or(""));
        for (const auto &[key, value] : body.members())
            start.set(key, value);
        return add({.sender = WireMessage::Sender::Client, .kind = WireMessage::Kind::Start},
                   start.serialize());
    }
    if (const auto *response = std::get_if<Entry::Response>(&entry.content); response && m_isAgentsMethod)
        m_links[entry.link] = {.isLog = true, .received = makeTextFramer()};
    const auto *data = std::get_if<Entry::Data>(&entry.content);
    const auto found = m_links.find(entry.link);
    if (found == m_links.end())
        return;
    Link &link = found->second;
    if (data) {
        link.received->feed(data->bytes, linesOf(link, WireMessage::Sender::Agent));
    } else if (const auto *sent = std::get_if<Entry::Sent>(&entry.content)) {
        link.sent->feed(sent->text, linesOf(link, WireMessage::Sender::Client));
    } else if (const auto *ending = std::get_if<Entry::End>(&entry.content)) {
        end(link, *ending);
        m_links.erase(found);
    }
}

// A capture is one entry however long, so only its frames tell where its messages lie among the events.
void MessageRecorder::leaveFrame(std::string_view data, Position position)
{
    constexpr size_t mostSkipped = 64;
    const size_t last = std::min(m_new.size(), m_placedCount + mostSkipped);
    const size_t hash = m_placedCount < last ? hashOfLine(data) : 0;
    for (size_t index = m_placedCount; index < last; ++index) {
        if (m_hashes[index] != hash)
            continue;
        while (m_placedCount <= index)
            m_new[m_placedCount++].position = position;
        return;
    }
}

void MessageRecorder::leaveEntry(Position position)
{
    while (m_placedCount < m_new.size())
        m_new[m_placedCount++].position = position;
}

MessageBatch MessageRecorder::take()
{
    MessageBatch batch{std::exchange(m_new, {}), m_texts.take()};
    // They have their positions by now.
    for (auto &[number, link] : m_links) {
        for (auto &[key, request] : link.open) {
            if (!batch.messages.empty() && request.index >= batch.messages.front().index)
                request = batch.messages[request.index - batch.messages.front().index];
        }
    }
    for (auto &[index, request] : std::exchange(m_answered, {}))
        batch.messages.push_back(std::move(request));
    m_hashes.clear();
    m_placedCount = 0;
    return batch;
}

Framer::Handler MessageRecorder::linesOf(Link &link, WireMessage::Sender sender)
{
    return [this, &link, sender](const Frame &frame) {
        addLine(link, sender,
                frame.state == Frame::State::TooLarge ? "(a line that is too long to show)" : frame.data);
    };
}

void MessageRecorder::end(Link &link, const Entry::End &end)
{
    link.sent->finish(linesOf(link, WireMessage::Sender::Client));
    link.received->finish(linesOf(link, WireMessage::Sender::Agent));
    const bool wasClosed = end.how == Entry::End::How::Closed;
    if (!link.isStandardError && !link.isLog)
        add({.sender = wasClosed ? WireMessage::Sender::Client : WireMessage::Sender::Agent,
             .kind = WireMessage::Kind::End},
            end.reason);
}

void MessageRecorder::addLine(Link &link, WireMessage::Sender sender, std::string_view line)
{
    using Kind = WireMessage::Kind;
    if (link.isStandardError)
        return add({.kind = Kind::StandardError}, line);
    const Json json = Json::parseOrAbsent(line);
    WireMessage message{.index = m_count, .sender = sender, .kind = kindOfMessage(json)};
    if (message.kind == Kind::Text)
        return add(std::move(message), line);
    message.method = json["method"].string();
    message.id = json["id"].exists() ? json["id"].serialize() : "";
    if (message.kind == Kind::Result || message.kind == Kind::Error)
        pairWithRequest(link, message);
    else if (link.isLog && !m_isAgentsMethod(message.method))
        message.sender = WireMessage::Sender::Client;
    if (message.kind == Kind::Request)
        link.open[{message.id, message.sender}] = message;
    add(std::move(message), line);
}

// Where both sides wait under one id, the later request was made within the earlier, and is answered first.
WireMessage::Sender MessageRecorder::answererIn(const Link &log, const std::string &id)
{
    const auto ofAgent = log.open.find({id, WireMessage::Sender::Agent});
    const auto ofClient = log.open.find({id, WireMessage::Sender::Client});
    const bool answersAgent = ofAgent != log.open.end()
                           && (ofClient == log.open.end() || ofClient->second.index < ofAgent->second.index);
    return answersAgent ? WireMessage::Sender::Client : WireMessage::Sender::Agent;
}

void MessageRecorder::pairWithRequest(Link &link, WireMessage &response)
{
    if (link.isLog)
        response.sender = answererIn(link, response.id);
    auto found = link.open.extract({response.id, otherThan(response.sender)});
    if (!found)
        return;
    const size_t index = found.mapped().index;
    const size_t firstNew = m_count - m_new.size();
    WireMessage &request = index >= firstNew ? m_new[index - firstNew] : m_answered[index] = found.mapped();
    request.partner = response.index;
    response.partner = index;
    response.method = request.method;
}

void MessageRecorder::add(WireMessage message, std::string_view text)
{
    message.index = m_count++;
    message.at = m_at;
    m_new.push_back(std::move(message));
    m_hashes.push_back(hashOfLine(text));
    m_texts.add(text);
}

} // namespace sightglass
