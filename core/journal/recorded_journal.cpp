#include "core/journal/recorded_journal.h"

#include "core/journal/entry_json.h"
#include "core/journal/framer.h"
#include "core/journal/tap_file.h"
#include "core/json/stream_parser.h"
#include "core/json/text.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>
#include <span>

namespace sightglass {
namespace {

constexpr size_t maxWarnings = 20;
constexpr size_t maxLineBytes = size_t{512} << 20;

/// The lines in some stretches of a file. One that is still being written is kept back.
class LineReader
{
public:
    LineReader(const InputFile &file, std::span<const ByteRange> ranges)
        : m_file(file)
        , m_reader(file)
        , m_ranges(ranges)
        , m_place{ranges.front().begin, ranges.front().begin}
    {
    }

    /// Whether there is another.
    Result<bool> advance()
    {
        if (std::exchange(m_isWhole, false)) {
            m_pieces = std::string();
            if (m_place.end == m_ranges.front().end && m_ranges.size() > 1) {
                m_ranges = m_ranges.subspan(1);
                m_place.end = m_ranges.front().begin;
            }
            m_place.begin = m_place.end;
        }
        while (!m_isWhole) {
            const bool mayGrow = m_file.isGrowing();
            const Result<std::string_view> bytes = m_reader.startOf({m_place.end, m_ranges.front().end});
            if (!bytes)
                return bytes.error();
            if (bytes->empty() && (mayGrow || m_place.begin == m_place.end))
                return false;
            const size_t lineFeed = bytes->find('\n');
            m_isWhole = bytes->empty() || lineFeed != std::string_view::npos;
            take(bytes->substr(0, lineFeed == std::string_view::npos ? lineFeed : lineFeed + 1));
        }
        return true;
    }

    std::string_view line() const { return m_line; }
    bool isTooLong() const { return m_place.end - m_place.begin > maxLineBytes; }
    ByteRange place() const { return m_place; }

private:
    void take(std::string_view piece)
    {
        m_place.end += piece.size();
        if (m_isWhole && m_pieces.empty())
            m_line = piece;
        else if (!isTooLong())
            m_line = m_pieces += piece;
        if (m_line.ends_with('\n'))
            m_line.remove_suffix(1);
    }

    const InputFile &m_file;
    FileReader m_reader;
    std::span<const ByteRange> m_ranges;
    ByteRange m_place;
    std::string_view m_line;
    std::string m_pieces; ///< Of a line that is in several blocks.
    bool m_isWhole = false;
};

/// Takes `before` and the digits that follow it from the start of `text`.
std::optional<int64_t> takeNumber(std::string_view &text, std::string_view before)
{
    if (!text.starts_with(before))
        return std::nullopt;
    text.remove_prefix(before.size());
    uint64_t number = 0;
    const size_t count = std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data();
    constexpr size_t mostExactDigits = 15;
    if (count == 0 || count > mostExactDigits || (count > 1 && text.front() == '0'))
        return std::nullopt;
    text.remove_prefix(count);
    return int64_t(number);
}

/// Nearly every line is some data, as recordingLine() writes it. Building a Json for each would take as long
/// as replaying it. False for any line that is not plainly that, and `entry` is then of no use.
bool readPlainData(std::string_view line, Entry &entry)
{
    constexpr std::string_view opening = R"(,"data":")";
    constexpr std::string_view closing = R"("})";
    const std::optional<int64_t> at = takeNumber(line, R"({"at":)");
    const std::optional<int64_t> link = takeNumber(line, R"(,"link":)");
    if (!at || !link || !line.starts_with(opening) || !line.substr(opening.size()).ends_with(closing))
        return false;
    line = line.substr(opening.size(), line.size() - opening.size() - closing.size());

    entry.at = double(*at);
    entry.link = *link;
    auto *data = std::get_if<Entry::Data>(&entry.content);
    std::string &bytes = (data ? *data : entry.content.emplace<Entry::Data>()).bytes;
    bytes.resize(line.size());
    char *out = bytes.data();
    unsigned bitsSeen = 0;
    for (size_t index = 0; index < line.size(); ++index) {
        char byte = line[index];
        if (byte == '\\' && ++index < line.size()) {
            byte = line[index];
            if (byte == 'n' || byte == 'r')
                byte = byte == 'n' ? '\n' : '\r';
            else if (byte != '"' && byte != '\\')
                return false;
        } else if (byte == '\\' || byte == '"' || static_cast<unsigned char>(byte) < ' ') {
            return false;
        }
        bitsSeen |= static_cast<unsigned char>(*out++ = byte);
    }
    bytes.resize(out - bytes.data());
    return bitsSeen < 0x80 || isValidUtf8(bytes);
}

/// For a recording whose entries a formatter has spread over many lines.
Result<std::shared_ptr<InputFile>> withEachValueOnOneLine(const InputFile &file, ByteRange content)
{
    Spool spool;
    const Framer::Handler take = [&](const Frame &frame) {
        std::string line(frame.state == Frame::State::TooLarge ? "(too large)" : frame.data);
        // Like a line feed, a carriage return is space between tokens and a fault within a string.
        std::ranges::replace(line, '\n', '\r');
        spool.append(line += '\n');
    };
    const auto framer = makeJsonFramer();
    const Result<> read =
        FileReader(file).forEachPart(content, [&](std::string_view part) { framer->feed(part, take); });
    framer->finish(take);
    return read ? spool.finish(file.path()) : read.error();
}

} // namespace

/// What the conversations of one file share.
struct RecordedJournal::Whole {
    /// Every reading meets the same faults, so they go by their place in the file.
    void warn(uint64_t offset, size_t number, const std::string &fault)
    {
        const std::scoped_lock lock(mutex);
        if (warnings.size() < maxWarnings)
            warnings.try_emplace(offset, unit + (' ' + std::to_string(number)) + ' ' + fault + '.');
    }

