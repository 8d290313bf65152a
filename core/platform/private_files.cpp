#include "core/platform/private_files.h"

#include "core/format_message.h"

#include <QDir>

namespace sightglass {

Result<> makePrivateFolder(const QString &path)
{
    const QFileInfo folder(QDir::cleanPath(path));
    if (!folder.isDir() && QDir().mkpath(folder.absolutePath()))
        QDir().mkdir(folder.absoluteFilePath(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (QFileInfo(path).isDir())
        return {};
    return Error{
        formatMessage(QObject::tr("Cannot create the data directory %1."), QDir::toNativeSeparators(path))};
}

Result<> makePrivateFile(const QString &path)
{
    constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    QFile file(path);
    if (!file.open(QIODevice::ReadWrite, ownerOnly)) {
        return Error{formatMessage(QObject::tr("%1 cannot be written (%2). Is it or its folder read-only?"),
                                   QDir::toNativeSeparators(path), file.errorString())};
    }
    // Some file systems have no permissions, which is no reason to refuse them.
    file.setPermissions(ownerOnly);
    return {};
}

} // namespace sightglass
