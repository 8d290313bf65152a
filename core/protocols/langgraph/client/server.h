#pragma once

#include "core/clients/connection.h"
#include "core/clients/reply.h"

#include <QObject>
#include <QPointer>

namespace sightglass::langgraph {

/// One thread on a LangGraph server, as the parts of a client reach it. All that they send is journalled.
class Server : public QObject
{
public:
    using Opener = std::function<HttpLink *(HttpRequest)>;
    using Handler = std::function<void(const Reply &)>;

    /// `connection` is the client's own, which may change between runs.
    Server(const Connection &connection, Opener open)
        : m_connection(connection)
        , m_open(std::move(open))
    {
    }

    const Connection &connection() const { return m_connection; }
    const std::string &threadId() const { return m_threadId; }
    void setThreadId(std::string id) { m_threadId = std::move(id); }

    /// For a route below `/threads/ID`. See requestFor().
    HttpRequest request(std::vector<std::string> route, const Json &body = {},
                        const QString &query = {}) const;
    HttpLink *open(HttpRequest request) { return m_open(std::move(request)); }
    void ask(HttpRequest request, Handler handle);
    void askForRuns(Handler handle);
    /// The thread's checkpoints that precede `before`, or its newest.
    void askForHistory(size_t limit, const std::string &before, Handler handle);
    /// Hangs up on all that was asked, whose handlers are then never called.
    void dropQuestions();

private:
    const Connection &m_connection;
    Opener m_open;
    std::string m_threadId;
    QList<QPointer<HttpLink>> m_questions;
};

} // namespace sightglass::langgraph