    std::shared_ptr<const InputFile> file;
    Json header;
    const char *unit = "Line";
    size_t headerNumber = 0;
    std::mutex mutex;
    std::map<uint64_t, std::string> warnings;
};

class RecordedJournal::Cursor : public EntryCursor
{
public:
    explicit Cursor(const RecordedJournal &journal)
        : m_whole(*journal.m_whole)
        , m_lines(*m_whole.file, journal.m_ranges)
        , m_number(m_whole.headerNumber)
    {
    }

    Result<const Entry *> next() override
    {
        Result<const Entry *> entry = advance();
        return entry ? entry : unreadable(m_whole.file->path(), entry.error());
    }
    double readShare() const override { return double(place().end) / double(m_whole.file->size()); }

    /// As next(), but errors do not name the file.
    Result<const Entry *> advance()
    {
        for (;;) {
            const Result<bool> hasLine = m_lines.advance();
            if (!hasLine)
                return hasLine.error();
            if (!*hasLine)
                return nullptr;
            ++m_number;
            if (!trimmed(m_lines.line()).empty() && readLine())
                return &m_entry;
        }
    }
    ByteRange place() const { return m_lines.place(); }
    /// That which the entry names, if it is a request.
    const std::optional<ConversationName> &conversation() const { return m_conversation; }

private:
    bool readLine()
    {
        const auto warn = [this](const std::string &fault) { m_whole.warn(place().begin, m_number, fault); };
        if (m_lines.isTooLong()) {
            warn("was skipped: it is longer than " + std::to_string(maxLineBytes >> 20) + " MiB");
            return false;
        }
        const std::string_view text = m_lines.line();
        m_conversation.reset();
        if (readPlainData(text, m_entry))
            return true;
        Result<Json> json = m_parser.parse(text);
        const bool isMended = !json && !isValidUtf8(text) && (json = Json::parse(toValidUtf8(text)));
        m_conversation = json ? conversationOfLine(*json) : std::nullopt;
        Result<Entry> entry = json ? entryFromJson(*json) : json.error();
        if (!entry) {
            warn("was skipped: " + entry.error().message);
            return false;
        }
        if (isMended)
            warn("has bytes that are not UTF-8, which are read as U+FFFD");
        m_entry = std::move(*entry);
        return true;
    }

    Whole &m_whole;
    LineReader m_lines;
    StreamParser m_parser;
    size_t m_number;
    Entry m_entry;
    std::optional<ConversationName> m_conversation;
};

Result<std::shared_ptr<RecordedJournal>> RecordedJournal::open(std::shared_ptr<const InputFile> file,
                                                               ByteRange content, size_t firstLine)
{
    const auto whole = std::make_shared<Whole>();
    whole->file = std::move(file);
    whole->headerNumber = firstLine;
    const auto readHeader = [&]() -> Result<ByteRange> {
        LineReader lines(*whole->file, {&content, 1});
        for (;; ++whole->headerNumber) {
            const Result<bool> hasLine = lines.advance();
            if (!hasLine)
                return hasLine.error();
            if (!*hasLine || !trimmed(lines.line()).empty()) {
                whole->header = *hasLine ? Json::parseOrAbsent(toValidUtf8(lines.line())) : Json();
                return ByteRange{lines.place().end, content.end};
            }
        }
    };

    Result<ByteRange> rest = readHeader();
    if (rest && !whole->header.isObject()) {
        const Result<std::shared_ptr<InputFile>> lines = withEachValueOnOneLine(*whole->file, content);
        if (!lines)
            return lines.error();
        whole->file = *lines;
        whole->unit = "Entry";
        whole->headerNumber = 0;
        content = {};
        rest = readHeader();
    }
    if (!rest)
        return rest.error();
    auto journal = std::make_shared<RecordedJournal>();
    journal->m_whole = whole;
    journal->m_ranges = {*rest};
    return journal;
}

const Json &RecordedJournal::header() const
{
    return m_whole->header;
}

Result<std::vector<std::pair<ConversationName, SharedJournal>>> RecordedJournal::conversations() const
{
    std::vector<std::pair<ConversationName, SharedJournal>> all;
    std::map<ConversationName, std::shared_ptr<RecordedJournal>> named;
    std::map<int64_t, RecordedJournal *> ofLink;
    for (Cursor cursor(*this);;) {
        const Result<const Entry *> entry = cursor.advance();
        if (!entry)
            return entry.error();
        if (!*entry)
            return all;
        if (const std::optional<ConversationName> &name = cursor.conversation()) {
            std::shared_ptr<RecordedJournal> &journal = named[*name];
            if (!journal) {
                journal = std::make_shared<RecordedJournal>();
                journal->m_whole = m_whole;
                all.emplace_back(*name, journal);
            }
            ofLink[(*entry)->link] = journal.get();
        }
        // The rest of a link whose request is damaged could be anyone's.
        const auto owner = ofLink.find((*entry)->link);
        if (owner == ofLink.end())
            continue;
        std::vector<ByteRange> &ranges = owner->second->m_ranges;
        if (!ranges.empty() && ranges.back().end == cursor.place().begin)
            ranges.back().end = cursor.place().end;
        else
            ranges.push_back(cursor.place());
    }
}

std::unique_ptr<EntryCursor> RecordedJournal::read() const
{
    return std::make_unique<Cursor>(*this);
}

std::vector<std::string> RecordedJournal::warnings() const
{
    const std::scoped_lock lock(m_whole->mutex);
    std::vector<std::string> sentences;
    for (const auto &[offset, sentence] : m_whole->warnings)
        sentences.push_back(sentence);
    return sentences;
}

} // namespace sightglass
