#pragma once

#include "ui/chat/send_key.h"

class QWidget;

namespace sightglass {

/// Lists the keys of `window` and of `view`, the one on screen, as their actions have them now.
void showKeySheet(QWidget &window, const QWidget &view, SendKey sendKey);

void showAbout(QWidget &window);

} // namespace sightglass
