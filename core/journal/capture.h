#pragma once

#include "core/journal/input_file.h"
#include "core/journal/journal_source.h"

namespace sightglass {

/// Small enough for a long file to appear bit by bit.
inline constexpr size_t bytesPerEntry = size_t{64} << 10;
/// A file is recognised by this much of its start.
inline constexpr uint64_t tellingBytes = uint64_t{1} << 20;

/// Undoes what editors and shells do to a text file: a byte order mark, UTF-16 and UTF-32.
std::string asUtf8(std::string_view bytes);
/// The file itself if it is in UTF-8, and then with any byte order mark that it has.
Result<std::shared_ptr<InputFile>> asUtf8(std::shared_ptr<InputFile> file);
std::string_view withoutByteOrderMark(std::string_view text);
/// Leaves out what people put around a file's content: comments above it, and a Markdown fence.
std::string_view withoutWrapping(std::string_view text);

/// One response whose body is `content`: SSE, JSON or protobuf, perhaps below the
/// status line and headers that `curl -i` saves.
Result<SharedJournal> journalOfCapture(std::shared_ptr<const InputFile> file, ByteRange content = {});

} // namespace sightglass
