#include "core/replay/files.h"

#include "core/journal/capture.h"
#include "core/journal/tap_file.h"
#include "core/json/text.h"
#include "core/protocols/detection.h"

namespace sightglass {
namespace {

Error unreadable(const std::string &path, const Error &why)
{
    const std::string name = path == "-" ? "standard input" : path.empty() ? "the file" : path;
    return {"Cannot read " + name + ": " + why.message + "."};
}

/// Nothing unless every value in the file is made of whole conversations.
std::optional<std::vector<SavedConversation>> savedConversationsIn(const Recording &file,
                                                                   const Protocol &protocol)
{
    if (!protocol.conversationsIn || !isJsonFile(file.entries))
        return std::nullopt;
    std::optional<std::vector<SavedConversation>> all(std::in_place);
    forEachFrame(file.entries, [&](const Frame &frame) {
        if (const auto some = protocol.conversationsIn(Json::parseOrAbsent(frame.data)))
            all->insert(all->end(), some->begin(), some->end());
        else
            all.reset();
        return all.has_value();
    });
    return all;
}

Result<std::vector<Recording>> splitCapture(Recording file)
{
    // What no protocol claims is refused by protocolOf(), since the user may yet name one.
    const Result<const Protocol *> protocol = detectProtocol(file.entries);
    file.protocol = protocol ? (*protocol)->id : "";
    const auto saved = protocol ? savedConversationsIn(file, **protocol) : std::nullopt;
    if (saved && saved->empty())
        return Error{"it is a list of conversations, and has none"};
    std::vector<Recording> all;
    if (saved && saved->size() > 1) {
        for (const auto &[id, value] : *saved)
            all.push_back(
                {file.protocol, id, *entriesOfCapture(value.serialize()), {}, {{1, {id, file.protocol}}}});
        return all;
    }
    if (saved)
        file.conversationOfLink[1] = {saved->front().id, file.protocol};
    all.push_back(std::move(file));
    return all;
}

Result<std::vector<Recording>> split(Recording file)
{
    if (file.protocol.empty() && file.conversationOfLink.empty())
        return splitCapture(std::move(file));
    return tappedConversationsIn(std::move(file));
}

} // namespace

Result<std::vector<Recording>> readConversations(const std::string &path)
{
    const auto [file, choice] = splitConversationPath(path);
    Result<Recording> whole = readWholeFile(file);
    Result<std::vector<Recording>> all = whole ? split(std::move(*whole)) : whole.error();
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
        const Result<const Protocol *> detected = detectProtocol(recording.entries);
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
