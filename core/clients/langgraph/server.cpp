#include "core/clients/langgraph/server.h"

#include "core/clients/routes.h"
#include "core/net/http_stream.h"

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

void Server::dropQuestions()
{
    for (const QPointer<HttpStream> &question : std::exchange(m_questions, {})) {
        if (question && question->isOpen())
            question->close();
    }
}

} // namespace sightglass::langgraph
