#include "core/debugger/sharing.h"

#include "core/debugger/journal_mask.h"
#include "core/links/journal_masker.h"
#include "core/replay/replay.h"

namespace sightglass {
namespace {

std::string conversationIn(std::string_view protocol, const std::vector<Entry> &journal)
{
    Replay replay(protocol, {.journal = &journal});
    for (size_t count = 0; count < journal.size(); ++count)
        replay.advance();
    replay.finish();
    return replay.plainText();
}

} // namespace

SharedCopy sharedCopyOf(std::string_view protocol, std::string_view title, const std::vector<Entry> &journal,
                        SharedCopy::Content content)
{
    std::vector<Entry> entries = withoutCredentials(journal);
    if (content == SharedCopy::Content::Masked) {
        entries = maskedJournal(*protocolNamed(protocol), entries);
        // It is usually the first thing that the user said.
        title = {};
    }
    SharedCopy copy{recordingHeaderLine(protocol, title), conversationIn(protocol, entries)};
    for (const Entry &entry : entries)
        copy.file += recordingLine(entry);
    return copy;
}

} // namespace sightglass
