#include "core/journal/recording.h"

#include "core/journal/capture.h"
#include "core/journal/entry_json.h"
#include "core/journal/framer.h"
#include "core/journal/har.h"
#include "core/journal/tap_file.h"
#include "core/json/text.h"
#include "core/platform/file_lock.h"
#include "core/platform/standard_streams.h"

#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

constexpr int formatVersion = 1;
constexpr qint64 maxFileBytes = qint64{2} << 30;
constexpr qint64 bytesPerPart = 256 << 10;
constexpr size_t maxWarnings = 20;

/// Whether the first JSON object of the file has the member that makes it a header.
bool startsWithHeader(std::string_view bytes)
{
    constexpr size_t longestHeader = size_t{64} << 10;
    std::optional<bool> found;
    if (trimmed(bytes.substr(0, longestHeader)).find_first_of("{[") == 0) {
        makeJsonFramer()->feed(bytes.substr(0, longestHeader), [&](const Frame &frame) {
            const Json json = found ? Json() : Json::parseOrAbsent(frame.data);
            const bool isDamagedHeader =
                !json.exists() && frame.data.find("\"sightglass\"") != std::string_view::npos;
            found = found.value_or(json["sightglass"].exists() || isDamagedHeader);
        });
    }
    return found.value_or(false);
}

class RecordingReader
{
public:
    Result<Recording> read(std::string_view bytes, size_t firstLine)
    {
        // A line is an entry, unless a formatter has spread the entries over many.
        if (Json::parseOrAbsent(trimmed(bytes).substr(0, trimmed(bytes).find('\n'))).isObject())
            readLines(bytes, firstLine);
        else
            readValues(bytes);

        const Json &version = m_header["sightglass"];
        if (!version.exists())
            return Error{"it is a recording whose header is not valid JSON"};
        if (Json::parseOrAbsent(version.toText()).toInteger() != formatVersion) {
            return Error{"it is a recording of version " + abbreviated(version.serialize(), 20)
                         + ", and this Sightglass reads version " + std::to_string(formatVersion)};
        }
        m_recording.protocol = m_header["protocol"].string();
        m_recording.title = m_header["title"].string();
        return std::exchange(m_recording, {});
    }

    /// Whole lines that follow those that were read.
    Recording readOn(std::string_view bytes)
    {
        readLines(bytes, m_nextLine);
        return std::exchange(m_recording, {});
    }

private:
    void readLines(std::string_view bytes, size_t number)
    {
        for (; !bytes.empty(); ++number) {
            const std::string_view line = bytes.substr(0, bytes.find('\n'));
            bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
            if (!trimmed(line).empty())
                readEntry(line, "Line", number);
        }
        m_nextLine = number;
    }

    void readValues(std::string_view bytes)
    {
        size_t number = 0;
        const Framer::Handler handle = [&](const Frame &frame) { readEntry(frame.data, "Entry", number++); };
        const auto framer = makeJsonFramer();
        framer->feed(bytes, handle);
        framer->finish(handle);
    }

    void readEntry(std::string_view text, const char *unit, size_t number)
    {
        const auto warn = [&](const std::string &fault) {
            if (m_warningCount++ < maxWarnings)
                m_recording.warnings.push_back(unit + (' ' + std::to_string(number)) + ' ' + fault + '.');
        };
        Result<Json> json = Json::parse(text);
        if (!json && !isValidUtf8(text)) {
            json = Json::parse(toValidUtf8(text));
            if (json)
                warn("has bytes that are not UTF-8, which are read as U+FFFD");
        }
        if (json && !m_header.exists()) {
            m_header = *json;
            return;
        }
        if (const std::optional<ConversationName> name = json ? conversationOfLine(*json) : std::nullopt)
            m_recording.conversationOfLink[(*json)["link"].toInteger().value_or(0)] = *name;
        Result<Entry> entry = json ? entryFromJson(std::move(*json)) : json.error();
        if (entry)
            m_recording.entries.push_back(std::move(*entry));
        else
            warn("was skipped: " + entry.error().message);
    }

    Json m_header;
    Recording m_recording;
    size_t m_nextLine = 1;
    size_t m_warningCount = 0;
};

Result<std::string> readBytes(const std::string &path)
{
    QFile file(QString::fromStdString(path));
    if (path != "-" && QFileInfo(file).isDir())
        return Error{"it is a folder"};
    if (!(path == "-" ? openStandardInput(file) : file.open(QIODevice::ReadOnly)))
        return Error{file.errorString().toStdString()};

    const Error tooLarge{"it is larger than " + std::to_string(maxFileBytes >> 30) + " GiB"};
    if (file.size() > maxFileBytes)
        return tooLarge;
    constexpr qint64 block = 1 << 20;
    std::string bytes;
    bytes.reserve(file.size() + block);
    for (qint64 used = 0; used <= maxFileBytes;) {
        bytes.resize(used + block);
        const qint64 read = file.read(&bytes[used], block);
        if (read < 0)
            return Error{file.errorString().toStdString()};
        used += read;
        bytes.resize(used);
        if (read == 0)
            return bytes;
    }
    return tooLarge;
}

} // namespace

