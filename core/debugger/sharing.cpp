#include "core/debugger/sharing.h"

#include "core/debugger/journal_mask.h"
#include "core/links/journal_masker.h"
#include "core/replay/replay.h"

namespace sightglass {

Result<SharedCopy> sharedCopyOf(std::string_view protocol, std::string_view title,
                                const JournalSource &journal, SharedCopy::Content content)
{
    std::vector<Entry> entries;
    if (const Result<> read =
            forEachWithoutCredentials(journal, [&](const Entry &entry) { entries.push_back(entry); });
        !read)
        return read.error();
    if (content == SharedCopy::Content::Masked) {
        entries = maskedJournal(*protocolNamed(protocol), entries);
        // It is usually the first thing that the user said.
        title = {};
    }
    SharedCopy copy{recordingHeaderLine(protocol, title)};
    for (const Entry &entry : entries)
        copy.file += recordingLine(entry);
    Replay replay(protocol, {.journal = journalInMemory(std::move(entries))});
    std::ignore = replay.playAll();
    copy.conversation = replay.plainText();
    return copy;
}

} // namespace sightglass
