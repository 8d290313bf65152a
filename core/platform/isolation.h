#pragma once

#include <QByteArray>

#include <chrono>
#include <functional>
#include <optional>

namespace sightglass {

/// Waits for `work`, for a library that is not thread-safe, and can be neither interrupted nor trusted not to
/// crash. Nothing if it crashed or ran out of time. It must only compute, and from what it owns.
///
/// On Linux it runs in a copy of this process, which has no other thread and no open file. Elsewhere it runs
/// on a thread, where a crash is ours, and work that has run out of time keeps other work from starting.
std::optional<QByteArray> runIsolated(const std::function<QByteArray()> &work, std::chrono::seconds limit);

} // namespace sightglass
