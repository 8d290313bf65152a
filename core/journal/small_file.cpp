#include "core/journal/small_file.h"

#include <QFile>

namespace sightglass {

Result<QByteArray> readSmallFile(const QString &path, std::string_view what)
{
    constexpr qint64 maxBytes = 1024 * 1024;
    const std::string name = path.toStdString();
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Error{name + " could not be read: " + file.errorString().toStdString() + '.'};
    QByteArray bytes = file.read(maxBytes + 1);
    if (bytes.size() > maxBytes)
        return Error{name + " is larger than the limit of 1 MiB for " + std::string(what) + '.'};
    return bytes;
}

} // namespace sightglass
