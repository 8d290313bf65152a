#include "core/json/json.h"

#include "core/json/string_map.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

namespace sightglass {
namespace {

constinit const Json absent;
constexpr double largestExactInteger = 9007199254740991.0;
constexpr size_t valueWeight = 32;

/// A figure that is worked out when it is first wanted, perhaps by two threads at once. It is never zero.
class Remembered
{
public:
    Remembered() = default;
    Remembered(const Remembered &other)
        : m_figure(other.known())
    {
    }
    Remembered &operator=(const Remembered &) = delete;

    size_t known() const { return m_figure.load(std::memory_order_relaxed); }
    void remember(size_t figure) const { m_figure.store(figure, std::memory_order_relaxed); }
    size_t get(const auto &workOut) const
    {
        if (known() == 0)
            remember(workOut());
        return known();
    }

private:
    mutable std::atomic<size_t> m_figure = 0;
};

struct Extent {
    Remembered weight;
    Remembered depth;

    void forget() const
    {
        weight.remember(0);
        depth.remember(0);
    }

    /// The container has `added` in place of `removed`. Either may be absent, and then `key` comes or goes.
    void note(const Json &removed, const Json &added, std::string_view key = {}) const
    {
        const auto weightOf = [&](const Json &value) {
            return value.exists() ? key.size() + value.weight() : 0;
        };
        if (weight.known() != 0)
            weight.remember(weight.known() + weightOf(added) - weightOf(removed));
        depth.remember(0);
    }
};

template <typename T>
T &unshared(std::shared_ptr<T> &node)
{
    if (node.use_count() > 1)
        node = std::make_shared<T>(*node);
    return *node;
}

template <typename Word>
bool haveSameEnds(std::string_view first, std::string_view second)
{
    const auto wordAt = [](const char *bytes) {
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    };
    const size_t last = first.size() - sizeof(Word);
    return wordAt(&first[0]) == wordAt(&second[0]) && wordAt(&first[last]) == wordAt(&second[last]);
}

/// Two words, which may overlap, cover nearly any key, and are compared in less time than calling memcmp
/// takes.
inline bool isSameKey(std::string_view first, std::string_view second)
{
    const size_t size = first.size();
    if (size != second.size())
        return false;
    if (size >= sizeof(uint32_t) && size <= 2 * sizeof(uint32_t))
        return haveSameEnds<uint32_t>(first, second);
    if (size >= sizeof(uint64_t) && size <= 2 * sizeof(uint64_t))
        return haveSameEnds<uint64_t>(first, second);
    return first == second;
}

bool isPlainInteger(std::string_view digits)
{
    return digits.find_first_of(".eE") == std::string_view::npos && digits != "-0";
}

} // namespace

struct Json::Array {
    std::vector<Json> items;
    Extent extent;
};

struct Json::Object {
    static constexpr size_t largestUnindexed = 32;

    std::vector<Member> members;
    std::vector<Member> overridden;
    // Kept up to date by writers and never built on demand, since two threads may be reading.
    std::optional<StringMap<size_t>> index;
    Extent extent;

    /// Looks among the first `count` members. Most of an event's cost is here.
    const Member *find(std::string_view key, size_t count) const
    {
        if (index)
            return findIndexed(key);
        for (const Member &member : std::span(members).first(count)) {
            if (isSameKey(member.key, key))
                return &member;
        }
        return nullptr;
    }
    const Member *find(std::string_view key) const { return find(key, members.size()); }

    [[gnu::noinline]] const Member *findIndexed(std::string_view key) const
    {
        const size_t *position = lookUp(*index, key);
        return position ? &members[*position] : nullptr;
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
    auto node = std::make_shared<Array>();
    node->items = std::move(items);
    Json json;
    json.m_value = std::move(node);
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
        if (const Member *earlier = node->find(member.key, kept)) {
            std::swap(node->members[earlier - node->members.data()].value, member.value);
            node->overridden.push_back(std::move(member));
            continue;
        }
        if (node->index)
            node->index->emplace(member.key, kept);
        if (&member != &node->members[kept])
            node->members[kept] = std::move(member);
        ++kept;
    }
    if (kept < node->members.size())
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
    if (const auto *text = std::get_if<std::string>(&m_value))
        return *text;
    static const std::string empty;
    return empty;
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
    return node && *node ? std::span<const Json>((*node)->items) : std::span<const Json>();
}

std::span<const Json::Member> Json::members() const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    return node && *node ? std::span<const Member>((*node)->members) : std::span<const Member>();
}

std::span<const Json::Member> Json::overriddenMembers() const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    return node && *node ? std::span<const Member>((*node)->overridden) : std::span<const Member>();
}

size_t Json::size() const
{
    return isArray() ? items().size() : members().size();
}

std::optional<size_t> Json::positionOf(std::string_view key) const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    const Member *member = node && *node ? (*node)->find(key) : nullptr;
    return member ? std::optional<size_t>(member - (*node)->members.data()) : std::nullopt;
}

const Json &Json::operator[](std::string_view key) const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    const Member *member = node && *node ? (*node)->find(key) : nullptr;
    return member ? member->value : absent;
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
    const auto count = [this] {
        int deepest = 0;
        for (const Json &item : items())
            deepest = std::max(deepest, item.depth());
        for (const Member &member : members())
            deepest = std::max(deepest, member.value.depth());
        return static_cast<size_t>(deepest) + 1;
    };
    if (const auto *node = std::get_if<std::shared_ptr<Array>>(&m_value); node && *node)
        return static_cast<int>((*node)->extent.depth.get(count));
    if (const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value); node && *node)
        return static_cast<int>((*node)->extent.depth.get(count));
    return 0;
}

size_t Json::weight() const
{
    const auto count = [this] {
        size_t total = valueWeight;
        for (const Json &item : items())
            total += item.weight();
        for (const Member &member : members())
            total += member.key.size() + member.value.weight();
        return total;
    };
    if (const auto *node = std::get_if<std::shared_ptr<Array>>(&m_value); node && *node)
        return (*node)->extent.weight.get(count);
    if (const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value); node && *node)
        return (*node)->extent.weight.get(count);
    return exists() ? valueWeight + string().size() + digits().size() : 0;
}

std::string &Json::editString()
{
    return isString() ? std::get<std::string>(m_value) : m_value.emplace<std::string>();
}

std::vector<Json> &Json::editItems()
{
    Array &node = editArray();
    node.extent.forget();
    return node.items;
}

Json::Array &Json::editArray()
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
    auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    const Member *member = node && *node ? (*node)->find(key) : nullptr;
    if (!member)
        return nullptr;
    const auto position = member - (*node)->members.data();
    Object &own = unshared(*node);
    own.extent.forget();
    return &own.members[position].value;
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
    node.extent.note({}, value, key);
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
    node.extent.note(value, {}, key);
    if (node.index)
        node.index->erase(node.members[*position].key);
    node.members.erase(node.members.begin() + *position);
    node.indexFrom(*position);
    return value;
}

void Json::insertItem(size_t position, Json item)
{
    Array &node = editArray();
    node.extent.note({}, item);
    node.items.insert(node.items.begin() + position, std::move(item));
}

Json Json::takeItem(size_t position)
{
    Array &node = editArray();
    Json item = std::move(node.items[position]);
    node.extent.note(item, {});
    node.items.erase(node.items.begin() + position);
    return item;
}

Json Json::exchange(size_t position, Json value)
{
    Json &held = isArray() ? editArray().items[position] : editObject().members[position].value;
    (isArray() ? editArray().extent : editObject().extent).note(held, value);
    return std::exchange(held, std::move(value));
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
