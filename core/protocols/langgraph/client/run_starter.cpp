#include "core/protocols/langgraph/client/run_starter.h"

#include "core/clients/routes.h"
#include "core/format_message.h"
#include "core/protocols/langgraph/client/graph_description.h"
#include "core/protocols/langgraph/client/settings.h"
#include "core/protocols/langgraph/wire.h"

namespace sightglass::langgraph {

RunStarter::RunStarter(Server &server, Subscription &subscription, RunStream &runStream)
    : m_server(server)
    , m_subscription(subscription)
    , m_runStream(runStream)
{
    connect(&subscription, &EventLink::opened, this, [this] {
        if (m_stage == Stage::Subscribing)
            sendPlanAsCommand();
    });
    connect(&subscription, &EventLink::refused, this, &RunStarter::takeSubscriptionRefusal);
    connect(&runStream, &EventLink::opened, this, [this] {
        if (m_stage != Stage::Posting)
            return;
        m_stage = Stage::Idle;
        emit runStreamOpened();
    });
    connect(&runStream, &EventLink::refused, this, [this](const Reply &reply) {
        if (m_stage == Stage::Posting)
            failAfterSending(reply);
    });
}

void RunStarter::start(RunPlan plan)
{
    m_plan = std::move(plan);
    const QUrl url = m_server.connection().url;
    if (url == m_traits.url)
        return keepOwnBreakpoints();
    m_stage = Stage::Asking;
    m_server.ask(requestFor(url, {"info"}), [this, url](const Reply &reply) {
        m_traits = {.url = reply.isOk() || reply.isNotFound() ? url : QUrl(),
                    .isPython = reply.json()["langgraph_py_version"].exists()};
        keepOwnBreakpoints();
    });
}

// A run's breakpoints take the place of those that the graph was compiled with, which may guard a tool.
void RunStarter::keepOwnBreakpoints()
{
    if (m_plan.breakpoints.isEmpty() || m_plan.steps)
        return chooseStream();
    m_stage = Stage::Asking;
    m_server.ask(graphRequest(m_server.connection()), [this](const Reply &reply) {
        Result<AgentGraph> graph = graphIn(reply);
        if (!graph)
            return fail({ending::refused,
                         formatMessage(QObject::tr("Breakpoints need the graph, which could not be read. %1"),
                                       graph.error().message)});
        m_plan.breakpoints.before.merge(graph->breakpoints.before);
        m_plan.breakpoints.after.merge(graph->breakpoints.after);
        chooseStream();
    });
}

void RunStarter::chooseStream()
{
    const QString &protocol = m_server.connection().protocol;
    // The Python server's v3 has only been tried on a stand-in, while its run stream is long settled.
    const bool wantsV3 =
        protocol == u"langgraph-v3" || (protocol == u"langgraph" && !m_traits.isPython && !m_traits.lacksV3);
    // v3 takes any input to a paused thread for its answer, even input to another checkpoint.
    const bool wouldBeSwallowed = m_plan.threadIsPaused && m_plan.input.hasValue();
    const bool answersHaveNoIds = m_plan.resume.exists() && !m_plan.resume.isObject();
    // Its commands have no place for these.
    const bool needsRunStream = m_plan.leavesBreakpoint || m_plan.steps || !m_plan.breakpoints.isEmpty()
                             || (m_plan.update.exists() && !m_plan.resume.exists());
    if (!wantsV3 || m_traits.refusesCommands || wouldBeSwallowed || answersHaveNoIds || needsRunStream)
        return postRun();
    if (m_subscription.isOpen())
        return sendPlanAsCommand();
    m_stage = Stage::Subscribing;
    // Only a reply that tells where its run opens would show that the server has restarted meanwhile.
    m_subscription.rewindTo(m_traits.tellsOpenings ? m_subscription.lastSeq() : 0);
}

void RunStarter::abandon()
{
    if (m_stage == Stage::Posting)
        m_runStream.close();
    // It may be replaying old runs, which with no new one to go by would be taken for new.
    else if (m_stage != Stage::Idle)
        m_subscription.close();
    m_stage = Stage::Idle;
}

void RunStarter::takeSubscriptionRefusal(const Reply &reply)
{
    if (m_stage != Stage::Subscribing)
        return;
    m_traits.lacksV3 = reply.isNotFound();
    if (m_server.connection().protocol != u"langgraph-v3")
        return postRun();
    ResponseEnd why = reply.failure();
    if (reply.isNotFound())
        why.message = formatMessage(QObject::tr(
            "The server has no v3 thread stream (HTTP 404). Let the connection use the run stream."));
    fail(why);
}

void RunStarter::sendPlanAsCommand()
{
    if (!m_plan.resume.exists())
        return sendCommand("run.start", runParameters(m_plan.input));
    Json responses = Json::array();
    for (const auto &[id, answer] : m_plan.resume.members())
        responses.append(
            Json::object({{"namespace", Json::array()}, {"interrupt_id", id}, {"response", answer}}));
    // Older servers know only the form for one answer.
    Json parameters = responses.size() == 1 ? responses.at(0) : Json::object({{"responses", responses}});
    parameters.set("strict_resume", true);
    parameters.set("update", m_plan.update);
    parameters.set("config", configFor({}));
    sendCommand("input.respond", parameters);
}

Json RunStarter::runParameters(const Json &input) const
{
    return Json::object({{"assistant_id", m_server.connection().agent.toStdString()},
                         {"input", input},
                         {"config", configFor(m_plan.checkpoint)}});
}

void RunStarter::sendCommand(std::string_view method, const Json &parameters)
{
    m_stage = Stage::Commanding;
    const Json command =
        Json::object({{"id", ++m_lastCommandId}, {"method", method}, {"params", parameters}});
    m_server.ask(m_server.request({"commands"}, command),
                 [this, wasAnswer = method == "input.respond", seqBefore = m_subscription.lastSeq()](
                     const Reply &reply) { takeCommandReply(reply, wasAnswer, seqBefore); });
}

void RunStarter::takeCommandReply(const Reply &reply, bool wasAnswer, int64_t seqBefore)
{
    const Json body = reply.json();
    if (!reply.isOk() || !body.isObject())
        return failAfterSending(reply);
    // The server has no memory of the run that asked, as after a restart.
    if (wasAnswer && body["error"].is("no_such_run"))
        return sendCommand("run.start", runParameters(m_plan.resume));
    // The server has the routes, and its graph library is too old for them.
    if (body["error"].is("unsupported")) {
        m_traits.refusesCommands = true;
        return postRun();
    }
    if (!body["type"].is("success"))
        return fail(describeCommandError(body));

    m_stage = Stage::Idle;
    const std::optional<int64_t> openingSeq = openingSeqIn(body);
    m_traits.tellsOpenings = openingSeq.has_value();
    if (openingSeq && *openingSeq <= seqBefore)
        m_subscription.rewindTo(*openingSeq - 1);
    emit commandAccepted(body["result"]["run_id"].string(), openingSeq);
}

void RunStarter::postRun()
{
    m_stage = Stage::Posting;
    // The Python server would tell of this run there as well.
    if (!m_traits.tellsOpenings)
        m_subscription.close();
    Json modes = Json::array({"messages-tuple", "values", "updates", "custom", "tasks"});
    // The JavaScript server tells of checkpoints unasked, and leaves their ids out if it is asked.
    if (m_traits.isPython)
        modes.append("checkpoints");
    const Json command = Json::object({{"resume", m_plan.resume}, {"update", m_plan.update}});
    const Json stops = m_plan.breakpoints.toJson();
    m_runStream.start(
        Json::object({{"assistant_id", m_server.connection().agent.toStdString()},
                      {"input", command.size() > 0 ? Json() : m_plan.input},
                      {"command", command.size() > 0 ? command : Json()},
                      {"strict_resume", m_plan.resume.exists() ? Json(true) : Json()},
                      {"interrupt_before", m_plan.steps ? "*" : stops["before"]},
                      {"interrupt_after", stops["after"]},
                      // Queued behind another client's run, it would pass the next breakpoint unseen.
                      {"multitask_strategy", m_plan.leavesBreakpoint ? "reject" : Json()},
                      {"checkpoint_id", Json::unlessEmpty(m_plan.checkpoint)},
                      {"config", configFor({})},
                      {"stream_mode", modes},
                      {"stream_subgraphs", true},
                      {"stream_resumable", true},
                      {"on_disconnect", "continue"},
                      {"if_not_exists", "create"}}));
}

Json RunStarter::configFor(const std::string &checkpoint) const
{
    Json configurable = configurableSetting.valueIn(m_server.connection().settings);
    if (!checkpoint.empty())
        configurable.set("checkpoint_id", checkpoint);
    return configurable.size() > 0 ? Json::object({{"configurable", configurable}}) : Json();
}

void RunStarter::fail(const ResponseEnd &why)
{
    abandon();
    emit failed(why);
}

void RunStarter::failAfterSending(const Reply &reply)
{
    ResponseEnd why = reply.failure();
    if (reply.loss)
        why.message += " The server may have got the request all the same.";
    fail(why);
}

} // namespace sightglass::langgraph
