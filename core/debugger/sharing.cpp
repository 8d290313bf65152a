#include "core/debugger/sharing.h"

#include "core/debugger/exchange.h"
#include "core/debugger/journal_mask.h"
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

Entry withoutCredentials(Entry entry)
{
    if (auto *request = std::get_if<Entry::Request>(&entry.content))
        *request = sightglass::withoutCredentials(std::move(*request));
    else if (auto *response = std::get_if<Entry::Response>(&entry.content))
        *response = sightglass::withoutCredentials(std::move(*response));
    return entry;
}

} // namespace

SharedCopy sharedCopyOf(std::string_view protocol, std::string_view title, const std::vector<Entry> &journal,
                        SharedCopy::Content content)
{
    std::vector<Entry> entries;
    entries.reserve(journal.size());
    for (const Entry &entry : journal)
        entries.push_back(withoutCredentials(entry));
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
