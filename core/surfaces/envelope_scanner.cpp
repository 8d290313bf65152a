#include "core/surfaces/envelope_scanner.h"

#include "core/surfaces/envelope.h"

#include <utility>

namespace sightglass::a2ui {

void EnvelopeScanner::scan(std::string_view text)
{
    for (; m_position < text.size() && !m_isBroken; ++m_position) {
        if (!m_isInString) {
            readOutsideString(text);
        } else if (!std::exchange(m_isEscaped, false)) {
            m_isEscaped = text[m_position] == '\\';
            m_isInString = text[m_position] != '"';
            m_stringEnd = m_position;
        }
    }
}

void EnvelopeScanner::readOutsideString(std::string_view text)
{
    const char letter = text[m_position];
    if (letter == '"') {
        m_isInString = true;
        m_stringStart = m_position + 1;
    } else if (letter == '{' || letter == '[') {
        m_open.push_back({m_position, letter == '{' ? '}' : ']'});
        m_isBroken = std::ssize(m_open) > Json::maxDepth;
    } else if (letter == '}' || letter == ']') {
        close(text);
    } else if (letter == ':' && !m_open.empty()) {
        constexpr size_t longestKeyOfInterest = 32;
        m_open.back().key =
            text.substr(m_stringStart, std::min(m_stringEnd - m_stringStart, longestKeyOfInterest));
        if (!m_envelope && isOperationKey(m_open.back().key))
            m_envelope = m_open.size() - 1;
    }
}

void EnvelopeScanner::close(std::string_view text)
{
    m_isBroken = m_open.empty() || m_open.back().closer != text[m_position];
    if (m_isBroken)
        return;
    const size_t start = m_open.back().start;
    m_open.pop_back();
    if (m_envelope == m_open.size()) {
        Json envelope = Json::parseOrAbsent(text.substr(start, m_position + 1 - start));
        m_isBroken = !envelope.exists();
        if (envelope.exists())
            m_found.push_back(std::move(envelope));
        m_envelope.reset();
        m_opening = {};
    } else if (m_envelope && m_open.size() == *m_envelope + 3
               && m_open[*m_envelope + 1].key == "components") {
        previewComponent(text, start);
    }
}

void EnvelopeScanner::previewComponent(std::string_view text, size_t start)
{
    const Container &envelope = m_open[*m_envelope];
    if (!m_opening.exists()) {
        const std::string_view opening = text.substr(envelope.start, m_open.back().start - envelope.start);
        m_opening = Json::parseOrAbsent(std::string(opening) + "[]}}");
    }
    const Json component = Json::parseOrAbsent(text.substr(start, m_position + 1 - start));
    m_isBroken = !m_opening.exists() || !component.exists();
    const Json &surfaceId = m_opening[envelope.key]["surfaceId"];
    if (m_isBroken || !surfaceId.exists())
        return;
    const Json body = Json::object({{"surfaceId", surfaceId}, {"components", Json::array({component})}});
    m_found.push_back(Json::object({{"version", m_opening["version"]}, {envelope.key, body}}));
}

} // namespace sightglass::a2ui
