#include "core/debugger/sharing.h"

#include "core/debugger/journal_mask.h"
#include "core/links/journal_masker.h"
#include "core/replay/replay.h"

#include <algorithm>
#include <utility>

namespace sightglass {

Result<SharedCopy> sharedCopyOf(std::string_view protocol, std::string_view title,
                                const JournalSource &journal, SharedCopy::Content content)
{
    const bool masks = content == SharedCopy::Content::Masked;
    Spool spool;
    const auto write = [&](const Entry &entry) { spool.append(recordingLine(entry)); };
    // The title is usually the first thing that the user said.
    spool.append(recordingHeaderLine(protocol, masks ? "" : title));
    std::vector<Entry> toMask;
    const Result<> read = forEachWithoutCredentials(
        journal, [&](const Entry &entry) { masks ? toMask.push_back(entry) : write(entry); });
    if (!read)
        return read.error();
    std::ranges::for_each(maskedJournal(*protocolNamed(protocol), std::exchange(toMask, {})), write);

    const Result<std::shared_ptr<InputFile>> file = spool.finish({});
    const Result<Recording> copy = file ? openRecording(*file) : file.error();
    if (!copy)
        return Error{"The thread cannot be exported: " + copy.error().message + "."};
    Replay replay(protocol, {.journal = copy->journal, .defersBranches = true});
    if (const Result<> played = replay.playAll(); !played)
        return played.error();
    return SharedCopy{*file, replay.plainText()};
}

} // namespace sightglass
