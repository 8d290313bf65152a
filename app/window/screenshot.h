#pragma once

#include "core/result.h"

#include <QString>

#include <functional>

namespace sightglass {

class MainWindow;
class ThreadSession;

/// Writes `window` as a PNG once `file` has loaded. Calls `done` once, from the event loop.
void screenshotWhenLoaded(MainWindow &window, ThreadSession &file, const QString &path,
                          const std::function<void(const Result<> &)> &done);

} // namespace sightglass
