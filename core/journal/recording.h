#pragma once

#include "core/journal/entry.h"

#include <map>

namespace sightglass {

/// One of the conversations that pass through a tap.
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
    /// Where a tap has written several conversations into one file.
    std::map<int64_t, ConversationName> conversationOfLink;
};

/// Reads a `.sightglass` recording, or a bare capture as one response that ended complete.
Result<Recording> parseRecording(std::string bytes);

/// As parseRecording, with a recording for each conversation, oldest first. The path "-" is standard input,
/// and "FILE#ID" or "FILE#NUMBER" is a single conversation. Errors name the file.
Result<std::vector<Recording>> readConversations(const std::string &path);
/// The newest of readConversations().
Result<Recording> readRecordingFile(const std::string &path);

/// Reads a long recording in parts, so that its start shows at once and its bytes are never all in memory.
/// Any other file is a single part.
class RecordingFile
{
public:
    RecordingFile();
    ~RecordingFile();

    /// Returns the first part. Errors are as those of readRecordingFile.
    Result<Recording> open(const std::string &path);
    bool hasMore() const;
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
