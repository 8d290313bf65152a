#include "core/protocols/acp/client/discovery.h"

#include "core/format_message.h"
#include "core/links/links.h"
#include "core/protocols/acp/client/agent_process.h"
#include "core/protocols/acp/program_output.h"

#include <algorithm>

namespace sightglass::acp {
namespace {

/// Asks a program of its own for pages until it has the wanted one, since a cursor ends with its program.
class SessionLister : public QObject
{
public:
    SessionLister(const ServerQuery &query, int offset, ServerDiscovery::Handler<ServerThreadPage> handle)
        : QObject(query.context)
        , m_connection(query.connection)
        , m_offset(offset)
        , m_handle(std::move(handle))
    {
        connect(&m_links, &Links::entryMade, this, [this](const Entry &entry) { m_output.take(entry); });
        m_agent = new AgentProcess(m_connection, m_links);
        connect(m_agent, &AgentProcess::becameReady, this, [this] {
            m_output.noteHandshake();
            if (m_agent->offersForSessions("list"))
                askFrom({});
            else
                finish(Error{formatMessage(QObject::tr("This agent does not list its conversations."))});
        });
        connect(m_agent, &AgentProcess::failed, this,
                [this](const Entry::GaveUp &why) { finish(Error{m_output.explain(why).message}); });
        connect(m_agent, &AgentProcess::ended, this,
                [this](const Entry::End &how) { finish(Error{m_output.explain(how).message}); });
    }

private:
    void askFrom(const Json &cursor)
    {
        m_agent->setPatience(m_connection.idleTimeout);
        m_agent->call(method::listSessions,
                      Json::object({{"cwd", m_connection.command->folder.toStdString()}, {"cursor", cursor}}),
                      [this](const Message &response) { take(response); });
    }

    void take(const Message &response)
    {
        if (response.hasFailed())
            return finish(Error{
                refusalOf(QObject::tr("The agent could not list its conversations."), response).reason});
        const auto sessions = response.result["sessions"].items();
        for (const Json &session : sessions) {
            m_threads.append(
                {.id = QString::fromStdString(session["sessionId"].string()),
                 .title = textIn(session["title"]),
                 .updatedAt = QDateTime::fromString(textIn(session["updatedAt"]), Qt::ISODateWithMs)});
        }
        const Json &next = response.result["nextCursor"];
        const bool hasMore = next.isString() && !sessions.empty();
        if (hasMore && m_threads.size() <= m_offset)
            return askFrom(next);
        ServerThreadPage page{m_threads.mid(m_offset),
                              hasMore ? std::optional(int(m_threads.size())) : std::nullopt};
        std::ranges::sort(page.threads, std::greater(), &ServerThread::updatedAt);
        finish(page);
    }

    void finish(const Result<ServerThreadPage> &result)
    {
        m_agent->close();
        // The handler may delete the context, while the link is still reporting.
        setParent(nullptr);
        deleteLater();
        m_handle(result);
    }

    Connection m_connection;
    int m_offset;
    ServerDiscovery::Handler<ServerThreadPage> m_handle;
    ProgramOutput m_output;
    Links m_links;
    AgentProcess *m_agent = nullptr;
    QList<ServerThread> m_threads;
};

void listThreads(const ServerQuery &query, const ThreadSearch &search,
                 const ServerDiscovery::Handler<ServerThreadPage> &handle)
{
    new SessionLister(query, search.offset, handle);
}

} // namespace

const ServerDiscovery serverDiscovery = {.listThreads = listThreads};

} // namespace sightglass::acp
