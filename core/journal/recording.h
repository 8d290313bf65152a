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

/// The lines of a recording file, each with its line feed.
std::string recordingHeaderLine(std::string_view protocol, std::string_view title = {});
std::string recordingLine(const Entry &entry);

} // namespace sightglass
