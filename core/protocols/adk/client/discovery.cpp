#include "core/protocols/adk/client/discovery.h"

#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/protocols/adk/adk_transformer.h"
#include "core/protocols/adk/client/requests.h"
#include "core/protocols/adk/parts.h"
#include "core/protocols/adk/wire.h"

#include <algorithm>

namespace sightglass::adk {
namespace {

constexpr qsizetype threadsPerPage = 20;

void recogniseServer(const ServerQuery &query,
                     const ServerDiscovery::Handler<ServerDiscovery::Recognition> &handle)
{
    query.probe(appsRequest(query.connection), [handle](const Reply &reply) {
        const Json apps = reply.json();
        if (!reply.isOk() || !apps.isArray() || !std::ranges::all_of(apps.items(), &Json::isString))
            return handle(ServerDiscovery::Recognition());
        Discovery discovery{"adk"};
        for (const Json &app : apps.items())
            discovery.agents.append({textIn(app), textIn(app)});
        std::ranges::sort(discovery.agents, {}, &AgentInfo::name);
        handle({discovery});
    });
}

Result<QList<ServerThread>> sessionsListedIn(const Reply &reply)
{
    if (!reply.isOk())
        return Error{reply.failure().message};
    const Json body = reply.json();
    const Json &sessions = body.isArray() ? body : body["sessions"];
    if (!sessions.isArray())
        return Error{
            formatMessage(QObject::tr("The server answered with something other than a list of sessions."))};
    QList<ServerThread> all;
    for (const Json &listed : sessions.items()) {
        const Json session = inCamelCase(listed);
        const std::optional<int64_t> time = millisecondsOf(session["lastUpdateTime"]);
        all.append({.id = textIn(session["id"]),
                    .agent = textIn(session["appName"]),
                    .updatedAt = time ? QDateTime::fromMSecsSinceEpoch(*time) : QDateTime()});
    }
    std::ranges::stable_sort(all, std::greater(), &ServerThread::updatedAt);
    return all;
}

QString titleOf(const Json &session)
{
    const auto events = session["events"].items();
    const auto first = std::ranges::find_if(events, isUsersTurn);
    if (first == events.end())
        return {};
    return textIn(abbreviated(textOf(userMessageOf(partsOf(*first), {})["content"]), longestTitle))
        .simplified();
}

QString statusOf(const Json &session)
{
    const Event ending = endingOf(session);
    if (ending.type == EventType::RunError)
        return thread_status::failed;
    if (ending.type == EventType::RunAborted)
        return thread_status::running;
    return ending["outcome"]["type"].is("interrupt") ? thread_status::waiting : thread_status::idle;
}

void describe(ServerThread &thread, const Reply &reply)
{
    const Json session = inCamelCase(reply.json());
    thread.title = reply.isOk()
                     ? titleOf(session)
                     : QObject::tr("Not read: %1").arg(QString::fromStdString(reply.failure().message));
    thread.status = reply.isOk() ? statusOf(session) : QString();
}

/// The list has no events, so sessions are read, a page's worth at a time, until enough have the status.
struct SessionSearch {
    ServerQuery query;
    ThreadSearch wanted;
    ServerDiscovery::Handler<ServerThreadPage> handle;
    QList<ServerThread> all;
    qsizetype next = 0; ///< The first that has not been looked at.
    qsizetype unanswered = 0;
    QList<ServerThread> found;
};

void readSessions(const std::shared_ptr<SessionSearch> &search)
{
    if (search->next >= search->all.size() || search->found.size() == threadsPerPage) {
        const bool hasMore = search->next < search->all.size();
        return search->handle(
            ServerThreadPage{search->found, hasMore ? std::optional(int(search->next)) : std::nullopt});
    }
    const qsizetype end = std::min(search->next + threadsPerPage, search->all.size());
    const auto collect = [search, end] {
        for (; search->next < end && search->found.size() < threadsPerPage; ++search->next) {
            // One that could not be read may have any status.
            const ServerThread &thread = search->all.at(search->next);
            if (search->wanted.status.isEmpty() || thread.status.isEmpty()
                || thread.status == search->wanted.status)
                search->found.append(thread);
        }
        readSessions(search);
    };
    search->unanswered = end - search->next;
    for (qsizetype index = search->next; index < end; ++index) {
        search->query.ask(sessionRequest(search->query.connection, search->all.at(index).id.toStdString()),
                          [search, index, collect](const Reply &reply) {
                              describe(search->all[index], reply);
                              if (--search->unanswered == 0)
                                  collect();
                          });
    }
}

void listThreads(const ServerQuery &query, const ThreadSearch &wanted,
                 const ServerDiscovery::Handler<ServerThreadPage> &handle)
{
    query.ask(sessionsRequest(query.connection), [=](const Reply &reply) {
        const Result<QList<ServerThread>> all = sessionsListedIn(reply);
        if (all)
            readSessions(
                std::make_shared<SessionSearch>(SessionSearch{query, wanted, handle, *all, wanted.offset}));
        else
            handle(all.error());
    });
}

std::string appAskedIn(const Json &body)
{
    return body["appName"].string();
}

} // namespace

const ServerDiscovery serverDiscovery = {.recogniseServer = recogniseServer,
                                         .agentAskedIn = appAskedIn,
                                         .listThreads = listThreads,
                                         .knowsThreadStatus = true};

} // namespace sightglass::adk
