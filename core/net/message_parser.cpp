#include "core/net/message_parser.h"

#include "core/json/text.h"

#include <http_parser.h>

#include <utility>

namespace sightglass {
namespace {

MessageParser &ownerOf(http_parser *parser)
{
    return *static_cast<MessageParser *>(parser->data);
}

template <void (MessageParser::*add)(std::string_view)>
int forwardPiece(http_parser *parser, const char *bytes, size_t size)
{
    (ownerOf(parser).*add)({bytes, size});
    return 0;
}

} // namespace

MessageParser::MessageParser(Kind kind, BodyHandler takeBody)
    : m_parser(std::make_unique<http_parser>())
    , m_kind(kind)
    , m_takeBody(std::move(takeBody))
{
    http_parser_init(m_parser.get(), kind == Kind::Request ? HTTP_REQUEST : HTTP_RESPONSE);
    m_parser->data = this;
}

MessageParser::~MessageParser() = default;

size_t MessageParser::feed(std::string_view bytes)
{
    // To the library, no bytes mean the end of the input.
    if (bytes.empty() || !wantsMore())
        return 0;
    if (m_stage == Stage::Body)
        return execute(bytes);

    size_t used = execute(bytes.substr(0, maxHeadBytes - m_head.text.size()));
    // The library pauses in front of the head's last line feed.
    if (m_stage == Stage::Body)
        used += execute(bytes.substr(used, 1));
    m_head.text += bytes.substr(0, used);
    if (m_stage == Stage::Head && m_head.text.size() == maxHeadBytes)
        m_stage = Stage::HeadTooLarge;
    return used;
}

void MessageParser::finish()
{
    if (m_stage == Stage::Body)
        execute({});
}

std::string MessageParser::fault() const
{
    return http_errno_description(HTTP_PARSER_ERRNO(m_parser.get()));
}

size_t MessageParser::execute(std::string_view bytes)
{
    static constexpr http_parser_settings settings = {
        .on_url = forwardPiece<&MessageParser::addTarget>,
        .on_header_field = forwardPiece<&MessageParser::addHeaderName>,
        .on_header_value = forwardPiece<&MessageParser::addHeaderValue>,
        .on_headers_complete = [](http_parser *parser) { return ownerOf(parser).finishHead(); },
        .on_body = forwardPiece<&MessageParser::addBody>,
        .on_message_complete = [](http_parser *parser) { return ownerOf(parser).finishMessage(); },
    };
    const size_t used = http_parser_execute(m_parser.get(), &settings, bytes.data(), bytes.size());
    if (m_parser->http_errno == HPE_PAUSED)
        http_parser_pause(m_parser.get(), 0);
    else if (m_parser->http_errno != HPE_OK)
        m_stage = Stage::Malformed;
    return used;
}

void MessageParser::addTarget(std::string_view piece)
{
    m_head.target += piece;
}

// The trailers of a chunked body come through these two as well.
void MessageParser::addHeaderName(std::string_view piece)
{
    if (m_stage != Stage::Head)
        return;
    if (!std::exchange(m_inHeaderName, true))
        m_head.headers.emplace_back();
    m_head.headers.back().first += toLowerAscii(piece);
}

void MessageParser::addHeaderValue(std::string_view piece)
{
    if (m_stage != Stage::Head)
        return;
    m_inHeaderName = false;
    m_head.headers.back().second += piece;
}

void MessageParser::addBody(std::string_view piece)
{
    m_takeBody(piece);
}

int MessageParser::finishHead()
{
    if (m_kind == Kind::Request)
        m_head.method = http_method_str(static_cast<http_method>(m_parser->method));
    else
        m_head.status = int(m_parser->status_code);
    if ((m_parser->flags & F_CONTENTLENGTH) != 0)
        m_head.declaredLength = m_parser->content_length;
    m_head.keepsAlive = http_should_keep_alive(m_parser.get()) != 0;
    m_stage = Stage::Body;
    http_parser_pause(m_parser.get(), 1);

    // These have no body, whatever length they declare. The library is told so by a 1.
    const int status = m_head.status;
    return m_kind == Kind::ResponseToHead || status / 100 == 1 || status == 204 || status == 304 ? 1 : 0;
}

int MessageParser::finishMessage()
{
    m_stage = Stage::Complete;
    http_parser_pause(m_parser.get(), 1);
    return 0;
}

} // namespace sightglass
