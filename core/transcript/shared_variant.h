#pragma once

#include <concepts>
#include <memory>
#include <variant>

namespace sightglass {

/// A variant that is as small as a pointer and an index, whatever its types. Copies share a large value until
/// one is edited, and each may belong to another thread.
template <typename... Types>
class SharedVariant
{
    template <typename T>
    static constexpr bool isShared = sizeof(T) > sizeof(std::shared_ptr<void>);
    template <typename T>
    using Stored = std::conditional_t<isShared<T>, std::shared_ptr<T>, T>;

public:
    SharedVariant() = default;
    template <typename T>
        requires(std::same_as<T, Types> || ...)
    SharedVariant(T value)
    {
        if constexpr (isShared<T>)
            m_value = std::make_shared<T>(std::move(value));
        else
            m_value = std::move(value);
    }

    size_t index() const { return m_value.index(); }

    /// Null if it holds another type. An edit may leave the pointer dangling.
    template <typename T>
    const T *as() const
    {
        const auto *stored = std::get_if<Stored<T>>(&m_value);
        return stored ? addressIn(*stored) : nullptr;
    }

    /// It must hold that type.
    template <typename T>
    T &edit()
    {
        auto &stored = std::get<Stored<T>>(m_value);
        if constexpr (isShared<T>) {
            if (stored.use_count() > 1)
                stored = std::make_shared<T>(*stored);
            return *stored;
        } else {
            return stored;
        }
    }

    decltype(auto) visit(auto &&visitor) const
    {
        return std::visit([&](const auto &stored) -> decltype(auto) { return visitor(*addressIn(stored)); },
                          m_value);
    }

    bool operator==(const SharedVariant &other) const
    {
        return visit([&other]<typename T>(const T &value) {
            const T *theirs = other.template as<T>();
            return theirs && (theirs == &value || *theirs == value);
        });
    }

private:
    template <typename T>
    static const T *addressIn(const T &stored)
    {
        return &stored;
    }
    template <typename T>
    static const T *addressIn(const std::shared_ptr<T> &stored)
    {
        return stored.get();
    }

    std::variant<Stored<Types>...> m_value;
};

} // namespace sightglass
