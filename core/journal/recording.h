#pragma once

#include "core/journal/recorded_journal.h"

namespace sightglass {

/// A journal as a file holds it.
struct Recording {
    std::string protocol; ///< Empty for a bare capture, which does not say.
    std::string title;
    SharedJournal journal = journalInMemory({});
    std::string conversationId; ///< Where a file can hold several.
    std::string path; ///< Of the file that it was read from, for errors to name.
    std::shared_ptr<InputFile> file;
    bool canGrow = false; ///< Its journal takes in what InputFile::refresh() finds.
};

/// Opens a `.sightglass` recording, or a bare capture as one response that ended complete. The path "-" is
/// standard input.
Result<Recording> openRecording(const std::string &path);
Result<Recording> openRecording(std::shared_ptr<InputFile> file);
Result<Recording> parseRecording(std::string_view bytes);

/// The lines of a recording file, each with its line feed.
std::string recordingHeaderLine(std::string_view protocol, std::string_view title = {});
std::string recordingLine(const Entry &entry);

} // namespace sightglass
