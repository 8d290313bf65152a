#include "core/net/message_parser.h"

#include "core/json/text.h"

// Boost 1.74 does not see that libc++ has this, and asks for what C++20 has removed.
#define BOOST_ASIO_HAS_STD_INVOKE_RESULT 1
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/http/parser.hpp>

#include <limits>
#include <variant>

namespace sightglass {
namespace {

namespace http = boost::beast::http;
using boost::beast::error_code;

// NOLINTBEGIN(readability-identifier-naming): the names are Beast's.
/// A body that is handed on, and not kept.
struct PassedBody {
    using value_type = MessageParser::BodyHandler;

    class reader
    {
    public:
        reader(auto &, value_type &take)
            : m_take(take)
        {
        }
        void init(const boost::optional<uint64_t> &, error_code &) {}
        void finish(error_code &) {}
        size_t put(const auto &buffers, error_code &)
        {
            for (const auto buffer : boost::beast::buffers_range_ref(buffers))
                m_take({static_cast<const char *>(buffer.data()), buffer.size()});
            return boost::asio::buffer_size(buffers);
        }

    private:
        value_type &m_take;
    };
};
// NOLINTEND(readability-identifier-naming)

std::string_view throughLineFeed(std::string_view bytes)
{
    const size_t end = bytes.find('\n');
    return end == std::string_view::npos ? bytes : bytes.substr(0, end + 1);
}

} // namespace

struct MessageParser::Beast {
    std::variant<http::request_parser<PassedBody>, http::response_parser<PassedBody>> parser;
    error_code error;
};

MessageParser::MessageParser(Kind kind, BodyHandler takeBody)
    : m_beast(std::make_unique<Beast>())
{
    if (kind != Kind::Request)
        m_beast->parser.emplace<1>().skip(kind == Kind::ResponseToHead);
    std::visit(
        [&](auto &parser) {
            parser.get().body() = std::move(takeBody);
            parser.header_limit(std::numeric_limits<uint32_t>::max());
            parser.body_limit(std::numeric_limits<uint64_t>::max());
        },
        m_beast->parser);
}

MessageParser::~MessageParser() = default;

size_t MessageParser::feed(std::string_view bytes)
{
    const Stage stage = m_stage;
    size_t used = 0;
    while (used < bytes.size() && wantsMore() && m_stage == stage)
        used += stage == Stage::Head ? feedHead(bytes.substr(used)) : feedBody(bytes.substr(used));
    return used;
}

void MessageParser::finish()
{
    if (m_stage != Stage::Body)
        return;
    std::visit([this](auto &parser) { parser.put_eof(m_beast->error); }, m_beast->parser);
    m_stage = m_beast->error ? Stage::Malformed : Stage::Complete;
}

std::string MessageParser::fault() const
{
    return m_beast->error.message();
}

// A line at a time, to allow what clients and servers commonly do and Beast does not: blank lines in front,
// a line feed alone, and a status with nothing after it.
size_t MessageParser::feedHead(std::string_view bytes)
{
    const std::string_view piece = throughLineFeed(bytes.substr(0, maxHeadBytes - m_head.text.size()));
    m_head.text += piece;
    m_hasBegun = m_hasBegun || piece.find_first_not_of("\r\n") != std::string_view::npos;
    if (m_hasBegun) {
        const bool endsLine = piece.ends_with('\n');
        m_unparsed += piece.substr(0, piece.size() - (endsLine ? 1 : 0));
        if (endsLine) {
            if (m_unparsed.ends_with('\r'))
                m_unparsed.pop_back();
            const bool isBareStatus = m_unparsed.starts_with("HTTP/")
                                   && m_unparsed.size() == std::string_view("HTTP/1.1 200").size();
            m_unparsed += isBareStatus ? " \r\n" : "\r\n";
        }
        // The line may be about to end, and be mended above.
        if (!m_unparsed.ends_with('\r'))
            m_unparsed.erase(0, parse(m_unparsed));
    }
    if (m_stage == Stage::Head && m_head.text.size() == maxHeadBytes)
        m_stage = Stage::HeadTooLarge;
    return piece.size();
}

// Beast leaves the framing of a chunk with its caller until it is whole, whereas the tap passes every byte
// at once. Framing ends with a line, so nothing of the next message is taken for it.
size_t MessageParser::feedBody(std::string_view bytes)
{
    if (m_unparsed.empty()) {
        if (const size_t used = parse(bytes); used > 0 || m_stage != Stage::Body)
            return used;
    }
    // Beast remembers how far it has looked, so what it has just left must come back whole.
    const bool wasSeen = m_unparsed.empty();
    const std::string_view piece = wasSeen ? bytes : throughLineFeed(bytes);
    m_unparsed += piece;
    if (!wasSeen && piece.ends_with('\n'))
        m_unparsed.erase(0, parse(m_unparsed));
    if (m_stage == Stage::Body && m_unparsed.size() > maxHeadBytes) {
        m_beast->error = http::error::bad_chunk;
        m_stage = Stage::Malformed;
    }
    return piece.size();
}

size_t MessageParser::parse(std::string_view bytes)
{
    error_code &error = m_beast->error;
    const auto parseWith = [&](auto &parser) {
        const size_t used = parser.put(boost::asio::const_buffer(bytes.data(), bytes.size()), error);
        if (error == http::error::need_more)
            error = {};
        if (!error && m_stage == Stage::Head && parser.is_header_done())
            takeHead(parser);
        if (error)
            m_stage = Stage::Malformed;
        else if (parser.is_header_done())
            m_stage = parser.is_done() ? Stage::Complete : Stage::Body;
        return used;
    };
    return std::visit(parseWith, m_beast->parser);
}

template <typename Parser>
void MessageParser::takeHead(const Parser &parser)
{
    const auto &message = parser.get();
    if constexpr (Parser::is_request::value) {
        m_head.method = std::string(message.method_string());
        m_head.target = std::string(message.target());
        // Nothing would say where its body ends.
        if (message.count(http::field::transfer_encoding) > 0 && !parser.chunked())
            m_beast->error = http::error::bad_transfer_encoding;
    } else {
        m_head.status = int(message.result_int());
    }
    for (const auto &field : message)
        m_head.headers.emplace_back(toLowerAscii(std::string(field.name_string())),
                                    std::string(field.value()));
    if (const auto length = parser.content_length())
        m_head.declaredLength = *length;
    m_head.keepsAlive = parser.keep_alive();
}

std::string statusLineOf(int status)
{
    return "HTTP/1.1 " + std::to_string(status) + ' '
         + std::string(http::obsolete_reason(http::int_to_status(unsigned(status)))) + "\r\n";
}

} // namespace sightglass
