#include "core/clients/connection.h"

#include "core/approvals/rule.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/links/process_request.h"

#include <QRegularExpression>

namespace sightglass {

Result<QUrl> parseAgentUrl(const QString &text)
{
    static const QRegularExpression scheme(QStringLiteral("^[A-Za-z][A-Za-z0-9+.-]*://"));
    const QString typed = text.trimmed();
    if (typed.isEmpty())
        return Error{
            formatMessage(QObject::tr("Enter the agent's URL, such as http://localhost:8000/agent."))};
    const QUrl url(typed.contains(scheme) ? typed : QStringLiteral("http://") + typed);
    if (url.isValid() && url.scheme() != u"http" && url.scheme() != u"https")
        return Error{formatMessage(QObject::tr("An agent's URL must start with http:// or https://."))};
    if (!url.isValid() || url.host().isEmpty())
        return Error{formatMessage(
            QObject::tr("This is not a valid URL. It should look like http://localhost:8000/agent."))};
    return url;
}

// No error repeats the line, which may well hold a secret.
Result<Header> parseHeader(const QString &line)
{
    static const QRegularExpression token(QStringLiteral("\\A[A-Za-z0-9!#$%&'*+.^_`|~-]+\\z"));
    static const QRegularExpression control(QStringLiteral("[\\x00-\\x08\\x0a-\\x1f\\x7f]"));
    const qsizetype colon = line.indexOf(u':');
    if (colon < 0)
        return Error{formatMessage(
            QObject::tr("A header needs a colon between its name and its value, as in \"X-Api-Key: abc\"."))};
    Header header{line.first(colon).trimmed(), line.sliced(colon + 1).trimmed()};
    if (!header.name.contains(token))
        return Error{
            formatMessage(QObject::tr("A header's name must be one word of letters, digits and hyphens."))};
    const std::string name = header.name.toStdString();
    if (header.value.contains(control))
        return Error{formatMessage(QObject::tr("The value of %1 has a line break or a control character."),
                                   inQuotes(name))};
    if (isTransportHeader(toLowerAscii(name)))
        return Error{formatMessage(QObject::tr("Sightglass sets the header %1 itself."), inQuotes(name))};
    return header;
}

std::string addressOf(const Connection &connection)
{
    if (!connection.command)
        return addressOf(connection.url);
    // So that no argument can be taken for the start of the folder.
    static const QRegularExpression separator(QStringLiteral("(?<= )in(?= |\\z)"));
    const QString line = commandLineOf(maskedWords(connection.command->words)).replace(separator, "\\in");
    return (line + " in " + connection.command->folder).toStdString();
}

QString agentNameOf(const QUrl &url)
{
    const QStringList parts = url.path().split(u'/', Qt::SkipEmptyParts);
    return parts.isEmpty() ? url.host() : parts.last();
}

} // namespace sightglass
