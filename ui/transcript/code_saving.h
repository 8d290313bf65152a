#pragma once

#include "ui/markdown/block.h"

class QWidget;

namespace sightglass {

/// Asks where, and writes the code there.
void saveCode(QWidget *parent, const Block &code);

} // namespace sightglass
