#include "core/protocols/adk/client/discovery.h"

#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"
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

Result<ServerThreadPage> pageIn(const Reply &reply, int offset)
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
    return ServerThreadPage{all.mid(offset, threadsPerPage), all.size() > offset + threadsPerPage};
}

QString titleIn(const Reply &reply)
{
    if (!reply.isOk())
        return QObject::tr("Not read: %1").arg(QString::fromStdString(reply.failure().message));
    const Json session = inCamelCase(reply.json());
    const auto events = session["events"].items();
    const auto first = std::ranges::find_if(events, isUsersTurn);
    if (first == events.end())
        return {};
    return textIn(abbreviated(textOf(userMessageOf(partsOf(*first), {})["content"]), longestTitle))
        .simplified();
}

// The list has no events, so each session of the page is read for its first message.
void addTitles(const ServerQuery &query, const ServerThreadPage &untitled,
               const ServerDiscovery::Handler<ServerThreadPage> &handle)
{
    const auto page = std::make_shared<ServerThreadPage>(untitled);
    const auto unread = std::make_shared<qsizetype>(page->threads.size());
    for (qsizetype index = 0; index < page->threads.size(); ++index) {
        query.ask(sessionRequest(query.connection, page->threads[index].id.toStdString()),
                  [=](const Reply &reply) {
                      page->threads[index].title = titleIn(reply);
                      if (--*unread == 0)
                          handle(*page);
                  });
    }
}

void listThreads(const ServerQuery &query, int offset,
                 const ServerDiscovery::Handler<ServerThreadPage> &handle)
{
    query.ask(sessionsRequest(query.connection), [=](const Reply &reply) {
        const Result<ServerThreadPage> page = pageIn(reply, offset);
        if (page && !page->threads.isEmpty())
            addTitles(query, *page, handle);
        else
            handle(page);
    });
}

std::string appAskedIn(const Json &body)
{
    return body["appName"].string();
}

} // namespace

const ServerDiscovery serverDiscovery = {
    .recogniseServer = recogniseServer, .agentAskedIn = appAskedIn, .listThreads = listThreads};

} // namespace sightglass::adk
