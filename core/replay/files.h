#pragma once

#include "core/journal/recording.h"

// Opening the files that people bring, whichever protocol they turn out to be of.
namespace sightglass {

/// A recording for each conversation in a file, oldest first. The path "-" is standard input, and "FILE#ID"
/// or "FILE#NUMBER" is a single conversation. Errors name the file.
Result<std::vector<Recording>> readConversations(const std::string &path);
/// The newest of readConversations().
Result<Recording> readRecordingFile(const std::string &path);

/// The protocol that a recording names, or that a bare capture seems to speak.
Result<std::string> protocolOf(const Recording &recording);

} // namespace sightglass
