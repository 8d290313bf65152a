#include "core/net/request_parser.h"

namespace sightglass {

using Stage = MessageParser::Stage;

RequestParser::RequestParser(size_t maxBodyBytes)
    : m_message(MessageParser::Kind::Request, [this](std::string_view piece) { addBody(piece); })
    , m_maxBodyBytes(maxBodyBytes)
{
}

RequestParser::Progress RequestParser::feed(std::string_view bytes)
{
    while (!bytes.empty() && progress() == Progress::Incomplete) {
        const bool wasInHead = m_message.stage() == Stage::Head;
        bytes.remove_prefix(m_message.feed(bytes));
        if (const MessageHead &head = m_message.head(); wasInHead && m_message.stage() != Stage::Head)
            m_request = {head.method, head.target, head.headers};
    }
    return progress();
}

RequestParser::Progress RequestParser::progress() const
{
    const Stage stage = m_message.stage();
    if (stage == Stage::HeadTooLarge || m_bodyBytes > m_maxBodyBytes
        || m_message.head().declaredLength > m_maxBodyBytes)
        return Progress::TooLarge;
    if (stage == Stage::Malformed)
        return Progress::Malformed;
    return stage == Stage::Complete ? Progress::Complete : Progress::Incomplete;
}

void RequestParser::addBody(std::string_view piece)
{
    m_bodyBytes += piece.size();
    if (m_bodyBytes <= m_maxBodyBytes)
        (m_request.body ? *m_request.body : m_request.body.emplace()) += piece;
}

} // namespace sightglass
