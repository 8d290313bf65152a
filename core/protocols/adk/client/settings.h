#pragma once

#include "core/clients/settings.h"

namespace sightglass::adk {

inline constexpr Setting userSetting = {
    .key = "user",
    .label = QT_TRANSLATE_NOOP("Setting", "User"),
    .hint = QT_TRANSLATE_NOOP("Setting", "Whose threads the server lists and keeps"),
    .option = "user",
    .help = "Whose thread it is, if the server keeps them by user.",
};

} // namespace sightglass::adk
