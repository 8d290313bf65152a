#include "ui/requests/call_blocks.h"

#include "core/approvals/choice.h"
#include "core/approvals/difference.h"
#include "core/approvals/doubled_keys.h"
#include "core/approvals/options.h"
#include "core/json/text.h"
#include "ui/requests/argument_kinds.h"
#include "ui/requests/call_heading.h"
#include "ui/requests/change_blocks.h"
#include "ui/requests/code_blocks.h"
#include "ui/requests/marked_text.h"
#include "ui/requests/text_labels.h"

#include <algorithm>
#include <map>

namespace sightglass {
namespace {

constexpr size_t longestListedText = 80;
// What lies deeper, or in a longer list, is shown as JSON.
constexpr int deepestText = 4;
constexpr size_t mostItemsWithText = 50;

/// A question holds arguments that have a doubled key as their text.
Json asSent(const Json &arguments)
{
    const Json parsed = Json::parseOrAbsent(arguments.string());
    return hasDoubledKey(parsed) ? parsed : arguments;
}

/// The same value with every member that was sent. Those of a doubled key are numbered.
Json withNumberedKeys(const Json &value)
{
    if (value.isArray()) {
        Json items = Json::array();
        for (const Json &item : value.items())
            items.append(withNumberedKeys(item));
        return items;
    }
    if (!value.isObject())
        return value;
    std::map<std::string_view, std::vector<Json>> earlier;
    for (const Json::Member &member : value.overriddenMembers())
        earlier[member.key].push_back(member.value);
    Json every = Json::object();
    for (const auto &[key, last] : value.members()) {
        std::vector<Json> values = std::move(earlier[key]);
        values.push_back(last);
        for (size_t index = 0; index < values.size(); ++index) {
            std::string name = values.size() == 1 ? key : key + " #" + std::to_string(index + 1);
            // The agent may have a key that is spelled like a numbered one.
            while (name != key && value[name].exists())
                name += '\'';
            every.set(name, withNumberedKeys(values[index]));
        }
    }
    return every;
}

bool needsABlock(const Json &value)
{
    return value.string().size() > longestListedText || value.string().find('\n') != std::string::npos;
}

/// `name: value`, in which a name cannot pass for more than one.
std::string listedLine(const std::string &name, const Json &value)
{
    const bool isPlain = name.find_first_of(":\"\n") == std::string::npos;
    const std::string compact = value.serialize();
    return (name.empty() ? "" : (isPlain ? name : Json(name).serialize()) + ": ")
         + (compact.size() <= longestListedText ? compact : value.serialize(Json::Layout::Indented));
}

/// Sorts arguments into those that are listed and those that get a block. Each ends up in one or the other.
class ArgumentReader
{
public:
    ArgumentReader(std::string_view tool, Room room)
        : m_tool(tool)
        , m_room(room)
    {
    }

    std::vector<Block> read(const Json &arguments) &&
    {
        if (arguments.isObject() && arguments.size() > 0)
            readMembers(arguments, {});
        else
            readValue(arguments, {}, {});
        if (!m_list.empty()) {
            m_list.pop_back();
            Block list{.kind = Block::Kind::Code, .texts = markedBlock(m_list).texts, .language = "json"};
            list = fitted(std::move(list), {}, m_room);
            list.label = m_tool.empty()   ? QObject::tr("Details")
                       : m_blocks.empty() ? QObject::tr("Arguments")
                                          : QObject::tr("Other arguments");
            list.source = toQString(arguments.toText(Json::Layout::Indented));
            m_blocks.push_back(std::move(list));
        }
        return std::move(m_blocks);
    }

private:
    struct Place {
        std::string name; ///< As in "edits[2].path".
        std::string key; ///< The last in that name.
        std::string file; ///< The path that the nearest enclosing object gives.
        int depth = 0;
    };

    void readMembers(const Json &object, Place place)
    {
        const FileKeys keys = fileKeysOf(m_tool, object);
        if (!keys.path.empty())
            place.file = object[keys.path].string();
        const bool isPathALabel = !keys.after.empty() && !place.file.empty()
                               && place.file.size() <= longestLabel
                               && lineOf(place.file) == toQString(place.file);
        for (const auto &[key, value] : object.members()) {
            const Place inner{place.name.empty() ? key : place.name + '.' + key, key, place.file,
                              place.depth + 1};
            if (!keys.after.empty() && key == keys.after) {
                addFile(keys.before.empty()
                            ? newFileBlock(value.string())
                            : diffBlock(object[keys.before].string(), value.string(), unchangedIn(m_room)),
                        place.file, inner.name);
            } else if (key.empty() || (key != keys.before && (key != keys.path || !isPathALabel))) {
                readValue(value, object, inner);
            }
        }
    }

    void readValue(const Json &value, const Json &siblings, const Place &place)
    {
        if (value.isString() && place.name.size() <= longestLabel)
            return readText(value, siblings, place);
        if (value.size() == 0 || place.depth >= deepestText || value.items().size() > mostItemsWithText)
            return list(place.name, value);
        const size_t listedBefore = m_list.size();
        const size_t blocksBefore = m_blocks.size();
        if (value.isObject())
            readMembers(value, place);
        for (size_t index = 0; index < value.items().size(); ++index)
            readValue(
                value.at(index), siblings,
                {place.name + '[' + std::to_string(index) + ']', place.key, place.file, place.depth + 1});
        // With no text in it that needs a block, it reads better whole.
        if (m_blocks.size() == blocksBefore) {
            m_list.resize(listedBefore);
            list(place.name, value);
        }
    }

