#include "core/json/json.h"

#include "core/json/string_map.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace sightglass {
namespace {

constinit const Json absent;
constexpr double largestExactInteger = 9007199254740991.0;

template <typename T>
T &unshared(std::shared_ptr<T> &node)
{
    if (node.use_count() > 1)
        node = std::make_shared<T>(*node);
    return *node;
}

bool isPlainInteger(std::string_view digits)
{
    return digits.find_first_of(".eE") == std::string_view::npos && digits != "-0";
}

} // namespace

struct Json::Object {
    static constexpr size_t largestUnindexed = 32;

    std::vector<Member> members;
    // Kept up to date by writers and never built on demand, since two threads may be reading.
    std::optional<StringMap<size_t>> index;

    std::optional<size_t> find(std::string_view key, size_t limit = SIZE_MAX) const
    {
        if (index) {
            const size_t *position = lookUp(*index, key);
            return position ? std::optional(*position) : std::nullopt;
        }
        for (size_t position = 0; position < std::min(limit, members.size()); ++position) {
            if (members[position].key == key)
                return position;
        }
        return std::nullopt;
    }

    void indexFrom(size_t first)
    {
        if (!index && members.size() <= largestUnindexed)
            return;
        if (!index) {
            index.emplace();
            first = 0;
        }
        for (size_t position = first; position < members.size(); ++position)
            (*index)[members[position].key] = position;
    }
};

Json::Json(double value)
{
    if (!std::isfinite(value)) {
        m_value = nullptr;
        return;
    }
    std::array<char, 32> buffer{};
    const bool whole = value == std::trunc(value) && std::abs(value) <= largestExactInteger;
    const auto written = whole ? std::to_chars(buffer.begin(), buffer.end(), static_cast<int64_t>(value))
                               : std::to_chars(buffer.begin(), buffer.end(), value);
    m_value = Number{std::string(buffer.begin(), written.ptr)};
}

Json Json::array(std::vector<Json> items)
{
    Json json;
    json.m_value = std::make_shared<Array>(std::move(items));
    return json;
}

Json Json::object()
{
    return object(std::vector<Member>());
}

Json Json::object(std::vector<Member> members)
{
    auto node = std::make_shared<Object>();
    node->members = std::move(members);
    if (node->members.size() > Object::largestUnindexed)
        node->index.emplace(node->members.size());

    size_t kept = 0;
    for (Member &member : node->members) {
        if (!member.value.exists())
            continue;
        if (const auto earlier = node->find(member.key, kept)) {
            node->members[*earlier].value = std::move(member.value);
            continue;
        }
        if (node->index)
            node->index->emplace(member.key, kept);
        if (&member != &node->members[kept])
            node->members[kept] = std::move(member);
        ++kept;
    }
    node->members.resize(kept);

    Json json;
    json.m_value = std::move(node);
    return json;
}

Json Json::number(std::string_view digits)
{
    Json json;
    json.m_value = Number{std::string(digits)};
    return json;
}

bool Json::isTrue() const
{
    return isBool() && std::get<bool>(m_value);
}

const std::string &Json::string() const
{
    static const std::string empty;
    const auto *text = std::get_if<std::string>(&m_value);
    return text ? *text : empty;
}

std::string_view Json::digits() const
{
    const auto *number = std::get_if<Number>(&m_value);
    return number ? std::string_view(number->digits) : std::string_view();
}

std::optional<double> Json::toDouble() const
{
    const std::string_view text = digits();
    double value = 0;
    if (text.empty() || std::from_chars(text.begin(), text.end(), value).ec != std::errc())
        return std::nullopt;
    return value;
}

std::optional<int64_t> Json::toInteger() const
{
    const auto value = toDouble();
    if (!value || *value != std::trunc(*value) || std::abs(*value) > largestExactInteger)
        return std::nullopt;
    return static_cast<int64_t>(*value);
}

std::span<const Json> Json::items() const
{
    const auto *node = std::get_if<std::shared_ptr<Array>>(&m_value);
    return node && *node ? std::span<const Json>(**node) : std::span<const Json>();
}

std::span<const Json::Member> Json::members() const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    return node && *node ? std::span<const Member>((*node)->members) : std::span<const Member>();
}

size_t Json::size() const
{
    return isArray() ? items().size() : members().size();
}

std::optional<size_t> Json::positionOf(std::string_view key) const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    return node && *node ? (*node)->find(key) : std::nullopt;
}

const Json &Json::operator[](std::string_view key) const
{
    const auto position = positionOf(key);
    return position ? members()[*position].value : absent;
}

const Json &Json::at(size_t index) const
{
    return index < items().size() ? items()[index] : absent;
}

std::string Json::toText(Layout layout) const
{
    return isString() || !exists() ? string() : serialize(layout);
}

int Json::depth() const
{
    if (!isArray() && !isObject())
        return 0;
    int deepest = 0;
    for (const Json &item : items())
        deepest = std::max(deepest, item.depth());
    for (const Member &member : members())
        deepest = std::max(deepest, member.value.depth());
    return deepest + 1;
}

std::string &Json::editString()
{
    return isString() ? std::get<std::string>(m_value) : m_value.emplace<std::string>();
}

std::vector<Json> &Json::editItems()
{
    if (!isArray())
        *this = array();
    return unshared(std::get<std::shared_ptr<Array>>(m_value));
}

Json::Object &Json::editObject()
{
    if (!isObject())
        *this = object();
    return unshared(std::get<std::shared_ptr<Object>>(m_value));
}

Json *Json::edit(std::string_view key)
{
    const auto position = positionOf(key);
    return position ? &editObject().members[*position].value : nullptr;
}

void Json::set(std::string_view key, Json value)
{
    if (!value.exists())
        take(key);
    else if (Json *held = edit(key))
        *held = std::move(value);
    else
        insert(members().size(), std::string(key), std::move(value));
}

void Json::insert(size_t position, std::string key, Json value)
{
    Object &node = editObject();
    node.members.insert(node.members.begin() + position, {std::move(key), std::move(value)});
    node.indexFrom(position);
}

Json Json::take(std::string_view key)
{
    const auto position = positionOf(key);
    if (!position)
        return {};
    Object &node = editObject();
    Json value = std::move(node.members[*position].value);
    if (node.index)
        node.index->erase(node.members[*position].key);
    node.members.erase(node.members.begin() + *position);
    node.indexFrom(*position);
    return value;
}

bool Json::operator==(const Json &other) const
{
    if (type() != other.type() || size() != other.size())
        return false;
    switch (type()) {
    case Type::Absent:
    case Type::Null:
        return true;
    case Type::Bool:
        return isTrue() == other.isTrue();
    case Type::Number:
        // Two long integers can differ and still round to one double.
        if (digits() == other.digits() || (isPlainInteger(digits()) && isPlainInteger(other.digits())))
            return digits() == other.digits();
        return toDouble() && toDouble() == other.toDouble();
    case Type::String:
        return string() == other.string();
    case Type::Array:
        return items().data() == other.items().data() || std::ranges::equal(items(), other.items());
    case Type::Object:
        return members().data() == other.members().data()
            || std::ranges::all_of(members(),
                                   [&](const Member &each) { return each.value == other[each.key]; });
    }
    return false;
}

} // namespace sightglass
