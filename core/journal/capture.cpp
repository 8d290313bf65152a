#include "core/journal/capture.h"

#include "core/journal/framer.h"
#include "core/json/text.h"

#include <QStringDecoder>
#include <QStringEncoder>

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
        std::from_chars(status.data(), status.data() + status.size(), response.status);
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
        return marked == QStringDecoder::Utf8 ? std::nullopt : marked;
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

struct Capture : JournalSource {
    std::unique_ptr<EntryCursor> read() const override;

    std::shared_ptr<const InputFile> file;
    Entry::Response response;
    ByteRange body;
};

class CaptureCursor : public EntryCursor
{
public:
    explicit CaptureCursor(const Capture &capture)
        : m_capture(capture)
        , m_reader(*capture.file)
        , m_rest(capture.body)
    {
    }

    Result<const Entry *> next() override
    {
        if (holds<Entry::End>())
            return nullptr;
        if (holds<Entry::Other>()) {
            m_entry.content = Entry::Request{.method = "POST"};
        } else if (holds<Entry::Request>()) {
            m_entry.content = m_capture.response;
        } else if (m_rest.begin == m_rest.end) {
            m_entry.content = Entry::End{};
        } else {
            Result<std::string> bytes =
                m_reader.read({m_rest.begin, std::min<uint64_t>(m_rest.end, m_rest.begin + bytesPerEntry)});
            if (!bytes)
                return unreadable(m_capture.file->path(), bytes.error());
            m_rest.begin += bytes->size();
            m_entry.content = Entry::Data{std::move(*bytes)};
        }
        return &m_entry;
    }
    double readShare() const override { return double(m_rest.begin) / double(m_rest.end); }

private:
    template <typename Content>
    bool holds() const
    {
        return std::holds_alternative<Content>(m_entry.content);
    }

    const Capture &m_capture;
    FileReader m_reader;
    ByteRange m_rest;
    Entry m_entry{.link = 1, .content = Entry::Other{}}; ///< The last that was given.
};

std::unique_ptr<EntryCursor> Capture::read() const
{
    return std::make_unique<CaptureCursor>(*this);
}

} // namespace

std::string asUtf8(std::string_view bytes)
{
    const std::optional<QStringDecoder::Encoding> encoding = wideEncodingOf(bytes);
    if (!encoding)
        return std::string(withoutByteOrderMark(bytes));
    QStringDecoder decoder(*encoding);
    return QString(decoder(QByteArrayView(bytes))).toStdString();
}

Result<std::shared_ptr<InputFile>> asUtf8(std::shared_ptr<InputFile> file)
{
    FileReader reader(*file);
    const Result<std::string_view> bytes = reader.startOf({});
    const std::optional<QStringDecoder::Encoding> encoding = bytes ? wideEncodingOf(*bytes) : std::nullopt;
    if (!encoding)
        return file;
    QStringDecoder decoder(*encoding);
    QStringEncoder encoder(QStringEncoder::Utf8);
    Spool spool;
    const Result<> read = reader.forEachPart({}, [&](std::string_view part) {
        const QString text = decoder(QByteArrayView(part));
        spool.append(QByteArray(encoder(text)).toStdString());
    });
    return read ? spool.finish(file->path()) : read.error();
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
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

Result<SharedJournal> journalOfCapture(std::shared_ptr<const InputFile> file, ByteRange content)
{
    content.end = std::min(content.end, file->size());
    const Result<std::string> start =
        FileReader(*file).read({content.begin, std::min(content.end, content.begin + tellingBytes)});
    if (!start)
        return start.error();
    std::string_view bytes = *start;
    Entry::Response response = takeResponseHead(bytes);
    if (response.status == statusOk && headerValue(response.headers, "content-type").empty()) {
        const std::string_view mediaType = sniffMediaType(bytes);
        if (mediaType.empty())
            return whyUnreadable(bytes);
        response.headers.emplace_back("content-type", mediaType);
    }

    const auto capture = std::make_shared<Capture>();
    capture->file = std::move(file);
    capture->response = std::move(response);
    capture->body = {content.begin + start->size() - bytes.size(), content.end};
    return SharedJournal(capture);
}

} // namespace sightglass
