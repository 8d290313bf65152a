#pragma once

#include "core/json/json.h"

#include <QElapsedTimer>

#include <algorithm>
#include <cmath>
#include <functional>

namespace sightglass {

inline double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

/// `share` is from 0 to 1.
inline double percentile(std::vector<double> samples, double share)
{
    std::ranges::sort(samples);
    return samples[size_t(std::ceil(share * double(samples.size()))) - 1];
}

inline Json rounded(double value)
{
    return std::round(value * 100) / 100;
}

} // namespace sightglass
