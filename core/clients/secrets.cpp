#include "core/clients/secrets.h"

#include "core/net/masking.h"
#include "core/net/safe_request.h"

#include <QRegularExpression>
#include <QSslCertificate>
#include <QUrlQuery>

namespace sightglass {
namespace {

const QString mask = QString::fromLatin1(maskedValue.data(), maskedValue.size());

const QRegularExpression &reference()
{
    static const QRegularExpression pattern(R"(\$\{([A-Za-z_][A-Za-z0-9_]*)\})");
    return pattern;
}

/// A key that was read from a file often ends in a line feed. One in its middle would start another header.
std::optional<QString> variable(const QString &name)
{
    const QString value = qEnvironmentVariable(name.toLatin1()).trimmed();
    const bool isOneLine = std::ranges::none_of(value, [](QChar unit) { return unit.unicode() < ' '; });
    return isOneLine && !value.isEmpty() ? std::optional(value) : std::nullopt;
}

QUrl masked(const QUrl &url)
{
    return QUrl::fromEncoded(QByteArray::fromStdString(maskedUrl(url)));
}

bool isMasked(const QUrl &url)
{
    return url.userInfo() == mask || std::ranges::any_of(QUrlQuery(url).queryItems(), [](const auto &item) {
               return item.second == mask;
           });
}

Error refusal(const QString &sentence)
{
    return {sentence.toStdString()};
}

} // namespace

QString withEnvironment(const QString &value)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : reference().globalMatch(value)) {
        result += value.sliced(copied, match.capturedStart() - copied)
                + variable(match.captured(1)).value_or(match.captured());
        copied = match.capturedEnd();
    }
    return result + value.sliced(copied);
}

bool holdsNoSecret(const Header &header)
{
    static const QRegularExpression scheme(R"(\A(bearer|basic|token|api-?key|key)?[\s:]*\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    const bool onlyRefers =
        header.value.contains(reference()) && QString(header.value).remove(reference()).contains(scheme);
    return onlyRefers || header.value.isEmpty() || isHarmlessHeader(header.name.toLower().toStdString());
}

Connection withoutSecrets(Connection connection)
{
    if (const QUrl url = masked(connection.url); isMasked(url))
        connection.url = url;
    for (Header &header : connection.headers) {
        if (!holdsNoSecret(header))
            header.value = mask;
    }
    return connection;
}

Connection withSecretsFrom(Connection connection, const Connection &source)
{
    if (isMasked(connection.url) && connection.url == masked(source.url))
        connection.url = source.url;
    QList<Header> unused = source.headers;
    for (Header &header : connection.headers) {
        const auto same = std::ranges::find_if(unused, [&](const Header &other) {
            return other.name.compare(header.name, Qt::CaseInsensitive) == 0;
        });
        if (same == unused.end())
            continue;
        if (header.value == mask)
            header.value = same->value;
        unused.erase(same);
    }
    return connection;
}

bool lacksSecrets(const Connection &connection)
{
    return isMasked(connection.url) || std::ranges::count(connection.headers, mask, &Header::value) > 0;
}

Result<> checkCredentials(const Connection &connection)
{
    const QString advice = "is not available in this run. Edit the connection and enter it in place of ***.";
    if (isMasked(connection.url))
        return refusal("The secret in the URL " + advice);
    for (const Header &header : connection.headers) {
        if (header.value == mask)
            return refusal("The value of the header " + header.name + ' ' + advice);
        for (const QRegularExpressionMatch &match : reference().globalMatch(header.value)) {
            if (!variable(match.captured(1))) {
                return refusal(QString("The header %1 needs the environment variable %2, which was not set "
                                       "to one line of text when Sightglass started.")
                                   .arg(header.name, match.captured(1)));
            }
        }
    }
    if (!connection.caFile.isEmpty() && certificatesIn(connection.caFile).isEmpty())
        return refusal("No certificate can be read from the CA file " + connection.caFile + '.');
    return {};
}

} // namespace sightglass
