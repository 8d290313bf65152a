#include "core/clients/endpoint.h"

#include "core/format_message.h"

#include <QDir>
#include <QRegularExpression>

namespace sightglass {

Result<QUrl> parseEndpoint(const QString &text)
{
    // Any other name could as well be a host's.
    static const QRegularExpression path(QStringLiteral(R"(\A(file:|[./]|~(/|\z)))"));
    if (!text.trimmed().contains(path))
        return parseAgentUrl(text);
    const Result<QString> folder = parseFolder(text);
    return folder ? Result(QUrl::fromLocalFile(*folder)) : folder.error();
}

Result<QString> parseFolder(const QString &text)
{
    QString path = text.trimmed();
    if (path.startsWith(u"file:"))
        path = QUrl(path).toLocalFile();
    else if (path == u"~" || path.startsWith(u"~/"))
        path.replace(0, 1, QDir::homePath());
    if (path.isEmpty())
        return Error{formatMessage(QObject::tr("Enter the path of a folder."))};
    if (!QFileInfo(path).isDir())
        return Error{formatMessage(QObject::tr("There is no folder %1."), path)};
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

Result<Command> parseCommandIn(const QString &line, const QString &folder)
{
    Result<Command> command = parseCommand(line);
    const Result<QString> path = command ? parseFolder(folder) : command.error();
    if (!path)
        return path.error();
    command->folder = *path;
    return command;
}

} // namespace sightglass
