#pragma once

#include <QByteArray>

#include <chrono>
#include <functional>
#include <optional>

namespace sightglass {

/// Waits for `work` in a copy of this process, for a library that can be neither interrupted nor trusted
/// not to crash. Nothing if it crashed or ran out of time. The copy has no other thread and no open file,
/// so `work` must only compute.
std::optional<QByteArray> runIsolated(const std::function<QByteArray()> &work, std::chrono::seconds limit);

} // namespace sightglass
