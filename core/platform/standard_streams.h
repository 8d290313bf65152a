#pragma once

class QFile;

namespace sightglass {

/// Opens `file` on standard input, for its bytes as they are.
bool openStandardInput(QFile &file);

} // namespace sightglass
