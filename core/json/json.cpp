#include "core/json/json.h"

#include "core/json/same_name.h"
#include "core/json/sequence.h"
#include "core/json/string_map.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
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

bool isPlainInteger(std::string_view digits)
{
    return digits.find_first_of(".eE") == std::string_view::npos && digits != "-0";
}

/// What few objects need, and which would double the size of all the others.
struct ObjectExtras {
    std::vector<Json::Member> overridden;
    /// Empty for a small object. Kept up to date by writers and never built on demand, since two threads may
    /// be reading.
    StringMap<size_t> index;
    size_t firstNumber = 0; ///< What the index calls the first member.
};

} // namespace

struct Json::Array {
    explicit Array(std::vector<Json> given)
        : items(std::move(given))
    {
    }

    Sequence<Json> items;
    Extent extent;
};

struct Json::Object {
    static constexpr size_t largestUnindexed = 32;

    explicit Object(std::vector<Member> given)
        : members(std::move(given))
    {
        std::vector<Member> &all = members.asVector();
        if (all.size() > largestUnindexed)
            editExtras().index.reserve(all.size());
        size_t kept = 0;
        for (Member &member : all) {
            if (!member.value.exists())
                continue;
            const bool mayRecur = (keySizes & bitFor(member.key)) != 0;
            if (const Member *earlier = mayRecur ? findAmongFirst(kept, member.key) : nullptr) {
                std::swap(all[earlier - all.data()].value, member.value);
                editExtras().overridden.push_back(std::move(member));
                continue;
            }
            keySizes |= bitFor(member.key);
            if (all.size() > largestUnindexed)
                extras->index.emplace(member.key, kept);
            if (&member != &all[kept])
                all[kept] = std::move(member);
            ++kept;
        }
        if (kept < all.size())
            all.resize(kept);
    }

    Object(const Object &other)
        : members(other.members)
        , keySizes(other.keySizes)
        , extras(other.extras ? std::make_unique<ObjectExtras>(*other.extras) : nullptr)
        , extent(other.extent)
    {
    }

    static uint64_t bitFor(std::string_view key) { return uint64_t{1} << key.size() % 64; }
    bool isIndexed() const { return extras && !extras->index.empty(); }
    size_t positionOf(const Member &member) const { return &member - members.all().data(); }

    /// Much of an event's cost is here.
    const Member *find(std::string_view key) const
    {
        if ((keySizes & bitFor(key)) == 0)
            return nullptr;
        if (!extras && key.size() >= sizeof(uint32_t) && key.size() < sizeof(uint64_t))
            return findByEnds<uint32_t>(key);
        if (!extras && key.size() >= sizeof(uint64_t) && key.size() <= 2 * sizeof(uint64_t))
            return findByEnds<uint64_t>(key);
        if (!extras && key.size() >= sizeof(uint16_t) && key.size() < sizeof(uint32_t))
            return findByEnds<uint16_t>(key);
        return findAmongFirst(SIZE_MAX, key);
    }

    /// As isSameName(), but with the size of the words chosen once.
    template <typename Word>
    const Member *findByEnds(std::string_view key) const
    {
        for (const Member &member : members) {
            if (member.key.size() == key.size() && haveSameEnds<Word>(key, member.key))
                return &member;
        }
        return nullptr;
    }

    const Member *findAmongFirst(size_t count, std::string_view key) const;

    ObjectExtras &editExtras()
    {
        if (!extras)
            extras = std::make_unique<ObjectExtras>();
        return *extras;
    }

    void insert(size_t position, Member member)
    {
        const bool movesFront = isIndexed() && members.isNearFront(position);
        keySizes |= bitFor(member.key);
        members.insert(position, std::move(member));
        if (movesFront) {
            --extras->firstNumber;
            renumber(0, position + 1);
        } else if (isIndexed() || members.size() > largestUnindexed) {
            renumber(isIndexed() ? position : 0, members.size());
        }
    }

    void erase(size_t position)
    {
        if (!isIndexed())
            return members.erase(position);
        const bool movesFront = members.isNearFront(position);
        extras->index.erase(members[position].key);
        members.erase(position);
        extras->firstNumber += movesFront ? 1 : 0;
        renumber(movesFront ? 0 : position, movesFront ? position : members.size());
    }

    void renumber(size_t first, size_t end)
    {
        ObjectExtras &own = editExtras();
        for (size_t position = first; position < end; ++position)
            own.index[members[position].key] = own.firstNumber + position;
    }

    Sequence<Member> members;
    uint64_t keySizes =
        0; ///< A bit for the size of each key. Most keys that are missing are so known at once.
    std::unique_ptr<ObjectExtras> extras;
    Extent extent;
};

const Json::Member *Json::Object::findAmongFirst(size_t count, std::string_view key) const
{
    if (isIndexed()) {
        const size_t *number = lookUp(extras->index, key);
        return number ? &members.all()[*number - extras->firstNumber] : nullptr;
    }
    for (const Member &member : members.all().first(std::min(count, members.size()))) {
        if (member.key == key)
            return &member;
    }
    return nullptr;
}

Json::Json(double value)
{
    if (!std::isfinite(value)) {
        m_value = nullptr;
        return;
    }
    std::array<char, 32> buffer{};
    const bool whole = value == std::trunc(value) && std::abs(value) <= largestExactInteger;
    char *const end = buffer.data() + buffer.size();
    const auto written = whole ? std::to_chars(buffer.data(), end, static_cast<int64_t>(value))
                               : std::to_chars(buffer.data(), end, value);
    m_value = Number{std::string(buffer.data(), written.ptr)};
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
    Json json;
    json.m_value = std::make_shared<Object>(std::move(members));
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

std::string_view Json::digits() const
{
    const auto *number = std::get_if<Number>(&m_value);
    return number ? std::string_view(number->digits) : std::string_view();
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
    return node && *node ? (*node)->items.all() : std::span<const Json>();
}

std::span<const Json::Member> Json::members() const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    return node && *node ? (*node)->members.all() : std::span<const Member>();
}

std::span<const Json::Member> Json::overriddenMembers() const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    return node && *node && (*node)->extras ? std::span<const Member>((*node)->extras->overridden)
                                            : std::span<const Member>();
}

size_t Json::size() const
{
    return isArray() ? items().size() : members().size();
}

std::optional<size_t> Json::positionOf(std::string_view key) const
{
    const auto *node = std::get_if<std::shared_ptr<Object>>(&m_value);
    const Member *member = node && *node ? (*node)->find(key) : nullptr;
    return member ? std::optional((*node)->positionOf(*member)) : std::nullopt;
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
    return node.items.asVector();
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
    const size_t position = (*node)->positionOf(*member);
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
    node.insert(position, {std::move(key), std::move(value)});
}

Json Json::take(std::string_view key)
{
    const auto position = positionOf(key);
    if (!position)
        return {};
    Object &node = editObject();
    Json value = std::move(node.members[*position].value);
    node.extent.note(value, {}, key);
    node.erase(*position);
    return value;
}

void Json::insertItem(size_t position, Json item)
{
    Array &node = editArray();
    node.extent.note({}, item);
    node.items.insert(position, std::move(item));
}

Json Json::takeItem(size_t position)
{
    Array &node = editArray();
    Json item = std::move(node.items[position]);
    node.extent.note(item, {});
    node.items.erase(position);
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
