#include "core/threads/protocol_guess.h"

#include "core/clients/server_discovery.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <utility>

namespace sightglass {

void ProtocolGuess::widen(HttpRequest &request)
{
    for (const Protocol &protocol : protocols()) {
        if (protocol.discovery && protocol.discovery->widenGuess)
            protocol.discovery->widenGuess(request);
    }
}

std::vector<Entry> ProtocolGuess::take(const Entry &entry)
{
    if (m_isOver)
        return {entry};
    std::vector<Entry> passed;
    if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
        m_requestBody = request->body.value_or("");
        passed.push_back(entry);
    } else if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        m_reply = {response->status, response->headers};
        if (m_reply.isOk())
            m_detector.weighHeaders(response->headers);
        passed.push_back(entry);
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        weighData(data->bytes);
        (m_reply.isOk() ? m_held : passed).push_back(entry);
    } else {
        const auto *end = std::get_if<Entry::End>(&entry.content);
        if (end && end->how == Entry::End::How::Complete && !m_reply.isOk())
            weighRefusal();
        m_isOver = true;
        m_held.push_back(entry);
    }

    m_found = m_found ? m_found : m_detector.leader();
    m_isOver |= m_found != nullptr;
    if (m_found && m_found != &fallbackProtocol()) {
        const double at = m_held.empty() ? entry.at : m_held.front().at;
        passed.push_back({at, entry.link, Entry::Handover{std::string(m_found->id)}});
    }
    if (m_isOver)
        std::ranges::move(std::exchange(m_held, {}), std::back_inserter(passed));
    return passed;
}

void ProtocolGuess::weighData(std::string_view bytes)
{
    m_reply.body += bytes.substr(0, longestRefusalBody - m_reply.body.size());
    if (!m_reply.isOk())
        return;
    m_isOver = m_reply.body.size() == longestRefusalBody;
    m_framer->feed(bytes, [this](const Frame &frame) {
        m_detector.weighFrame(frame);
        m_isOver = true;
    });
}

void ProtocolGuess::weighRefusal()
{
    const auto refuser = std::ranges::find_if(protocols(), [this](const Protocol &each) {
        return each.discovery && each.discovery->recogniseRefusal
            && each.discovery->recogniseRefusal(m_reply);
    });
    if (refuser == protocols().end())
        return;
    m_found = &*refuser;
    m_refusedInput = Json::parseOrAbsent(m_requestBody);
}

} // namespace sightglass
