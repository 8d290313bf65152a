#include "core/json/history_parser.h"

#include "core/json/scanner.h"
#include "core/json/splice.h"
#include "core/json/string_map.h"

#include <algorithm>
#include <memory_resource>

namespace sightglass {
namespace {

/// Takes `sign` off the start of `text` if it is there, and the whitespace around it.
bool takeSign(std::string_view &text, char sign)
{
    const auto skipWhitespace = [&] {
        while (!text.empty() && (text[0] == ' ' || text[0] == '\n' || text[0] == '\r' || text[0] == '\t'))
            text.remove_prefix(1);
    };
    skipWhitespace();
    if (!text.starts_with(sign))
        return false;
    text.remove_prefix(1);
    skipWhitespace();
    return true;
}

} // namespace

struct HistoryParser::Private {
    struct Item {
        Json value;
        int depth = 0;
        std::string_view bytes;
        Item *next = nullptr; ///< What followed it last time, and so most likely will again.
    };

    /// Reads the lists by itself, and leaves the parser only what lies around them. Absent if the text is not
    /// JSON, or one of the lists holds anything but objects.
    Json parse(std::string_view text)
    {
        std::string around;
        std::vector<Splice> lists;
        for (size_t found = 0; (found = text.find(keyEnd, found)) != std::string_view::npos;) {
            found += keyEnd.size();
            std::string_view rest = text.substr(found);
            if (!takeSign(rest, ':') || !takeSign(rest, '['))
                continue;
            around.append(text.substr(0, found)).append(":");
            Splice &list = lists.emplace_back(takeList(rest));
            if (!list.value.exists())
                return {};
            list.offset = around.size();
            around += "null ";
            text = rest;
            found = 0;
        }
        return lists.empty() ? Json::parseOrAbsent(text) : parseSpliced(around.append(text), lists);
    }

    /// `text` starts behind the opening bracket.
    Splice takeList(std::string_view &text)
    {
        std::vector<Json> values;
        int deepest = 0;
        Item unkept;
        for (Item *previous = &unkept; !takeSign(text, ']');) {
            if (!values.empty() && !takeSign(text, ','))
                return {};
            Item *item = previous->next;
            if (!item || !text.starts_with(item->bytes))
                item = itemAtStartOf(text, unkept);
            if (!item)
                return {};
            text.remove_prefix(item->bytes.size());
            values.push_back(item->value);
            deepest = std::max(deepest, item->depth);
            previous->next = item == &unkept ? nullptr : item;
            previous = item;
        }
        return {.value = Json::array(std::move(values)), .depth = deepest + 1};
    }

    Item *itemAtStartOf(std::string_view text, Item &unkept)
    {
        // A larger one is mostly one string, which is as quick to copy as to look up.
        constexpr size_t largestKept = 64 << 10;
        const std::optional<size_t> size = text.starts_with('{') ? JsonScanner().scan(text) : std::nullopt;
        const std::string_view bytes = text.substr(0, size.value_or(0));
        if (Item *seen = bytes.size() <= largestKept ? lookUp(items, bytes) : nullptr)
            return seen;
        const Json value = Json::parseOrAbsent(bytes);
        if (!value.exists())
            return nullptr;
        if (bytes.size() > largestKept)
            return &(unkept = {value, value.depth(), bytes});
        auto &[ownBytes, item] = *items.emplace(bytes, Item{value, value.depth()}).first;
        item.bytes = ownBytes;
        return &item;
    }

    std::string keyEnd; ///< The key with its closing quote.
    /// Items are compared in the order in which they came, which is quicker if they also lie in it.
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::pmr::string, Item, StringHash, std::equal_to<>> items{
        &memory}; ///< By their bytes.
};

HistoryParser::HistoryParser(std::string key)
    : m_private(std::make_unique<Private>())
{
    m_private->keyEnd = std::move(key) + '"';
}

HistoryParser::~HistoryParser() = default;

Result<Json> HistoryParser::parse(std::string_view text)
{
    Json json = m_private->parse(text);
    return json.exists() ? Result(std::move(json)) : Json::parse(text);
}

} // namespace sightglass
