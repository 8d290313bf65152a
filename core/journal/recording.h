#pragma once

#include "core/journal/entry.h"

namespace sightglass {

/// A journal as a file holds it.
struct Recording {
    std::string protocol; ///< Empty for a bare capture, which does not say.
    std::string title;
    std::vector<Entry> entries;
    /// What could not be read, with the line at fault. The entries are all that could.
    std::vector<std::string> warnings;
};

/// Reads a `.sightglass` recording, or a bare capture as one response that ended complete.
Result<Recording> parseRecording(std::string bytes);

/// As parseRecording; the path "-" is standard input. Errors name the file.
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
