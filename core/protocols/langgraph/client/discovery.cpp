#include "core/protocols/langgraph/client/discovery.h"

#include "core/clients/routes.h"
#include "core/events/message.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/protocols/langgraph/client/graph_description.h"
#include "core/protocols/langgraph/client/state_edit.h"
#include "core/protocols/langgraph/client/thread_poller.h"

#include <algorithm>

namespace sightglass::langgraph {
namespace {

constexpr int mostAssistants = 1000; ///< The server's own limit.
constexpr size_t threadsPerPage = 20;

Result<Json> listIn(const Reply &reply, const std::string &what)
{
    if (!reply.isOk())
        return Error{reply.failure().message};
    Json list = reply.json();
    if (!list.isArray())
        return Error{
            formatMessage(QObject::tr("The server answered with something other than a list of %1."), what)};
    return list;
}

QString titleOf(const Json &thread)
{
    const auto messages = thread["values"]["messages"].items();
    const auto first =
        std::ranges::find_if(messages, [](const Json &message) { return message["type"].is("human"); });
    // The search has no values for a thread that is paused after a v3 run.
    const std::string title =
        first == messages.end() ? thread["metadata"]["title"].string() : textOf((*first)["content"]);
    return textIn(abbreviated(title, longestTitle)).simplified();
}

bool isServerInfo(const Json &info)
{
    return info["flags"]["assistants"].exists() || info["langgraph_js_version"].exists()
        || info["langgraph_py_version"].exists();
}

HttpRequest assistantsRequest(const QUrl &server)
{
    return requestFor(server, {"assistants", "search"}, Json::object({{"limit", mostAssistants}}));
}

Result<QList<AgentInfo>> assistantsIn(const Reply &reply)
{
    const Result<Json> list = listIn(reply, "assistants");
    if (!list)
        return list.error();
    QList<AgentInfo> agents;
    for (const Json &assistant : list->items()) {
        // A graph's id stands for the assistant that the server made for it, and is easier to read and type.
        const bool isDefault = assistant["metadata"]["created_by"].is("system");
        const QString id = textIn(assistant[isDefault ? "graph_id" : "assistant_id"]);
        const QString name = textIn(assistant["name"]);
        agents.append({id, name.isEmpty() ? id : name, textIn(assistant["description"])});
    }
    std::ranges::sort(agents, {}, &AgentInfo::name);
    return agents;
}

// The total that the server reports is wrong past the first page, so one thread too many is asked for.
HttpRequest threadsRequest(const QUrl &server, const ThreadSearch &search)
{
    return requestFor(server, {"threads", "search"},
                      Json::object({{"limit", threadsPerPage + 1},
                                    {"offset", search.offset},
                                    {"status", Json::unlessEmpty(search.status.toStdString())},
                                    {"sort_by", "updated_at"},
                                    {"sort_order", "desc"}}));
}

Result<ServerThreadPage> threadsIn(const Reply &reply, int offset)
{
    const Result<Json> list = listIn(reply, "threads");
    if (!list)
        return list.error();
    ServerThreadPage page;
    if (list->size() > threadsPerPage)
        page.nextOffset = offset + int(threadsPerPage);
    for (const Json &thread : list->items().first(std::min(list->size(), threadsPerPage))) {
        const Json &metadata = thread["metadata"];
        page.threads.append({textIn(thread["thread_id"]), titleOf(thread),
                             textIn(metadata[metadata["graph_id"].exists() ? "graph_id" : "assistant_id"]),
                             textIn(thread["status"]),
                             QDateTime::fromString(textIn(thread["updated_at"]), Qt::ISODateWithMs)});
    }
    return page;
}

void recogniseServer(const ServerQuery &query,
                     const ServerDiscovery::Handler<ServerDiscovery::Recognition> &handle)
{
    const auto takeAssistants = [handle](const Reply &reply) {
        const Result<QList<AgentInfo>> agents = assistantsIn(reply);
        handle({agents ? Discovery{"langgraph", *agents} : Discovery{"langgraph", {}, agents.error()}});
    };
    query.probe(requestFor(query.connection.url, {"info"}), [=](const Reply &reply) {
        if (reply.status == 0)
            handle(Error{reply.failure().message});
        else if (isServerInfo(reply.json()))
            query.ask(assistantsRequest(query.connection.url), takeAssistants);
        else
            handle(ServerDiscovery::Recognition());
    });
}

void askForGraph(const ServerQuery &query, const ServerDiscovery::Handler<AgentGraph> &handle)
{
    query.ask(graphRequest(query.connection), [handle](const Reply &reply) { handle(graphIn(reply)); });
}

void askForState(const ServerQuery &query, const std::string &threadId, const std::string &checkpoint,
                 const ServerDiscovery::Handler<Json> &handle)
{
    std::vector<std::string> route{"threads", threadId, "state"};
    if (!checkpoint.empty())
        route.push_back(checkpoint);
    query.ask(requestFor(query.connection.url, route), [checkpoint, handle](const Reply &reply) {
        const Result<Json> state = savedStateIn(reply, checkpoint);
        handle(state ? Result(editableStateOf((*state)["values"])) : state.error());
    });
}

AgentSchemas schemasIn(const Json &described)
{
    const auto form = [](Json schema) {
        // Python calls each key of a state required, and holds no run to that.
        schema.take("required");
        return schema["properties"].size() > 0 ? schema : Json();
    };
    Json input = described["input_schema"];
    Json *members = input.edit("properties");
    const bool ignoresMessages = members && members->size() > 0 && !members->take("messages").exists();
    const Json context = form(described["context_schema"]);
    return {form(input), context.exists() ? context : form(described["config_schema"]), ignoresMessages};
}

/// The state that a thread of the graph was left with tells nearly as much as a schema.
AgentSchemas schemasSuggestedBy(const Json &values)
{
    if (!values.isObject() || values.size() == 0 || values["messages"].exists())
        return {};
    Json members = Json::object();
    for (const auto &[key, value] : values.members()) {
        if (value.isString() || value.isNumber() || value.isBool())
            members.set(key, Json::object({{"type", value.isString()   ? "string"
                                                    : value.isNumber() ? "number"
                                                                       : "boolean"}}));
    }
    return {.input = Json::object({{"type", "object"}, {"properties", members}}), .ignoresMessages = true};
}

void askForSchemas(const ServerQuery &query, const ServerDiscovery::Handler<AgentSchemas> &handle)
{
    const QUrl url = query.connection.url;
    const std::string agent = query.connection.agent.toStdString();
    query.ask(requestFor(url, {"assistants", agent, "schemas"}), [=](const Reply &reply) {
        if (reply.isOk())
            return handle(schemasIn(reply.json()));
        if (reply.status < 500)
            return handle(Error{reply.failure().message});
        // The JavaScript server gives up on a graph whose types take too long to compile.
        const Json search = Json::object(
            {{"metadata", Json::object({{"graph_id", agent}})}, {"status", "idle"}, {"limit", 1}});
        query.ask(requestFor(url, {"threads", "search"}, search), [handle](const Reply &threads) {
            handle(schemasSuggestedBy(threads.json().at(0)["values"]));
        });
    });
}

std::string assistantAskedIn(const Json &body)
{
    return (body["params"].exists() ? body["params"] : body)["assistant_id"].string();
}

void listThreads(const ServerQuery &query, const ThreadSearch &search,
                 const ServerDiscovery::Handler<ServerThreadPage> &handle)
{
    query.ask(threadsRequest(query.connection.url, search),
              [=](const Reply &reply) { handle(threadsIn(reply, search.offset)); });
}

std::unique_ptr<ApprovalPoller> makePoller(const Connection &connection, WatchPace pace)
{
    return std::make_unique<ThreadPoller>(connection, pace);
}

} // namespace

const ServerDiscovery serverDiscovery = {.recogniseServer = recogniseServer,
                                         .describeGraph = askForGraph,
                                         .readState = askForState,
                                         .describeSchemas = askForSchemas,
                                         .agentAskedIn = assistantAskedIn,
                                         .listThreads = listThreads,
                                         .knowsThreadStatus = true,
                                         .makeApprovalPoller = makePoller};

} // namespace sightglass::langgraph
