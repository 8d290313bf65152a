#pragma once

#include "core/result.h"

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sightglass {

/// A JSON value that keeps what was sent: the order of keys, the text of numbers, and halves of
/// surrogate pairs (strings are WTF-8, see text.h). Arrays and objects are shared until written to,
/// so a copy is cheap and may be handed to another thread.
///
/// A default-constructed value is *absent*, which is not null: reading a missing member gives it,
/// and storing it under a key stores nothing.
class Json
{
public:
    enum class Type { Absent, Null, Bool, Number, String, Array, Object };
    enum class Layout { Compact, Indented };
    struct Member;

    static constexpr int maxDepth = 512;

    Json() = default;
    Json(std::nullptr_t)
        : m_value(nullptr)
    {
    }
    Json(std::same_as<bool> auto value)
        : m_value(value)
    {
    }
    template <std::integral T>
        requires(!std::same_as<T, bool>)
    Json(T value)
        : m_value(Number{std::to_string(value)})
    {
    }
    Json(double value);
    Json(std::string text)
        : m_value(std::move(text))
    {
    }
    Json(std::string_view text)
        : m_value(std::in_place_type<std::string>, text)
    {
    }
    Json(const char *text)
        : Json(std::string_view(text))
    {
    }

    static Json array(std::vector<Json> items = {});
    static Json object();
    /// Absent values are left out; of two members with one key, the later value stands.
    static Json object(std::vector<Member> members);
    /// `digits` must be a JSON number.
    static Json number(std::string_view digits);
    /// A string, or absent if `text` is empty.
    static Json unlessEmpty(std::string_view text) { return text.empty() ? Json() : Json(text); }

    static Result<Json> parse(std::string_view text);
    /// The value that `text` holds, or absent if it is not JSON.
    static Json parseOrAbsent(std::string_view text);
    std::string serialize(Layout layout = Layout::Compact) const;

    Type type() const { return static_cast<Type>(m_value.index()); }
    bool exists() const { return type() != Type::Absent; }
    bool isNull() const { return type() == Type::Null; }
    /// Neither absent nor null.
    bool hasValue() const { return exists() && !isNull(); }
    bool isBool() const { return type() == Type::Bool; }
    bool isNumber() const { return type() == Type::Number; }
    bool isString() const { return type() == Type::String; }
    bool isArray() const { return type() == Type::Array; }
    bool isObject() const { return type() == Type::Object; }

    // Readers give an empty answer for a value of another type.
    bool isTrue() const;
    const std::string &string() const
    {
        const auto *text = std::get_if<std::string>(&m_value);
        return text ? *text : noString;
    }
    std::string_view digits() const;
    std::optional<double> toDouble() const;
    /// A whole number that JavaScript can hold exactly; 5.0 is one.
    std::optional<int64_t> toInteger() const;
    std::span<const Json> items() const;
    std::span<const Member> members() const;
    /// Those that gave way to a later one with the same key. Nothing else reads or writes them.
    std::span<const Member> overriddenMembers() const;
    size_t size() const;
    const Json &operator[](std::string_view key) const;
    const Json &at(size_t index) const;
    /// The string itself, or any other value as JSON.
    std::string toText(Layout layout = Layout::Compact) const;
    /// How many containers lie one inside another here.
    int depth() const;
    /// About the bytes that it would take if nothing in it were shared: its text, and 32 for each value.
    /// A container remembers this and its depth, so asking costs no more than building it did.
    size_t weight() const;

    // Writers turn a value of another type into an empty one of theirs first.
    std::string &editString();
    std::vector<Json> &editItems();
    /// The member's value, or null if there is none.
    Json *edit(std::string_view key);
    /// Storing an absent value removes the member.
    void set(std::string_view key, Json value);
    void insert(size_t position, std::string key, Json value);
    Json take(std::string_view key);
    std::optional<size_t> positionOf(std::string_view key) const;
    void append(Json item) { editItems().push_back(std::move(item)); }
    // These, insert() and take() keep the weight known, where other writers have it counted afresh.
    void insertItem(size_t position, Json item);
    Json takeItem(size_t position);
    /// Puts `value` in place of an item or of a member's value, and gives what was there.
    Json exchange(size_t position, Json value);

    /// Numbers compare by value, and objects whatever the order of their keys.
    bool operator==(const Json &other) const;
    bool is(std::string_view text) const { return isString() && string() == text; }

private:
    struct Number {
        std::string digits;
    };
    struct Array;
    struct Object;

    static inline const std::string noString;

    Array &editArray();
    Object &editObject();

    std::variant<std::monostate, std::nullptr_t, bool, Number, std::string, std::shared_ptr<Array>,
                 std::shared_ptr<Object>>
        m_value;
};

struct Json::Member {
    std::string key;
    Json value;
};

} // namespace sightglass
