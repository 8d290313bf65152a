#include "core/debugger/journal_mask.h"

#include "core/debugger/content_mask.h"
#include "core/events/protobuf.h"
#include "core/json/text.h"
#include "core/overloaded.h"

#include <QByteArray>

#include <array>
#include <utility>

namespace sightglass {
namespace {

constexpr int statusSocket = 101;

/// Masks a journal entry by entry. A frame is written into the entry that completes it.
class JournalMask
{
public:
    explicit JournalMask(ContentMask &mask)
        : m_mask(mask)
    {
    }

    void push(Entry entry)
    {
        Link &link = m_links[entry.link];
        const Overloaded mask{
            [&](Entry::Request &request) { begin(link, request); },
            [&](Entry::Response &response) { respond(link, response); },
            [&](Entry::Data &data) { data.bytes = read(link, data.bytes); },
            [&](Entry::Sent &sent) {
                sent.text = link.isProgram ? readLines(link.sent, sent.text) : m_mask.document(sent.text);
            },
            [&](Entry::End &end) {
                flush(entry.link);
                end.reason = m_mask.name(end.reason);
            },
            [&](Entry::Reset &) { flush(entry.link); },
            [&](Entry::Intent &intent) { intent.input = m_mask.frame(intent.input); },
            [&](Entry::GaveUp &end) {
                end = {m_mask.name(end.reason), m_mask.name(end.code), m_mask.document(end.details),
                       end.byUser};
            },
            [&](Entry::Edit &edit) {
                const Json value = m_mask.frame(Json::object({{"value", edit.value}}))["value"];
                edit = {m_mask.name(edit.surfaceId), m_mask.name(edit.path), value, edit.run};
            },
            [](Entry::Handover &handover) {
                if (!protocolNamed(handover.protocol))
                    handover.protocol.clear();
            },
            [&](Entry::Other &other) { other.json = Json::object({{"at", entry.at}, {"link", entry.link}}); },
        };
        std::visit(mask, entry.content);
        if (std::holds_alternative<Entry::Data>(entry.content))
            link.lastData = m_entries.size();
        m_entries.push_back(std::move(entry));
    }

    std::vector<Entry> finish()
    {
        for (const auto &[id, link] : m_links)
            flush(id);
        return std::move(m_entries);
    }

private:
    struct Link {
        std::unique_ptr<Framer> framer; ///< Null for a body that is read as a whole.
        std::string body;
        std::string sent; ///< The start of a line for a program.
        std::optional<size_t> lastData;
        bool isFile = false; ///< One that is watched, and so read line by line.
        bool isProgram = false; ///< Read line by line too.
        bool isSocket = false;
        bool isProtobuf = false;
        bool isJsonLines = false;
        bool hasCarriageReturns = false;
    };

    void begin(Link &link, Entry::Request &request)
    {
        link = {.isFile = request.method == watchMethod,
                .isProgram = request.method == spawnMethod || request.method == standardErrorMethod};
        if (!link.isProgram)
            request.method = m_mask.name(request.method);
        request.url = maskUrl(request.url);
        maskHeaders(request.headers);
        if (request.body)
            request.body = m_mask.document(*request.body);
        if (request.parentRun)
            request.parentRun = m_mask.name(*request.parentRun);
    }

    /// Each part by itself, since an id in an address must read as it does in a frame.
    std::string maskUrl(std::string_view url)
    {
        std::string masked;
        if (const size_t scheme = url.find("://"); scheme != std::string_view::npos) {
            masked = "http://masked.invalid";
            url.remove_prefix(std::min(url.find_first_of("/?", scheme + 3), url.size()));
        }
        while (!url.empty()) {
            const std::string_view part = url.substr(0, url.find_first_of("/?&="));
            const QByteArray plain = QByteArray::fromPercentEncoding(QByteArrayView(part).toByteArray());
            const std::string name = m_mask.name(plain.toStdString());
            masked += std::cmp_equal(plain.size(), part.size())
                        ? name
                        : QByteArray::fromStdString(name).toPercentEncoding().toStdString();
            masked += url.substr(part.size(), 1);
            url.remove_prefix(std::min(part.size() + 1, url.size()));
        }
        return masked;
    }

    void maskHeaders(Headers &headers)
    {
        for (auto &[name, value] : headers) {
            value = m_mask.header(name, value);
            name = m_mask.name(name);
        }
    }

