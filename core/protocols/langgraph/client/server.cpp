#include "core/protocols/langgraph/client/server.h"

#include "core/clients/routes.h"
#include "core/links/http_link.h"

#include <utility>

namespace sightglass::langgraph {

HttpRequest Server::request(std::vector<std::string> route, const Json &body, const QString &query) const
{
    route.insert(route.begin(), {"threads", m_threadId});
    return requestFor(m_connection.url, route, body, query);
}

void Server::ask(HttpRequest request, Handler handle)
{
    m_questions.removeAll(nullptr);
    m_questions.append(open(std::move(request)));
    collectReply(m_questions.last(), this, std::move(handle));
}

// Servers differ in which end of the list they begin with, so the newest is sure to be there only in all of
// it.
void Server::askForRuns(Handler handle)
{
    ask(request({"runs"}, {}, "limit=1000"), std::move(handle));
}

// In a POST, one server wants `before` as a string and the other as an object. Their GET is the same.
void Server::askForHistory(size_t limit, const std::string &before, Handler handle)
{
    QString query = "limit=" + QString::number(limit);
    if (!before.empty())
        query += "&before=" + QString::fromLatin1(QUrl::toPercentEncoding(QString::fromStdString(before)));
    ask(request({"history"}, {}, query), [=, this, handle = std::move(handle)](const Reply &reply) {
        constexpr int methodNotAllowed = 405;
        if (reply.status != methodNotAllowed)
            return handle(reply);
        // Other servers have only what the Python SDK sends.
        const Json cursor = Json::object({{"configurable", Json::object({{"checkpoint_id", before}})}});
        ask(request({"history"},
                    Json::object({{"limit", limit}, {"before", before.empty() ? Json() : cursor}})),
            handle);
    });
}

void Server::dropQuestions()
{
    for (const QPointer<HttpLink> &question : std::exchange(m_questions, {})) {
        if (question && question->isOpen())
            question->close();
    }
}

} // namespace sightglass::langgraph
