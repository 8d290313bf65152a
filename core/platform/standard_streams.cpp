#include "core/platform/standard_streams.h"

#include <QFile>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

namespace sightglass {

bool openStandardInput(QFile &file)
{
#ifdef Q_OS_WIN
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    return file.open(stdin, QIODevice::ReadOnly);
}

} // namespace sightglass
