#pragma once

#include "core/json/json.h"

#include <QElapsedTimer>
#include <QFile>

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

/// One of the sizes in /proc/self/status. Not a number on a system that has none.
inline double statusKiB(const QString &name)
{
    QFile status("/proc/self/status");
    if (!status.open(QIODevice::ReadOnly))
        return qQNaN();
    const QString text = status.readAll();
    return text.section(name + ':', 1).section("kB", 0, 0).toDouble();
}

/// getrusage() would count the process that started this one, too.
inline double peakResidentMiB()
{
    return statusKiB("VmHWM") / 1024;
}

inline Json rounded(double value)
{
    return std::round(value * 100) / 100;
}

} // namespace sightglass
