#include "core/platform/desktop/display.h"

#include <QtGlobal>

#include <algorithm>
#include <array>

namespace sightglass {

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char *name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

} // namespace sightglass
