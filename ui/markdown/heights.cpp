#include "ui/markdown/heights.h"

#include <algorithm>

namespace sightglass {

int Heights::top(int index) const
{
    for (int known = int(m_tops.size()) - 1; known < index; ++known)
        m_tops.push_back(m_tops.back() + m_heights[known]);
    return m_tops[index];
}

int Heights::indexAt(int y) const
{
    const int inside = std::clamp(y, 0, std::max(total() - 1, 0));
    return std::min(int(std::ranges::upper_bound(m_tops, inside) - m_tops.begin()), count()) - 1;
}

IndexRange Heights::between(int top, int bottom) const
{
    if (count() == 0 || bottom <= std::max(top, 0) || top >= total())
        return {};
    return {indexAt(top), indexAt(bottom - 1) + 1};
}

bool Heights::set(int index, int height)
{
    if (m_heights[index] == height)
        return false;
    m_heights[index] = height;
    forgetAfter(index);
    return true;
}

void Heights::insert(int index, int count)
{
    m_heights.insert(m_heights.begin() + index, count, 0);
    forgetAfter(index);
}

void Heights::remove(int index, int count)
{
    m_heights.erase(m_heights.begin() + index, m_heights.begin() + index + count);
    forgetAfter(index);
}

void Heights::resize(int count)
{
    m_heights.resize(count);
    forgetAfter(count);
}

void Heights::forgetAfter(int index)
{
    m_tops.resize(std::min(m_tops.size(), size_t(index) + 1));
}

} // namespace sightglass
