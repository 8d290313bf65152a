#include "core/platform/standard_streams.h"

#include <QFile>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#endif

namespace sightglass {

void useRawStandardStreams()
{
#ifdef Q_OS_WIN
    for (FILE *stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
#endif
}

bool openStandardInput(QFile &file)
{
    useRawStandardStreams();
    return file.open(stdin, QIODevice::ReadOnly);
}

} // namespace sightglass
