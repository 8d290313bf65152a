#include "core/clients/endpoint.h"

#include "core/clients/server_discovery.h"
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

Result<> checkEndpoint(const Connection &connection)
{
    const ServerDiscovery &serverDiscovery = discoveryOf(connection);
    const std::string title = protocolTitle(connection.protocol).toStdString();
    if (connection.url.isLocalFile() && !serverDiscovery.recogniseFolder)
        return Error{formatMessage(QObject::tr("%1 is reached by a URL, and not through a folder."), title)};
    if (!connection.url.isLocalFile() && serverDiscovery.recogniseFolder && !serverDiscovery.recogniseServer)
        return Error{formatMessage(QObject::tr("%1 needs a folder, and not a URL."), title)};
    return {};
}

} // namespace sightglass
