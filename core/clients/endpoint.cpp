#include "core/clients/endpoint.h"

#include "core/format_message.h"

#include <QDir>

namespace sightglass {

Result<QUrl> parseEndpoint(const QString &text)
{
    QString path = text.trimmed();
    if (path.startsWith(u"file:"))
        path = QUrl(path).toLocalFile();
    else if (path == u"~" || path.startsWith(u"~/"))
        path.replace(0, 1, QDir::homePath());
    // Any other name could as well be a host's.
    if (!QDir::isAbsolutePath(path) && !path.startsWith('.'))
        return parseAgentUrl(text);
    if (!QFileInfo(path).isDir())
        return Error{formatMessage(QObject::tr("There is no folder %1."), path)};
    return QUrl::fromLocalFile(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
}

} // namespace sightglass
