#include "core/net/request_parser.h"

#include "core/json/text.h"

#include <http_parser.h>

#include <utility>

namespace sightglass {
namespace {

RequestParser &ownerOf(http_parser *parser)
{
    return *static_cast<RequestParser *>(parser->data);
}

template <int (RequestParser::*add)(std::string_view)>
int forwardPiece(http_parser *parser, const char *bytes, size_t size)
{
    return (ownerOf(parser).*add)({bytes, size});
}

} // namespace

RequestParser::RequestParser(size_t maxBodyBytes)
    : m_parser(std::make_unique<http_parser>())
    , m_maxBodyBytes(maxBodyBytes)
{
    http_parser_init(m_parser.get(), HTTP_REQUEST);
    m_parser->data = this;
}

RequestParser::~RequestParser() = default;

RequestParser::Progress RequestParser::feed(std::string_view bytes)
{
    static constexpr http_parser_settings settings = {
        .on_url = forwardPiece<&RequestParser::addUrl>,
        .on_header_field = forwardPiece<&RequestParser::addHeaderName>,
        .on_header_value = forwardPiece<&RequestParser::addHeaderValue>,
        .on_headers_complete = [](http_parser *parser) { return ownerOf(parser).finishHeaders(); },
        .on_body = forwardPiece<&RequestParser::addBody>,
        .on_message_complete =
            [](http_parser *parser) { return ownerOf(parser).stopWith(Progress::Complete); },
    };
    // To the library, no bytes mean the end of the input.
    if (m_progress != Progress::Incomplete || bytes.empty())
        return m_progress;
    http_parser_execute(m_parser.get(), &settings, bytes.data(), bytes.size());
    if (m_progress == Progress::Incomplete && m_parser->http_errno != HPE_OK)
        m_progress = m_parser->http_errno == HPE_HEADER_OVERFLOW ? Progress::TooLarge : Progress::Malformed;
    return m_progress;
}

int RequestParser::addUrl(std::string_view piece)
{
    m_request.url += piece;
    return 0;
}

int RequestParser::addHeaderName(std::string_view piece)
{
    if (!std::exchange(m_inHeaderName, true))
        m_request.headers.emplace_back();
    m_request.headers.back().first += toLowerAscii(piece);
    return 0;
}

int RequestParser::addHeaderValue(std::string_view piece)
{
    m_inHeaderName = false;
    m_request.headers.back().second += piece;
    return 0;
}

int RequestParser::addBody(std::string_view piece)
{
    std::string &body = m_request.body ? *m_request.body : m_request.body.emplace();
    if (body.size() + piece.size() > m_maxBodyBytes)
        return stopWith(Progress::TooLarge);
    body += piece;
    return 0;
}

int RequestParser::finishHeaders()
{
    m_request.method = http_method_str(static_cast<http_method>(m_parser->method));
    const bool declaresLength = (m_parser->flags & F_CONTENTLENGTH) != 0;
    return declaresLength && m_parser->content_length > m_maxBodyBytes ? stopWith(Progress::TooLarge) : 0;
}

// Returns what makes the library stop reading, from any callback.
int RequestParser::stopWith(Progress progress)
{
    m_progress = progress;
    return -1;
}

} // namespace sightglass
