#include "core/journal/recording.h"

#include "core/journal/capture.h"
#include "core/journal/entry_json.h"
#include "core/journal/framer.h"
#include "core/journal/har.h"
#include "core/journal/tap_file.h"
#include "core/json/text.h"

#include <algorithm>
#include <utility>

namespace sightglass {
namespace {

constexpr int formatVersion = 1;
constexpr uint64_t maxWholeBytes = uint64_t{2} << 30;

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

/// For the formats that are one JSON value.
Result<std::string> readWhole(const InputFile &file, ByteRange range)
{
    if (file.size() > maxWholeBytes)
        return Error{"it is one JSON value, and larger than " + std::to_string(maxWholeBytes >> 30) + " GiB"};
    return FileReader(file).read(range);
}

Result<Recording> recordingIn(const std::shared_ptr<InputFile> &file, ByteRange content, size_t firstLine)
{
    const auto journal = RecordedJournal::open(file, content, firstLine);
    if (!journal)
        return journal.error();
    const Json &header = (*journal)->header();
    const Json &version = header["sightglass"];
    if (!version.exists())
        return Error{"it is a recording whose header is not valid JSON"};
    if (Json::parseOrAbsent(version.toText()).toInteger() != formatVersion) {
        return Error{"it is a recording of version " + abbreviated(version.serialize(), 20)
                     + ", and this Sightglass reads version " + std::to_string(formatVersion)};
    }
    return Recording{.protocol = header["protocol"].string(),
                     .title = header["title"].string(),
                     .journal = *journal,
                     .canGrow = !isTapHeader(header)};
}

/// `file` is in UTF-8.
Result<Recording> recordingOfText(const std::shared_ptr<InputFile> &file)
{
    // What tells the formats apart is at the start, and a fence ends at the end.
    constexpr uint64_t tellingEnd = 4096;
    FileReader reader(*file);
    const uint64_t size = file->size();
    const Result<std::string> start = reader.read({0, tellingBytes});
    const uint64_t endBegins = std::max(tellingBytes + tellingEnd, size) - tellingEnd;
    const Result<std::string> end = start ? reader.read({endBegins, size}) : start;
    if (!end)
        return end.error();
    // Some tools write JSON text with a JSON encoder, which makes one string of the whole file.
    if (withoutByteOrderMark(*start).starts_with("\"{")) {
        const Result<std::string> whole = readWhole(*file, {});
        if (!whole)
            return whole.error();
        if (const Json text = Json::parseOrAbsent(withoutByteOrderMark(*whole)); text.isString())
            return recordingOfText(InputFile::holding(text.string()));
    }

    const std::string ends = *start + *end;
    const std::string_view text = withoutWrapping(withoutByteOrderMark(ends));
    const std::string_view above(ends.data(), text.data() - ends.data());
    const size_t below = ends.size() - above.size() - text.size();
    ByteRange content{above.size()};
    if (below > 0)
        content.end = size - below;

    if (isHar(text)) {
        const Result<std::string> archive = readWhole(*file, content);
        return archive ? recordingOfHar(*archive) : archive.error();
    }
    if (startsWithHeader(text))
        return recordingIn(file, content, 1 + std::ranges::count(above, '\n'));
    const Result<SharedJournal> journal = journalOfCapture(file, content);
    if (!journal)
        return journal.error();
    return Recording{.journal = *journal};
}

} // namespace

Result<Recording> openRecording(const std::string &path)
{
    const Result<std::shared_ptr<InputFile>> file = InputFile::open(path);
    return file ? openRecording(*file) : file.error();
}

Result<Recording> openRecording(std::shared_ptr<InputFile> file)
{
    const Result<std::shared_ptr<InputFile>> text = asUtf8(file);
    Result<Recording> recording = text ? recordingOfText(*text) : text.error();
    if (recording)
        recording->file = std::move(file);
    return recording;
}

Result<Recording> parseRecording(std::string_view bytes)
{
    return openRecording(InputFile::holding(bytes));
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
