#include "core/clients/routes.h"

namespace sightglass {

HttpRequest requestFor(const QUrl &server, const std::vector<std::string> &segments, const Json &body,
                       const QString &query)
{
    QString path = server.path(QUrl::FullyEncoded);
    while (path.endsWith(u'/'))
        path.chop(1);
    for (const std::string &segment : segments)
        path += u'/' + QString::fromLatin1(QByteArray::fromStdString(segment).toPercentEncoding());

    HttpRequest request{.method = body.exists() ? "POST" : "GET", .url = server};
    request.url.setPath(path, QUrl::StrictMode);
    if (!query.isEmpty())
        request.url.setQuery(server.hasQuery() ? server.query(QUrl::FullyEncoded) + u'&' + query : query);
    request.headers.emplace_back("accept", "application/json, text/event-stream");
    if (body.exists()) {
        request.headers.emplace_back("content-type", "application/json");
        request.body = body.serialize();
    }
    return request;
}

} // namespace sightglass
