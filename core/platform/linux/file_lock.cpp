#include "core/platform/file_lock.h"

#include <QFile>

#include <cerrno>
#include <fcntl.h>

namespace sightglass {

// Unlike flock(), these locks can be looked at without being taken.
bool markAsGrowing(QFile &file)
{
    struct flock whole = {};
    whole.l_type = F_WRLCK;
    // On a file system without locks, nobody else has one either.
    return fcntl(file.handle(), F_OFD_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool isGrowing(const QFile &file)
{
    struct flock whole = {};
    whole.l_type = F_RDLCK;
    return fcntl(file.handle(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

} // namespace sightglass
