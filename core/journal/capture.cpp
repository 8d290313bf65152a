#include "core/journal/capture.h"

#include "core/journal/framer.h"
#include "core/json/text.h"

#include <QStringDecoder>

#include <charconv>

namespace sightglass {
namespace {

constexpr int statusOk = 200;
constexpr std::string_view fence = "```";

std::string_view takeLine(std::string_view &text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trimmed(line);
}

/// Redirects and "100 Continue" each leave a head of their own; the last one counts.
Entry::Response takeResponseHead(std::string_view &bytes)
{
    Entry::Response response{statusOk};
    while (bytes.starts_with("HTTP/")) {
        response = {};
        const std::string_view statusLine = takeLine(bytes);
        const std::string_view status = statusLine.substr(statusLine.find(' ') + 1);
        std::from_chars(status.begin(), status.end(), response.status);
        for (std::string_view line = takeLine(bytes); !line.empty(); line = takeLine(bytes)) {
            const size_t colon = line.find(':');
            const std::string name = toLowerAscii(line.substr(0, colon));
            if (name != "set-cookie")
                response.headers.emplace_back(name, toValidUtf8(trimmed(line.substr(colon + 1))));
        }
    }
    return response;
}

bool looksLikeProtobuf(std::string_view bytes)
{
    // The first frame's length, which text never starts with, and then the tag of a nested message.
    constexpr unsigned lengthDelimited = 2;
    return bytes.size() > 4 && bytes[0] == '\0' && (bytes[1] || bytes[2] || bytes[3])
        && (static_cast<unsigned char>(bytes[4]) & 7U) == lengthDelimited;
}

std::string_view sniffMediaType(std::string_view bytes)
{
    if (looksLikeProtobuf(bytes))
        return protobufMediaType;
    const std::string_view text = trimmed(bytes);
    if (text.starts_with('{') || text.starts_with('['))
        return jsonLinesMediaType;
    const bool isSse = text.starts_with(':') || text.starts_with("data:") || text.starts_with("event:")
                    || text.find("\ndata:") != std::string_view::npos
                    || text.find("\rdata:") != std::string_view::npos;
    if (isSse)
        return sseMediaType;
    // A program may print a banner before its first message.
    return text.find("\n{\"jsonrpc\"") == std::string_view::npos ? std::string_view() : jsonLinesMediaType;
}

std::optional<QStringDecoder::Encoding> wideEncodingOf(std::string_view bytes)
{
    if (const auto marked = QStringDecoder::encodingForData(QByteArrayView(bytes)))
        return marked;
    // Every format that is text begins in ASCII, where each other byte of UTF-16 is zero.
    std::string pattern;
    for (const char byte : bytes.substr(0, 8))
        pattern += byte == '\0' ? '0' : 'x';
    if (pattern == "x0x0x0x0")
        return QStringDecoder::Utf16LE;
    return pattern == "0x0x0x0x" ? std::optional(QStringDecoder::Utf16BE) : std::nullopt;
}

Error whyUnreadable(std::string_view bytes)
{
    if (trimmed(bytes).empty())
        return {"it is empty"};
    if (trimmed(bytes).starts_with('<'))
        return {"it is a web page or XML, not an agent's event stream"};
    if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04"))
        return {"it is compressed; unpack it first"};
    return {"it is neither a Sightglass recording nor a capture (SSE, JSON Lines, a JSON array or protobuf)"};
}

} // namespace

std::string asUtf8(std::string bytes)
{
    constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
    if (bytes.starts_with(utf8Mark))
        return bytes.erase(0, utf8Mark.size());
    const std::optional<QStringDecoder::Encoding> encoding = wideEncodingOf(bytes);
    if (!encoding)
        return bytes;
    QStringDecoder decoder(*encoding);
    return QString(decoder(QByteArrayView(bytes.data(), std::ssize(bytes)))).toStdString();
}

std::string_view withoutWrapping(std::string_view text)
{
    bool isFenced = false;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        if (line.empty())
            continue;
        if (!line.starts_with(fence) && !line.starts_with('#') && !line.starts_with("//"))
            break;
        isFenced |= line.starts_with(fence);
        text = rest;
    }
    return isFenced && trimmed(text).ends_with(fence) ? text.substr(0, text.rfind(fence)) : text;
}

Result<std::vector<Entry>> entriesOfCapture(std::string_view bytes)
{
    Entry::Response response = takeResponseHead(bytes);
    if (response.status == statusOk && headerValue(response.headers, "content-type").empty()) {
        const std::string_view mediaType = sniffMediaType(bytes);
        if (mediaType.empty())
            return whyUnreadable(bytes);
        response.headers.emplace_back("content-type", mediaType);
    }

    std::vector<Entry> entries;
    const auto add = [&](auto content) { entries.push_back({.link = 1, .content = std::move(content)}); };
    add(Entry::Request{.method = "POST"});
    add(std::move(response));
    for (size_t offset = 0; offset < bytes.size(); offset += bytesPerEntry)
        add(Entry::Data{std::string(bytes.substr(offset, bytesPerEntry))});
    add(Entry::End{});
    return entries;
}

} // namespace sightglass
