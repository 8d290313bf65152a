#pragma once

#include <vector>

namespace sightglass {

/// The indexes from `first` up to, but without, `end`.
struct IndexRange {
    int first = 0;
    int end = 0;

    bool contains(int index) const { return index >= first && index < end; }
};

/// A stack of things by their heights. Sums are redone on demand and only from the first change on,
/// so changing the last height costs the same in a tall stack as in a short one.
class Heights
{
public:
    int count() const { return int(m_heights.size()); }
    int at(int index) const { return m_heights[index]; }
    /// `index` may be count().
    int top(int index) const;
    int total() const { return top(count()); }
    /// What covers `y`, or else the nearer end. The stack must not be empty.
    int indexAt(int y) const;
    /// What lies, at least partly, between `top` and `bottom`.
    IndexRange between(int top, int bottom) const;

    /// Returns whether that was a change.
    bool set(int index, int height);
    void insert(int index, int count);
    void remove(int index, int count);
    void resize(int count);

private:
    void forgetAfter(int index);

    std::vector<int> m_heights;
    mutable std::vector<int> m_tops{0};
};

} // namespace sightglass
