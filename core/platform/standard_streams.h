#pragma once

class QFile;

namespace sightglass {

/// From now on the standard streams carry bytes as they are, and a console shows them as UTF-8. Only Windows
/// would do otherwise.
void useRawStandardStreams();
/// Opens `file` on standard input, for its bytes as they are.
bool openStandardInput(QFile &file);

} // namespace sightglass
