#include "core/replay/files.h"

#include "core/journal/capture.h"
#include "core/journal/tap_file.h"
#include "core/json/text.h"
#include "core/protocols/detection.h"

namespace sightglass {
namespace {

/// Nothing unless every value in the file is made of whole conversations.
std::optional<std::vector<SavedConversation>> savedConversationsIn(const Recording &file,
                                                                   const Protocol &protocol)
{
    if (!protocol.conversationsIn || !isJsonFile(*file.journal))
        return std::nullopt;
    std::optional<std::vector<SavedConversation>> all(std::in_place);
    const Result<> read = forEachFrame(*file.journal, [&](const Frame &frame) {
        if (const auto some = protocol.conversationsIn(Json::parseOrAbsent(frame.data)))
            all->insert(all->end(), some->begin(), some->end());
        else
            all.reset();
        return all.has_value();
    });
    return read ? all : std::nullopt;
}

Result<std::vector<Recording>> splitCapture(Recording file)
{
    // What no protocol claims is refused by protocolOf(), since the user may yet name one.
    const Result<const Protocol *> protocol = detectProtocol(*file.journal);
    file.protocol = protocol ? (*protocol)->id : "";
    const auto saved = protocol ? savedConversationsIn(file, **protocol) : std::nullopt;
    if (saved && saved->empty())
        return Error{"it is a list of conversations, and has none"};
    std::vector<Recording> all;
    if (saved && saved->size() > 1) {
        for (const auto &[id, value] : *saved)
            all.push_back({file.protocol, id, *journalOfCapture(InputFile::holding(value.serialize())), id,
                           file.path, file.file});
        return all;
    }
    if (saved)
        file.conversationId = saved->front().id;
    all.push_back(std::move(file));
    return all;
}

Result<std::vector<Recording>> split(const Recording &file)
{
    Result<std::vector<Recording>> all = tappedConversationsIn(file);
    return all && all->front().journal == file.journal && file.protocol.empty() ? splitCapture(file) : all;
}

} // namespace

Result<std::vector<Recording>> readConversations(const std::string &path)
{
    const auto [file, choice] = splitConversationPath(path);
    const Result<Recording> whole = openRecording(file);
    Result<std::vector<Recording>> all = whole ? split(*whole) : whole.error();
    Result<std::vector<Recording>> chosen = all ? chooseConversation(std::move(*all), choice) : all.error();
    if (!chosen)
        return unreadable(path, chosen.error());
    for (Recording &each : *chosen)
        each.path = path;
    return chosen;
}

Result<Recording> readRecordingFile(const std::string &path)
{
    Result<std::vector<Recording>> all = readConversations(path);
    if (!all)
        return all.error();
    return std::move(all->back());
}

Result<std::string> protocolOf(const Recording &recording)
{
    if (recording.protocol.empty()) {
        const Result<const Protocol *> detected = detectProtocol(*recording.journal);
        if (!detected)
            return unreadable(recording.path, detected.error());
        return std::string((*detected)->id);
    }
    if (!protocolNamed(recording.protocol))
        return Error{"This version of Sightglass does not read the protocol " + inQuotes(recording.protocol)
                     + "."};
    return recording.protocol;
}

} // namespace sightglass
