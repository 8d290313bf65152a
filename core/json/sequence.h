#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace sightglass {

/// A vector that also keeps room at its front, so that a list which an agent uses as a queue, or fills newest
/// first, is not moved whole at every change.
template <typename T>
class Sequence
{
public:
    explicit Sequence(std::vector<T> elements)
        : m_slots(std::move(elements))
    {
    }

    /// A copy is made to be edited, and without a little room its first new element would double it.
    Sequence(const Sequence &other)
    {
        m_slots.reserve(other.size() + other.size() / shortList);
        m_slots.assign(other.begin(), other.end());
    }
    Sequence &operator=(const Sequence &) = delete;
    ~Sequence() = default;

    std::span<const T> all() const { return std::span(m_slots).subspan(m_first); }
    auto begin() const { return m_slots.begin() + m_first; }
    auto end() const { return m_slots.end(); }
    size_t size() const { return m_slots.size() - m_first; }
    T &operator[](size_t position) { return m_slots[m_first + position]; }
    bool isNearFront(size_t position) const { return position + shortList < size() / 2; }

    /// Gives up the room at the front.
    std::vector<T> &asVector()
    {
        m_slots.erase(m_slots.begin(), m_slots.begin() + std::exchange(m_first, 0));
        return m_slots;
    }

    void insert(size_t position, T element)
    {
        if (!isNearFront(position)) {
            m_slots.insert(slotAt(position), std::move(element));
            return;
        }
        if (m_first == 0) {
            m_first = m_slots.size() / 2;
            m_slots.insert(m_slots.begin(), m_first, T());
        }
        --m_first;
        *std::move(slotAt(1), slotAt(position + 1), slotAt(0)) = std::move(element);
    }

    void erase(size_t position)
    {
        if (!isNearFront(position)) {
            m_slots.erase(slotAt(position));
            return;
        }
        std::move_backward(slotAt(0), slotAt(position), slotAt(position + 1));
        m_slots[m_first++] = T();
        if (m_first > size())
            asVector();
    }

private:
    static constexpr size_t shortList = 8;

    auto slotAt(size_t position) { return m_slots.begin() + m_first + position; }

    std::vector<T> m_slots;
    size_t m_first = 0;
};

} // namespace sightglass
