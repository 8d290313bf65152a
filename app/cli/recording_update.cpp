#include "app/cli/recording_update.h"

#include "core/journal/tap_file.h"
#include "core/threads/replay_worker.h"

#include <map>

namespace sightglass {
namespace {

/// Each conversation has numbered its links from 1.
Result<> writeTapped(const ByteSink &write, const std::vector<Recording> &conversations)
{
    write(tapHeaderLine(conversations.front().protocol));
    int64_t linkCount = 0;
    for (const Recording &conversation : conversations) {
        std::map<int64_t, int64_t> links;
        const Result<> written = conversation.journal->forEach([&](Entry entry) {
            const auto [link, isNew] = links.try_emplace(entry.link, linkCount + 1);
            linkCount += isNew;
            entry.link = link->second;
            write(tapLine(entry, {conversation.conversationId, conversation.protocol}));
        });
        if (!written)
            return written;
    }
    return {};
}

} // namespace

Result<> checkReplaceable(const std::string &file)
{
    const Result<Recording> whole = file == "-" ? Error() : openRecording(file);
    if (!whole || whole->protocol.empty())
        return Error{"--update rewrites only .sightglass recordings. Make one from this with --record."};
    return {};
}

Result<> writeConversations(const std::string &file, const std::vector<Recording> &conversations)
{
    return saveFile(QString::fromStdString(file), [&](const ByteSink &write) {
        if (conversations.size() > 1)
            return writeTapped(write, conversations);
        const Recording &only = conversations.front();
        write(recordingHeaderLine(only.protocol, only.title));
        return only.journal->forEach([&](const Entry &entry) { write(recordingLine(entry)); });
    });
}

} // namespace sightglass
