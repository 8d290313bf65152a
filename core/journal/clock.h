#pragma once

#include <chrono>

namespace sightglass {

/// Unix milliseconds, as entries and deadlines count time.
inline double currentTime()
{
    using namespace std::chrono;
    return double(duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count());
}

} // namespace sightglass
