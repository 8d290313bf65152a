#pragma once

#include "core/json/json.h"

#include <QElapsedTimer>

#include <sys/resource.h>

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

inline double peakResidentMiB()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef Q_OS_MACOS
    return double(usage.ru_maxrss) / 1024 / 1024;
#else
    return double(usage.ru_maxrss) / 1024;
#endif
}

inline Json rounded(double value)
{
    return std::round(value * 100) / 100;
}

} // namespace sightglass
