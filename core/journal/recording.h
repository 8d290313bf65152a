#pragma once

#include "core/journal/entry.h"

#include <map>

namespace sightglass {

/// One of the conversations in a file, or of those that pass through a tap.
struct ConversationName {
    std::string id; ///< The agent's name for the thread.
    std::string protocol;
    auto operator<=>(const ConversationName &) const = default;
};

/// A journal as a file holds it.
struct Recording {
    std::string protocol; ///< Empty for a bare capture, which does not say.
    std::string title;
    std::vector<Entry> entries;
    /// What could not be read, with the line at fault. The entries are all that could.
    std::vector<std::string> warnings;
    /// Where a file can hold several conversations.
    std::map<int64_t, ConversationName> conversationOfLink;
    std::string path; ///< Of the file that it was read from, for errors to name.
};

/// Reads a `.sightglass` recording, or a bare capture as one response that ended complete.
Result<Recording> parseRecording(std::string bytes);
/// The same for a file. The path "-" is standard input.
Result<Recording> readWholeFile(const std::string &path);

/// Reads a long recording in parts, so that its start shows at once and its bytes are never all in memory.
/// It also follows one that a Sightglass is still writing.
class RecordingFile
{
public:
    RecordingFile();
    ~RecordingFile();

    /// Returns the first part. Nothing if the file is of any other kind, and must be read whole.
    std::optional<Recording> open(const std::string &path);
    bool hasMore() const;
    /// Whether the last part was empty only because the writer has not gone on yet.
    bool isWaiting() const;
    /// Its warnings are those of this part alone.
    Recording nextPart();
    /// How much of the file the parts so far hold, from 0 to 1.
    double readShare() const;

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

/// The lines of a recording file, each with its line feed.
std::string recordingHeaderLine(std::string_view protocol, std::string_view title = {});
std::string recordingLine(const Entry &entry);

} // namespace sightglass
