#include "tests/fuzz/fuzzer/journal_mutator.h"

#include "core/replay/files.h"
#include "tests/fuzz/fuzzer/json_mutator.h"

#include <QDir>
#include <QRegularExpression>

#include <numeric>

namespace sightglass::fuzz {
namespace {

/// Also joins the reads that were cut in the middle of a line.
std::vector<Entry> frameByFrame(const std::vector<Entry> &entries)
{
    std::vector<Entry> split;
    std::map<int64_t, std::string> unfinished;
    for (const Entry &entry : entries) {
        const auto *data = std::get_if<Entry::Data>(&entry.content);
        if (!data) {
            split.push_back(entry);
            continue;
        }
        std::string &rest = unfinished[entry.link].append(data->bytes);
        const std::string_view ending = rest.starts_with('{') ? "\n" : "\n\n";
        while (!rest.empty()) {
            const size_t end = rest.find(ending);
            if (end == std::string::npos && !Json::parse(rest))
                break;
            const size_t size = end == std::string::npos ? rest.size() : end + ending.size();
            split.push_back({entry.at, entry.link, Entry::Data{rest.substr(0, size)}});
            rest.erase(0, size);
        }
    }
    return split;
}

} // namespace

JournalMutator::JournalMutator(const Protocol &protocol, const QString &seedFolder)
    : m_header(recordingHeaderLine(protocol.id))
    , m_words(wordsOf(std::array{&protocol.vocabulary, &eventVocabulary}))
{
    for (const QFileInfo &file : QDir(seedFolder).entryInfoList(QDir::Files)) {
        const Result<Recording> recording = readRecordingFile(file.filePath().toStdString());
        std::vector<Entry> entries;
        if (recording && recording->journal->forEach([&](const Entry &entry) { entries.push_back(entry); }))
            m_stories.push_back(storyOf(entries));
    }
    std::erase(m_stories, Story());
}

std::string JournalMutator::mutated(std::string_view text, size_t maxSize, unsigned seed) const
{
    std::minstd_rand random(seed);
    const auto below = [&](size_t limit) { return random() % limit; };
    const Story &story = m_stories.at(below(m_stories.size()));
    const bool startsOver = !text.starts_with(m_header) || below(32) == 0;
    const std::string_view body = startsOver ? "" : text.substr(m_header.size());
    if (!body.empty() && below(3) > 0)
        return m_header + JsonMutator(random(), story[below(story.size())]).mutatedText(body);

    std::vector<std::string> lines = linesIn(body);
    const auto put = [&](size_t first, size_t count, size_t position) {
        const auto run = std::span(story).subspan(first, std::min(count, story.size() - first));
        lines.insert(lines.begin() + position, run.begin(), run.end());
    };
    // A recording begins with the requests that its frames answer.
    if (body.empty())
        put(0, below(8), 0);
    put(below(story.size()), 1 + below(4), below(2) == 0 ? lines.size() : below(lines.size() + 1));
    const auto joined = [&] { return std::accumulate(lines.begin(), lines.end(), m_header); };
    while (!lines.empty() && joined().size() > maxSize)
        lines.erase(lines.begin() + below(lines.size()));
    return joined();
}

JournalMutator::Story JournalMutator::storyOf(const std::vector<Entry> &entries) const
{
    static const QRegularExpression uuid(R"([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{8})");
    Story story;
    for (Entry &entry : frameByFrame(entries)) {
        entry.at = double(story.size() + 1);
        if (auto *data = std::get_if<Entry::Data>(&entry.content)) {
            data->bytes = shortened(data->bytes);
        } else if (auto *request = std::get_if<Entry::Request>(&entry.content); request && request->body) {
            request->body = shortened(*request->body);
            request->headers = {};
        } else if (auto *response = std::get_if<Entry::Response>(&entry.content)) {
            std::erase_if(response->headers, [&](const auto &header) {
                return !m_words.contains(header.first) && header.first != "content-type";
            });
        }
        story.push_back(QString::fromStdString(recordingLine(entry)).remove(uuid).toStdString());
    }
    return story;
}

std::string JournalMutator::shortened(std::string_view text) const
{
    const size_t first = text.find_first_of("{[");
    const size_t last = text.find_last_of("}]");
    const Json json = first < last ? Json::parseOrAbsent(text.substr(first, last + 1 - first)) : Json();
    return json.exists() ? std::string(text).replace(first, last + 1 - first, pruned(json).serialize())
                         : std::string(text);
}

Json JournalMutator::pruned(const Json &json) const
{
    // A small object may be a map, whose keys are nobody's words.
    constexpr size_t largestKeptWhole = 3;
    Json kept = json.isArray() ? Json::array() : json.isObject() ? Json::object() : json;
    for (const Json &item : json.items())
        kept.append(pruned(item));
    for (const auto &[key, value] : json.members()) {
        if (json.size() <= largestKeptWhole || (value.hasValue() && m_words.contains(spellingOf(key))))
            kept.set(key, pruned(value));
    }
    return kept;
}

} // namespace sightglass::fuzz
