#include "core/journal/tap_file.h"

#include "core/journal/entry_json.h"
#include "core/json/text.h"

#include <QFileInfo>

#include <algorithm>

namespace sightglass {
namespace {

bool exists(const std::string &path)
{
    return path == "-" || QFileInfo::exists(QString::fromStdString(path));
}

} // namespace

std::string tapHeaderLine(std::string_view protocol)
{
    Json header = Json::parseOrAbsent(recordingHeaderLine(protocol));
    header.set("tap", true);
    return header.serialize() + '\n';
}

std::string tapLine(const Entry &entry, const ConversationName &conversation)
{
    Json line = toJson(entry);
    if (std::holds_alternative<Entry::Request>(entry.content))
        line.set("conversation",
                 Json::object({{"id", conversation.id}, {"protocol", conversation.protocol}}));
    return line.serialize() + '\n';
}

bool isTapHeader(const Json &header)
{
    return header["tap"].isTrue();
}

std::optional<ConversationName> conversationOfLine(const Json &line)
{
    const Json &name = line["conversation"];
    if (!name.isObject() || !line["request"].isObject())
        return std::nullopt;
    return ConversationName{name["id"].string(), name["protocol"].string()};
}

std::pair<std::string, std::string> splitConversationPath(const std::string &path)
{
    for (size_t mark = exists(path) ? 0 : path.rfind('#'); mark != std::string::npos && mark > 0;
         mark = path.rfind('#', mark - 1)) {
        if (exists(path.substr(0, mark)))
            return {path.substr(0, mark), path.substr(mark + 1)};
    }
    return {path, {}};
}

std::string conversationPath(const std::string &file, size_t number)
{
    return file + '#' + std::to_string(number);
}

Result<std::vector<Recording>> tappedConversationsIn(const Recording &whole)
{
    const auto *journal = dynamic_cast<const RecordedJournal *>(whole.journal.get());
    if (!journal || !isTapHeader(journal->header()))
        return std::vector{whole};
    const auto conversations = journal->conversations();
    if (!conversations)
        return conversations.error();
    std::vector<Recording> all;
    for (const auto &[name, own] : *conversations)
        all.push_back({name.protocol, whole.title, own, name.id, whole.path, whole.file});
    return all.empty() ? std::vector{whole} : all;
}

Result<std::vector<Recording>> chooseConversation(std::vector<Recording> all, const std::string &choice)
{
    if (choice.empty())
        return all;

    const auto called = std::ranges::find(all, choice, &Recording::conversationId);
    const size_t number =
        called == all.end() ? QByteArray::fromStdString(choice).toULongLong() : called - all.begin() + 1;
    if (number == 0 || number > all.size())
        return Error{"it has no conversation " + inQuotes(choice) + ", and their numbers go from 1 to "
                     + std::to_string(all.size())};
    std::swap(all.front(), all[number - 1]);
    all.resize(1);
    return all;
}

} // namespace sightglass