    void respond(Link &link, Entry::Response &response)
    {
        const std::string mediaType = mediaTypeOf(headerValue(response.headers, "content-type"));
        link.isSocket = response.status == statusSocket;
        link.isProtobuf = mediaType == protobufMediaType;
        link.isJsonLines = mediaType == jsonLinesMediaType;
        const bool isStream = link.isProtobuf || link.isJsonLines || mediaType == sseMediaType;
        if (isStream && response.status / 100 == 2)
            link.framer = link.isProtobuf ? makeLengthPrefixFramer() : makeFramerFor(mediaType);
        maskHeaders(response.headers);
        for (auto &[name, value] : response.headers) {
            if (name == "content-type" && link.framer)
                value = sseMediaType;
        }
    }

    std::string read(Link &link, std::string_view bytes)
    {
        if (link.isSocket)
            return m_mask.document(bytes);
        if (link.isFile || link.isProgram)
            return readLines(link.body, bytes);
        const auto opensWith = [&](std::string_view start) { return trimmed(bytes).starts_with(start); };
        if (!link.framer && link.body.empty()
            && std::ranges::any_of(std::array{"data:", "event:", "id:", ":"}, opensWith))
            link.framer = makeTextFramer();
        link.hasCarriageReturns |= !link.isProtobuf && !link.isJsonLines && bytes.find('\r') != bytes.npos;
        std::string masked;
        if (link.framer)
            link.framer->feed(bytes, [&](const Frame &frame) { masked += maskFrame(link, frame); });
        else
            link.body += bytes;
        return link.framer && masked.empty() && bytes.starts_with(':') ? ":\n\n" : masked;
    }

    /// `start` is that of a line which is not whole yet.
    std::string readLines(std::string &start, std::string_view bytes)
    {
        std::string masked;
        for (size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
            masked += m_mask.document(std::exchange(start, {}).append(bytes.substr(0, end))) + '\n';
            bytes.remove_prefix(end + 1);
        }
        start += bytes;
        return masked;
    }

    /// A body that is no one document may be one to a line.
    std::string readRest(Link &link)
    {
        const std::string lines = readLines(link.body, std::exchange(link.body, {}));
        return lines + m_mask.document(link.body);
    }

    void flush(int64_t id)
    {
        Link &link = m_links[id];
        if (link.lastData) {
            std::string &bytes = std::get<Entry::Data>(m_entries[*link.lastData].content).bytes;
            if (link.framer)
                link.framer->finish([&](const Frame &frame) { bytes += maskFrame(link, frame); });
            else if (link.isFile || Json::parse(link.body))
                bytes += m_mask.document(link.body);
            else if (!link.isSocket)
                bytes += readRest(link);
        }
        link = {.isFile = link.isFile};
    }

    std::string maskData(const Link &link, const Frame &frame)
    {
        if (const Result<Json> decoded = link.isProtobuf ? decodeProtobufEvent(frame.data) : Error())
            return m_mask.frame(*decoded).serialize();
        // Four bytes of protobuf can claim any size, but a text that was too large has really come.
        if (frame.state == Frame::State::TooLarge && !link.isProtobuf)
            return std::string(maxFrameBytes + 1, 'x');
        return m_mask.document(frame.data, frame.name);
    }

    std::string maskFrame(const Link &link, const Frame &frame)
    {
        const std::string data = maskData(link, frame);
        const std::string lineEnd = link.hasCarriageReturns ? "\r\n" : "\n";
        std::string text;
        if (!frame.name.empty())
            text.append("event: ").append(m_mask.name(frame.name)).append(lineEnd);
        if (!frame.id.empty())
            text.append("id: ").append(m_mask.name(frame.id)).append(lineEnd);
        text += "data: ";
        text += QByteArray::fromStdString(data).replace('\n', lineEnd + "data: ").toStdString();
        return frame.state == Frame::State::Unfinished ? text : text + lineEnd + lineEnd;
    }

    ContentMask &m_mask;
    std::map<int64_t, Link> m_links;
    std::vector<Entry> m_entries;
};

} // namespace

std::vector<Entry> maskedJournal(const Protocol &protocol, const std::vector<Entry> &journal)
{
    const Protocol *spoken = &protocol;
    for (const Entry &entry : journal) {
        if (const Protocol *successor = protocolTakingOver(entry))
            spoken = successor;
    }
    ContentMask mask(spoken->vocabulary);
    const auto readThrough = [&] {
        JournalMask pass(mask);
        for (const Entry &entry : journal)
            pass.push(entry);
        return pass.finish();
    };
    readThrough();
    mask.beginMasking();
    return readThrough();
}

} // namespace sightglass
