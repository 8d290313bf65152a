#pragma once

#include "core/events/event.h"
#include "core/events/extension_words.h"

#include <algorithm>
#include <array>

// What AG-UI has no event for travels as CUSTOM `sightglass.*`, so an export loses none of it. Each such
// event is a struct with a Layout, which is all that is needed to write and read it.
namespace sightglass::extension {

/// The event's name, and then a key for each member of its struct, in their order. A key that ends in "?" is
/// left out while its member is empty, false or the first of its enum. So is an absent Json or optional.
template <size_t Count>
struct Layout {
    constexpr Layout(std::string_view name, const auto &...keys)
        : name(name)
        , keys{keys...}
    {
    }

    std::string_view name;
    std::array<std::string_view, Count> keys;
};
template <typename... Keys>
Layout(std::string_view, const Keys &...) -> Layout<sizeof...(Keys)>;

namespace detail {

template <typename T>
Json toJson(T member)
{
    if constexpr (Word<T>)
        return nameOf(member);
    else if constexpr (requires { member.has_value(); })
        return member ? toJson(std::move(*member)) : Json();
    else
        return Json(std::move(member));
}

/// Any agent can send these events, so a value of another type, or an unknown word, counts as absent.
template <typename T>
std::optional<T> fromJson(const Json &json)
{
    if constexpr (Word<T>) {
        constexpr auto names = namesOf(T());
        const size_t index = std::ranges::find(names, json.string()) - names.begin();
        return index < names.size() ? std::optional(T(index)) : std::nullopt;
    } else if constexpr (std::same_as<T, std::string>) {
        return json.isString() ? std::optional(json.string()) : std::nullopt;
    } else if constexpr (std::same_as<T, bool>) {
        return json.isBool() ? std::optional(json.isTrue()) : std::nullopt;
    } else if constexpr (std::same_as<T, int64_t>) {
        return json.toInteger();
    } else {
        return std::optional<Json>(json);
    }
}

/// Calls `visit(key, member, isLeftOutIfEmpty)`. It does not compile unless each member has one key.
template <typename T, typename Visit>
void forEachMember(T &value, const Visit &visit)
{
    constexpr size_t count = T::layout.keys.size();
    size_t index = 0;
    [[maybe_unused]] const auto next = [&](auto &member) {
        const std::string_view key = T::layout.keys.at(index++);
        visit(key.substr(0, key.find('?')), member, key.ends_with('?'));
    };
    [[maybe_unused]] const auto all = [&](auto &...members) { (next(members), ...); };
    if constexpr (count == 0) {
        static_assert(std::is_empty_v<T>);
    } else if constexpr (count == 1) {
        auto &[a] = value;
        all(a);
    } else if constexpr (count == 2) {
        auto &[a, b] = value;
        all(a, b);
    } else if constexpr (count == 3) {
        auto &[a, b, c] = value;
        all(a, b, c);
    } else if constexpr (count == 4) {
        auto &[a, b, c, d] = value;
        all(a, b, c, d);
    } else if constexpr (count == 5) {
        auto &[a, b, c, d, e] = value;
        all(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto &[a, b, c, d, e, f] = value;
        all(a, b, c, d, e, f);
    } else {
        auto &[a, b, c, d, e, f, g] = value;
        all(a, b, c, d, e, f, g);
    }
}

} // namespace detail

/// The `value` of its CUSTOM event.
template <typename T>
Json valueOf(T value)
{
    std::vector<Json::Member> members;
    members.reserve(T::layout.keys.size());
    detail::forEachMember(value, [&]<typename M>(std::string_view key, M &member, bool isLeftOutIfEmpty) {
        if (!isLeftOutIfEmpty || member != M())
            members.push_back({std::string(key), detail::toJson(std::move(member))});
    });
    return Json::object(std::move(members));
}

/// `owner` is the id of the subagent that it comes from.
template <typename T>
Event eventOf(T value, const Json &owner = {})
{
    return Event::make(
        EventType::Custom,
        {{"name", T::layout.name}, {"value", valueOf(std::move(value))}, {"subagentRunId", owner}});
}

template <typename T>
bool is(const Event &event)
{
    return event.type == EventType::Custom && event["name"].is(T::layout.name);
}

/// The reverse of valueOf().
template <typename T>
T fromValue(const Json &json)
{
    T value;
    detail::forEachMember(value, [&]<typename M>(std::string_view key, M &member, bool) {
        if constexpr (requires { member.has_value(); })
            member = detail::fromJson<typename M::value_type>(json[key]);
        else
            member = detail::fromJson<M>(json[key]).value_or(M());
    });
    return value;
}

/// For an array of them.
template <typename T>
std::vector<T> listFrom(const Json &array)
{
    std::vector<T> values;
    std::ranges::transform(array.items(), std::back_inserter(values), fromValue<T>);
    return values;
}

namespace detail {

template <typename T>
std::optional<T> readCustom(const Event &event)
{
    return is<T>(event) ? std::optional(fromValue<T>(event["value"])) : std::nullopt;
}

} // namespace detail

/// Nothing for any other event.
template <typename T>
std::optional<T> read(const Event &event)
{
    // Every event is asked for a dozen of these, so this much is kept short enough to be inlined.
    if (event.type != EventType::Custom)
        return std::nullopt;
    return detail::readCustom<T>(event);
}

} // namespace sightglass::extension
