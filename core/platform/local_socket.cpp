#include "core/platform/local_socket.h"

#include <QCryptographicHash>
#include <QFile>

namespace sightglass {

QString localSocketNameFor(const QString &directory)
{
#ifdef Q_OS_UNIX
    // A socket's path holds about 100 bytes, and Qt makes it in a temporary folder beside its place.
    constexpr int longestDirectory = 80;
    if (QFile::encodeName(directory).size() <= longestDirectory)
        return directory + "/sightglass.socket";
#endif
    return "sightglass-"
         + QCryptographicHash::hash(directory.toUtf8(), QCryptographicHash::Sha256).toHex().first(16);
}

} // namespace sightglass
