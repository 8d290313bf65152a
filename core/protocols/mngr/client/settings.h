#pragma once

#include "core/clients/settings.h"

namespace sightglass::mngr {

inline constexpr Setting previewOnScreenSetting = {
    .key = "previewOnScreen",
    .type = Setting::Type::Interval,
    .label = QT_TRANSLATE_NOOP("Setting", "Previews on screen"),
    .hint = QT_TRANSLATE_NOOP("Setting", "Seconds between two readings; 0 turns previews off"),
    .fallback = "1000",
};

inline constexpr Setting previewOtherwiseSetting = {
    .key = "previewOtherwise",
    .type = Setting::Type::Interval,
    .label = QT_TRANSLATE_NOOP("Setting", "Previews otherwise"),
    .hint = QT_TRANSLATE_NOOP("Setting", "The same, while another thread is shown"),
    .fallback = "5000",
};

} // namespace sightglass::mngr
