#include "core/debugger/sharing.h"

#include "core/debugger/content_mask.h"
#include "core/debugger/exchange.h"
#include "core/events/protobuf.h"
#include "core/json/text.h"
#include "core/overloaded.h"
#include "core/replay/replay.h"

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
            [&](Entry::Request &request) {
                link = {.isFile = request.method == "WATCH"};
                if (request.body)
                    request.body = m_mask.maskDocument(*request.body);
            },
            [&](Entry::Response &response) { respond(link, response); },
            [&](Entry::Data &data) { data.bytes = read(link, data.bytes); },
            [&](Entry::Sent &sent) { sent.text = m_mask.maskDocument(sent.text); },
            [&](Entry::End &) { flush(entry.link); },
            [&](Entry::Reset &) { flush(entry.link); },
            [&](Entry::Intent &intent) { intent.input = m_mask.mask(intent.input); },
            [&](Entry::GaveUp &end) {
                end = {maskedText(end.reason), end.code, maskedText(end.details), end.byUser};
            },
            [&](Entry::Edit &edit) { edit.value = m_mask.mask(edit.value); },
            [&](Entry::Other &other) { other.json = m_mask.mask(other.json); },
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
        std::optional<size_t> lastData;
        bool isFile = false; ///< One that is watched, and so read line by line.
        bool isSocket = false;
        bool isProtobuf = false;
        bool hasCarriageReturns = false;
    };

    static void respond(Link &link, Entry::Response &response)
    {
        const std::string mediaType = mediaTypeOf(headerValue(response.headers, "content-type"));
        link.isSocket = response.status == statusSocket;
        link.isProtobuf = mediaType == protobufMediaType;
        const bool isStream = link.isProtobuf || mediaType == sseMediaType || mediaType == jsonLinesMediaType;
        if (isStream && response.status / 100 == 2)
            link.framer = link.isProtobuf ? makeLengthPrefixFramer() : makeTextFramer();
        for (auto &[name, value] : response.headers) {
            if (name == "content-type" && link.framer)
                value = sseMediaType;
        }
    }

    std::string read(Link &link, std::string_view bytes)
    {
        if (link.isSocket)
            return m_mask.maskDocument(bytes);
        if (link.isFile)
            return readLines(link, bytes);
        const auto opensWith = [&](std::string_view start) { return trimmed(bytes).starts_with(start); };
        if (!link.framer && link.body.empty()
            && std::ranges::any_of(std::array{"data:", "event:", "id:", ":"}, opensWith))
            link.framer = makeTextFramer();
        link.hasCarriageReturns |= !link.isProtobuf && bytes.find('\r') != std::string_view::npos;
        std::string masked;
        if (link.framer)
            link.framer->feed(bytes, [&](const Frame &frame) { masked += maskFrame(link, frame); });
        else
            link.body += bytes;
        return link.framer && masked.empty() && bytes.starts_with(':') ? ":\n\n" : masked;
    }

    std::string readLines(Link &link, std::string_view bytes)
    {
        std::string masked;
        for (size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
            masked += m_mask.maskDocument(std::exchange(link.body, {}).append(bytes.substr(0, end))) + '\n';
            bytes.remove_prefix(end + 1);
        }
        link.body += bytes;
        return masked;
    }

    void flush(int64_t id)
    {
        Link &link = m_links[id];
        if (link.lastData) {
            std::string &bytes = std::get<Entry::Data>(m_entries[*link.lastData].content).bytes;
            if (link.framer)
                link.framer->finish([&](const Frame &frame) { bytes += maskFrame(link, frame); });
            else if (!link.isSocket)
                bytes += m_mask.maskDocument(link.body);
        }
        link = {.isFile = link.isFile};
    }

    std::string maskFrame(const Link &link, const Frame &frame)
    {
        const Result<Json> decoded = link.isProtobuf ? decodeProtobufEvent(frame.data) : Error();
        const std::string data =
            decoded ? m_mask.mask(*decoded).serialize() : m_mask.maskDocument(frame.data);
        const std::string lineEnd = link.hasCarriageReturns ? "\r\n" : "\n";
        std::string text;
        if (!frame.name.empty())
            text.append("event: ").append(frame.name).append(lineEnd);
        if (!frame.id.empty())
            text.append("id: ").append(frame.id).append(lineEnd);
        text += "data: ";
        for (const char letter : data)
            text += letter == '\n' ? lineEnd + "data: " : std::string(1, letter);
        return frame.state == Frame::State::Unfinished ? text : text + lineEnd + lineEnd;
    }

    ContentMask &m_mask;
    std::map<int64_t, Link> m_links;
    std::vector<Entry> m_entries;
};

/// What a journal comes to.
struct Reading {
    Reading(std::string_view protocol, const std::vector<Entry> &journal)
    {
        Replay replay(protocol,
                      {.onEvent = [this](const Json &event) { noteNames(event); }, .journal = &journal});
        for (size_t count = 0; count < journal.size(); ++count)
            replay.advance();
        replay.finish();
        conversation = replay.plainText();
        std::vector<Row> rows;
        replay.takeChanges().applyTo(rows);
        for (const Row &row : rows) {
            shape += std::to_string(row.kind.index()) + ' ';
            if (const auto *tool = row.as<ToolRow>())
                names.insert(tool->name);
        }
        for (const Problem &problem : replay.summary().problems)
            shape.append(problem.rule->id).append(" ");
    }

    void noteNames(const Json &event)
    {
        for (const char *member : {"stepName", "toolCallName"})
            names.insert(event[member].string());
        if (event["type"].is("CUSTOM") || event["type"].is("SUBAGENT_STARTED"))
            names.insert(event["name"].string());
    }

    std::string conversation;
    std::string shape;
    std::set<std::string, std::less<>> names;
};

Entry withoutCredentials(Entry entry)
{
    if (auto *request = std::get_if<Entry::Request>(&entry.content))
        *request = sightglass::withoutCredentials(std::move(*request));
    else if (auto *response = std::get_if<Entry::Response>(&entry.content))
        *response = sightglass::withoutCredentials(std::move(*response));
    return entry;
}

} // namespace

SharedCopy sharedCopyOf(std::string_view protocol, std::string_view title, const std::vector<Entry> &journal,
                        SharedCopy::Content content)
{
    Reading original(protocol, journal);
    if (content == SharedCopy::Content::Kept) {
        SharedCopy copy{recordingHeaderLine(protocol, title), std::move(original.conversation)};
        for (const Entry &entry : journal)
            copy.file += recordingLine(withoutCredentials(entry));
        return copy;
    }

    ContentMask mask(*protocolNamed(protocol), original.names);
    JournalMask journalMask(mask);
    for (const Entry &entry : journal)
        journalMask.push(withoutCredentials(entry));
    const std::vector<Entry> entries = journalMask.finish();
    Reading masked(protocol, entries);
    // A title is usually the first thing that the user said.
    SharedCopy copy{recordingHeaderLine(protocol), std::move(masked.conversation), mask.readableWords(),
                    masked.shape == original.shape};
    for (const Entry &entry : entries)
        copy.file += recordingLine(entry);
    return copy;
}

} // namespace sightglass