Result<Recording> parseRecording(std::string bytes)
{
    bytes = asUtf8(std::move(bytes));
    // Some tools write JSON text with a JSON encoder, which makes one string of the whole file.
    if (const Json text = bytes.starts_with("\"{") ? Json::parseOrAbsent(bytes) : Json(); text.isString())
        bytes = text.string();
    const std::string_view content = withoutWrapping(bytes);
    if (isHar(content))
        return recordingOfHar(content);
    if (startsWithHeader(content)) {
        const std::string_view above(std::string_view(bytes).begin(), content.begin());
        return RecordingReader().read(content, 1 + std::ranges::count(above, '\n'));
    }
    Result<std::vector<Entry>> entries = entriesOfCapture(content);
    if (!entries)
        return entries.error();
    return Recording{.entries = std::move(*entries)};
}

Result<Recording> readWholeFile(const std::string &path)
{
    Result<std::string> bytes = readBytes(path);
    return bytes ? parseRecording(std::move(*bytes)) : bytes.error();
}

struct RecordingFile::Private {
    /// Leaves a line that is still being written for the next call.
    QByteArray readLines()
    {
        // Asked first, since the writer may add its last lines and end while they are being read.
        const bool mayGrow = isGrowing(file);
        QByteArray more = file.read(bytesPerPart);
        more += file.readLine();
        isWaiting = mayGrow && more.isEmpty();
        unfinishedLine += more;
        if (mayGrow && !more.contains('\n'))
            return {};
        QByteArray lines = std::exchange(unfinishedLine, {});
        if (mayGrow) {
            unfinishedLine = lines.sliced(lines.lastIndexOf('\n') + 1);
            lines.chop(unfinishedLine.size());
        }
        hasEnded = lines.isEmpty();
        return lines;
    }

    /// The next recording under the same name begins at another time.
    bool isReplaced() const
    {
        QFile again(file.fileName());
        return !start.isEmpty() && again.open(QIODevice::ReadOnly) && again.read(start.size()) != start;
    }

    QFile file; ///< Open while there are more parts.
    RecordingReader reader;
    QByteArray start; ///< Of a growing file.
    QByteArray unfinishedLine;
    bool isWaiting = false;
    bool hasEnded = false;
};

RecordingFile::RecordingFile()
    : m_private(std::make_unique<Private>())
{
}

RecordingFile::~RecordingFile() = default;

std::optional<Recording> RecordingFile::open(const std::string &path)
{
    QFile &file = m_private->file;
    file.setFileName(QString::fromStdString(path));
    if (file.size() > 0 && file.size() <= maxFileBytes && file.open(QIODevice::ReadOnly)) {
        constexpr qsizetype tellingStart = 512;
        const bool mayGrow = isGrowing(file);
        const QByteArray start = mayGrow || file.size() > bytesPerPart ? file.peek(bytesPerPart) : "";
        m_private->start = start.left(mayGrow ? tellingStart : 0);
        const Json header = Json::parseOrAbsent(start.left(start.indexOf('\n')).toStdString());
        if (header["sightglass"].exists() && header["protocol"].isString() && start.startsWith('{')
            && !isTapHeader(header)) {
            if (Result<Recording> first = m_private->reader.read(m_private->readLines().toStdString(), 1))
                return std::move(*first);
        }
        file.close();
    }
    return std::nullopt;
}

bool RecordingFile::hasMore() const
{
    return m_private->file.isOpen();
}

bool RecordingFile::isWaiting() const
{
    return hasMore() && m_private->isWaiting;
}

Recording RecordingFile::nextPart()
{
    QFile &file = m_private->file;
    if (m_private->isReplaced()) {
        file.close();
        return {.warnings = {"Another recording has taken this one's place. Open the file again to see it."}};
    }
    const QByteArray lines = m_private->readLines();
    Recording part = m_private->reader.readOn({lines.data(), size_t(lines.size())});
    if (file.error() != QFileDevice::NoError)
        part.warnings.push_back("The rest of the file cannot be read: " + file.errorString().toStdString()
                                + ".");
    if (m_private->hasEnded || file.error() != QFileDevice::NoError)
        file.close();
    return part;
}

double RecordingFile::readShare() const
{
    const QFile &file = m_private->file;
    return hasMore() ? double(file.pos()) / double(std::max(file.pos(), file.size())) : 1;
}

std::string recordingHeaderLine(std::string_view protocol, std::string_view title)
{
    const Json header = Json::object(
        {{"sightglass", formatVersion}, {"protocol", protocol}, {"title", Json::unlessEmpty(title)}});
    return header.serialize() + '\n';
}

std::string recordingLine(const Entry &entry)
{
    return toJson(entry).serialize() + '\n';
}

} // namespace sightglass