    void readText(const Json &value, const Json &siblings, const Place &place)
    {
        const QString language = languageOfArgument(m_tool, siblings, place.key, value.string());
        // The words of an argument vector are no commands of their own.
        const bool isWord =
            place.name.ends_with(']') && value.string().find_first_of(" ;&|") == std::string::npos;
        if (language != u"shell" && isPatch(value.string())) {
            for (Block &block : patchBlocks(value.string(), unchangedIn(m_room))) {
                const std::string file = block.label.isEmpty() ? place.file : block.label.toStdString();
                addFile(std::move(block), file, place.name);
            }
        } else if (needsABlock(value) || (!language.isEmpty() && !isWord)) {
            m_blocks.push_back(fitted(textBlock(value.string(), language), place.name, m_room));
        } else {
            list(place.name, value);
        }
    }

    void addFile(Block block, const std::string &file, const std::string &argument)
    {
        block.language = languageOfFile(file);
        m_blocks.push_back(fitted(std::move(block), file.empty() ? argument : file, m_room));
    }

    void list(const std::string &name, const Json &value) { m_list += listedLine(name, value) + '\n'; }

    std::string_view m_tool;
    Room m_room;
    std::string m_list;
    std::vector<Block> m_blocks;
};

void append(std::vector<Block> &blocks, std::vector<Block> more)
{
    std::ranges::move(more, std::back_inserter(blocks));
}

} // namespace

Block fitted(Block block, std::string_view name, Room room)
{
    block.label = lineOf(name);
    block.labelIsName = !name.empty();
    block.wraps = true;
    block.maxLines = room.lines;
    block.showsAll = room.showsAll;
    return block;
}

Unchanged unchangedIn(Room room)
{
    return room.showsAll ? Unchanged::Shown : Unchanged::Folded;
}

std::vector<Block> argumentBlocks(std::string_view tool, const Json &arguments, Room room)
{
    if (!arguments.exists())
        return {};
    const Json sent = asSent(arguments);
    if (!hasDoubledKey(sent))
        return ArgumentReader(tool, room).read(sent);
    std::vector<Block> blocks{warningBlock(QObject::tr(
        "A key is given more than once. Each value is shown, since tools differ in which they use."))};
    append(blocks, ArgumentReader(tool, room).read(withNumberedKeys(sent)));
    return blocks;
}

std::vector<Block> callBlocks(std::string_view tool, const Json &arguments, const CallFacts &facts, Room room)
{
    // A change is what is being judged, so it gets more room than an argument.
    std::vector<Block> blocks = changeBlocks(facts.changes, {2 * room.lines, room.showsAll});
    const auto isAnArgument = [&](const std::string &text) {
        return std::ranges::any_of(arguments.members(),
                                   [&](const auto &each) { return each.value.is(text); });
    };
    if (blocks.empty() && !facts.title.empty() && facts.title != tool && !isAnArgument(facts.title))
        blocks.push_back(markedBlock(facts.title));
    // A call that is described may well have no arguments, which is not worth a block.
    if (facts == CallFacts() || arguments != Json::object())
        append(blocks, argumentBlocks(tool, argumentsBeside(facts.changes, tool, arguments), room));
    std::string places;
    for (const Json &place : facts.changes.size() > 0 ? std::span<const Json>() : facts.places.items()) {
        if (!isAnArgument(placeText(place)) && placeText(place) != ".")
            places += (places.empty() ? "" : "\n") + placeText(place);
    }
    if (!places.empty()) {
        blocks.push_back(fitted(textBlock(places, {}), {}, room));
        blocks.back().label = QObject::tr("Where");
    }
    return blocks;
}

std::vector<Block> partBlocks(const Question &question, size_t part, Room room)
{
    std::vector<Block> blocks;
    if (!question.actions.empty()) {
        const Question::Action &action = question.actions[part];
        if (action.description != question.prompt)
            blocks = markedMarkdown(action.description);
        if (!action.facts.output.empty())
            blocks.push_back(markedBlock(action.facts.output));
        append(blocks, callBlocks(action.name, action.arguments, action.facts, room));
    }
    if (part + 1 == partCountOf(question))
        append(blocks, argumentBlocks({}, detailsBesideTheForm(question), room));
    return blocks;
}

std::vector<Block> editBlocks(std::string_view tool, const Json &before, const Json &after, Room room)
{
    const FileKeys keys = fileKeysOf(tool, before);
    std::vector<Block> blocks;
    for (const auto &[path, old, now] : editsBetween(before, after)) {
        const bool areTexts = old.isString() && now.isString();
        const auto textOf = [areTexts](const Json &value) {
            return areTexts ? value.string() : value.exists() ? value.serialize(Json::Layout::Indented) : "";
        };
        Block block = diffBlock(textOf(old), textOf(now), unchangedIn(room));
        block.language = !areTexts ? "json"
                       : path == keys.before || path == keys.after
                           ? languageOfFile(before[keys.path].string())
                           : languageOfArgument(tool, before, path, old.string());
        block.caption = QObject::tr("edited");
        blocks.push_back(fitted(std::move(block), path, room));
    }
    return blocks;
}

QString summaryOf(const Json &arguments)
{
    const Json sent = asSent(arguments);
    if (!sent.isObject())
        return sent.exists() ? lineOf(sent.toText()) : QString();
    const Json every = hasDoubledKey(sent) ? withNumberedKeys(sent) : sent;
    std::string summary;
    for (const auto &[key, value] : every.members())
        summary += (summary.empty() ? "" : ", ") + key + ": " + value.serialize();
    return lineOf(summary);
}

} // namespace sightglass
