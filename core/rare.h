#pragma once

#include <memory>

namespace sightglass {

/// A member that nearly always has its default value, and then takes only the room of a pointer.
template <typename T>
class Rare
{
public:
    Rare() = default;
    Rare(T value)
        : m_value(value == usual() ? nullptr : std::make_unique<T>(std::move(value)))
    {
    }
    Rare(const Rare &other)
        : m_value(other.m_value ? std::make_unique<T>(*other) : nullptr)
    {
    }
    Rare(Rare &&) noexcept = default;
    Rare &operator=(Rare other) noexcept
    {
        m_value = std::move(other.m_value);
        return *this;
    }
    ~Rare() = default;

    const T &operator*() const { return m_value ? *m_value : usual(); }
    const T *operator->() const { return &**this; }
    T &edit()
    {
        if (!m_value)
            m_value = std::make_unique<T>();
        return *m_value;
    }

    bool operator==(const Rare &other) const { return m_value == other.m_value || **this == *other; }

private:
    static const T &usual()
    {
        static const T value{};
        return value;
    }

    std::unique_ptr<T> m_value;
};

} // namespace sightglass
