#include "core/platform/file_lock.h"

#include <QFile>
#include <QFileInfo>
#include <QLockFile>

#include <memory>

namespace sightglass {
namespace {

std::shared_ptr<QLockFile> lockBeside(const QFile &file)
{
    auto lock = std::make_shared<QLockFile>(QFileInfo(file).canonicalFilePath() + ".lock");
    // It is stale once its writer has died, and never by age.
    lock->setStaleLockTime(0);
    return lock;
}

bool isHeldElsewhere(QLockFile &lock, std::chrono::milliseconds patience)
{
    // In a folder that cannot be written, nobody else has one either.
    return !lock.tryLock(patience) && lock.error() == QLockFile::LockFailedError;
}

} // namespace

bool markAsGrowing(QFile &file)
{
    const std::shared_ptr<QLockFile> lock = lockBeside(file);
    // A reader may hold it for a moment.
    if (isHeldElsewhere(*lock, std::chrono::milliseconds(100)))
        return false;
    QObject::connect(&file, &QFile::aboutToClose, &file, [lock] { lock->unlock(); });
    return true;
}

bool isGrowing(const QFile &file)
{
    const std::shared_ptr<QLockFile> lock = lockBeside(file);
    // Only by trying to take it does one learn whether its writer lives.
    return QFile::exists(lock->fileName()) && isHeldElsewhere(*lock, {});
}

} // namespace sightglass
