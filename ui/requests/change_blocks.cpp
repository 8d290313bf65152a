#include "ui/requests/change_blocks.h"

#include "core/approvals/doubled_keys.h"
#include "core/compare/common_subsequence.h"
#include "core/events/call_events.h"
#include "core/json/string_map.h"
#include "core/json/text.h"
#include "ui/requests/argument_kinds.h"
#include "ui/requests/code_blocks.h"
#include "ui/requests/marked_text.h"

#include <algorithm>

namespace sightglass {
namespace {

bool hasOnlyWindowsLineEnds(std::string_view text)
{
    return std::ranges::all_of(splitLines(text.substr(0, text.rfind('\n') + 1)),
                               [](std::string_view line) { return line.ends_with('\r'); });
}

std::string withPlainLineEnds(std::string_view text)
{
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n"))
            plain += text[at];
    }
    return plain;
}

Block blockOf(const extension::FileChange &change, Room room)
{
    std::string before = change.before.value_or("");
    std::string after = change.after.value_or("");
    // A mark at the end of every line would say nothing.
    if (hasOnlyWindowsLineEnds(before) && hasOnlyWindowsLineEnds(after)) {
        before = withPlainLineEnds(before);
        after = withPlainLineEnds(after);
    }
    // Some agents send only the replaced words, and where those lie in the file is not known.
    const Numbers numbers = before.ends_with('\n') ? Numbers::Shown : Numbers::Hidden;
    Block block = before.empty() ? newFileBlock(after) : diffBlock(before, after, unchangedIn(room), numbers);
    block.language = languageOfFile(change.path);
    block.source = toQString(change.after.value_or(before));
    if (!change.before || !change.after)
        block.caption += "  " + (change.after ? QObject::tr("new file") : QObject::tr("deleted"));
    return fitted(std::move(block), change.path, room);
}

bool anySideHolds(const Json &changes, std::string_view side, std::string_view text)
{
    return std::ranges::any_of(changes.items(), [&](const Json &change) {
        return change[side].string().find(text) != std::string::npos;
    });
}

bool isPathOf(const Json &changes, const std::string &path)
{
    return std::ranges::any_of(changes.items(), [&](const Json &change) {
        return change["path"].is(path) || path.ends_with('/' + change["path"].string());
    });
}

bool isPatchOf(const Json &changes, std::string_view text)
{
    if (!isPatch(text))
        return false;
    StringSet known;
    for (const Json &change : changes.items()) {
        for (const auto &[sign, side] : {std::pair("-", "before"), std::pair("+", "after")}) {
            for (const std::string_view line : splitLines(change[side].string()))
                known.insert(sign + std::string(trimmed(line)));
        }
    }
    // Blanks do not count, since some agents take the common indentation out of a patch.
    return std::ranges::all_of(splitLines(text), [&](std::string_view line) {
        const bool isChange = (line.starts_with('-') && !line.starts_with("--- "))
                           || (line.starts_with('+') && !line.starts_with("+++ "));
        return !isChange || known.contains(line.front() + std::string(trimmed(line.substr(1))));
    });
}

} // namespace

std::vector<Block> changeBlocks(const Json &changes, Room room)
{
    std::vector<Block> blocks;
    for (const extension::FileChange &change : extension::listFrom<extension::FileChange>(changes)) {
        const Block &block = blocks.emplace_back(blockOf(change, room));
        if (block.label.size() > qsizetype(longestLabel))
            blocks.insert(std::prev(blocks.end()), markedBlock(change.path));
    }
    return blocks;
}

QString tallyOf(const Json &changes)
{
    size_t added = 0;
    size_t removed = 0;
    for (const Json &change : changes.items()) {
        const std::vector<std::string_view> before = splitLines(change["before"].string());
        const std::vector<std::string_view> after = splitLines(change["after"].string());
        const size_t same = commonSubsequence(before, after).size();
        added += after.size() - same;
        removed += before.size() - same;
    }
    return changes.size() == 0 ? QString() : QString("+%1 −%2").arg(added).arg(removed);
}

Json argumentsBeside(const Json &changes, std::string_view tool, const Json &arguments)
{
    if (changes.size() == 0 || hasDoubledKey(arguments))
        return arguments;
    if (arguments.isArray()) {
        const auto isShown = [&](const Json &item) { return !argumentsBeside(changes, tool, item).exists(); };
        return arguments.size() > 0 && std::ranges::all_of(arguments.items(), isShown) ? Json() : arguments;
    }
    if (!arguments.isObject())
        return arguments.isString() && isPathOf(changes, arguments.string()) ? Json() : arguments;
    const FileKeys keys = fileKeysOf(tool, arguments);
    Json rest = Json::object();
    for (const auto &[key, value] : arguments.members()) {
        const bool isPath = !fileKeysOf(tool, Json::object({{key, value}})).path.empty();
        const bool isShown = key.empty()        ? false
                           : isPath             ? isPathOf(changes, value.string())
                           : key == keys.before ? anySideHolds(changes, "before", value.string())
                           : key == keys.after  ? anySideHolds(changes, "after", value.string())
                                                : isPatchOf(changes, value.string());
        if (!isShown)
            rest.set(key, value.isArray() ? argumentsBeside(changes, tool, value) : value);
    }
    return rest.size() > 0 ? rest : Json();
}

} // namespace sightglass
