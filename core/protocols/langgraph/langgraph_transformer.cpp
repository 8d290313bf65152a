#include "core/protocols/langgraph/langgraph_transformer.h"

#include "core/events/rules.h"
#include "core/json/history_parser.h"
#include "core/json/text.h"
#include "core/overloaded.h"
#include "core/protocols/langgraph/commands.h"
#include "core/protocols/langgraph/rebuilder.h"
#include "core/protocols/langgraph/route.h"
#include "core/protocols/langgraph/run_stream_decoder.h"
#include "core/protocols/langgraph/saved_thread.h"
#include "core/protocols/langgraph/subscriptions.h"
#include "core/protocols/langgraph/vocabulary.h"
#include "core/protocols/langgraph/wire.h"
#include "core/transformers/refusal.h"

namespace sightglass::langgraph {
namespace {

using How = Entry::End::How;
using Kind = Route::Kind;

constexpr int statusOk = 200;
constexpr int statusSocket = 101;

bool isV3Event(const Json &frame)
{
    return frame["type"].is("event") && frame["method"].isString();
}

bool isV3Reply(const Json &frame)
{
    return (frame["type"].is("success") && frame["result"].exists())
        || (frame["type"].is("error") && frame["id"].exists() && frame["error"].isString());
}

/// One of a graph's `astream_events`, logged as it is.
bool isCallback(const Json &frame)
{
    return frame["event"].string().starts_with("on_") && frame["run_id"].isString();
}

/// Sorts a journal's entries by link, and hands each request, frame and reply to the part that reads it.
/// Here a run outlives its links: only the server, or a client that gives up, can end one.
class LangGraphTransformer : public Transformer
{
public:
    explicit LangGraphTransformer(Checker &checker)
        : m_checker(checker)
        , m_run(checker)
    {
    }

    void push(const Entry &entry) override
    {
        const int64_t id = entry.link;
        const Overloaded take{
            [&](const Entry::Request &request) { begin(id, request); },
            [&](const Entry::Response &response) { takeResponse(id, response); },
            [&](const Entry::Data &data) { read(id, data.bytes); },
            [&](const Entry::Sent &sent) {
                m_commands.sendCommand(Json::parseOrAbsent(sent.text), m_links[id].route.threadId, id);
            },
            [&](const Entry::End &how) { end(id, how); },
            [&](const Entry::Intent &intent) { takeIntent(intent.input, id); },
            [&](const Entry::GaveUp &how) {
                m_history.reset();
                m_commands.giveUp(how);
            },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override
    {
        for (auto &[id, link] : m_links)
            link.framer->finish(frameHandlerFor(id));
        m_savedFile.replayIn(m_run, m_rebuilder);
        m_subscriptions.release();
        m_v3.releaseOpening();
        m_run.assumeBreakpoint();
        if (m_lastEnd.how == How::Closed)
            return m_run.abort(
                {ending::stopped, "Stopped listening. The run may have gone on at the server."});
        const std::string message = m_lastEnd.how == How::Lost ? "The run was cut short. " + m_lastEnd.reason
                                                               : "The stream ended before the run did.";
        m_run.abort(
            {ending::truncated, std::string(trimmed(message)), std::string(rules::streamTruncated.id)});
    }

private:
    struct Link {
        Route route;
        int status = 0;
        std::unique_ptr<Framer> framer = makeTextFramer();
        std::string body;
        bool wasCutInFrame = false;

        bool isRefused() const { return status != 0 && status != statusSocket && status / 100 != 2; }
    };

    void takeIntent(const Json &intent, int64_t id)
    {
        if (intent["readsHistory"].isTrue())
            m_history.emplace();
        else
            m_commands.takeIntent(intent, id);
    }

    void begin(int64_t id, const Entry::Request &request)
    {
        const Route &route = (m_links[id] = {routeOf(request)}).route;
        if (route.isStream()) {
            m_lastEnd = {};
            m_serverHasClosed = false;
        }
        const Json body = Json::parseOrAbsent(request.body.value_or(""));
        if (route.kind == Kind::Command) {
            m_subscriptions.release();
            m_commands.sendCommand(body, route.threadId, id);
        } else if (route.kind == Kind::RunStream) {
            m_commands.sendRunRequest(body, route.threadId, id);
        } else if (route.kind == Kind::Stream) {
            m_subscriptions.open(id, body);
        } else if (route.kind == Kind::Cancel) {
            // The stream may close before this is answered.
            m_run.noteCancel();
        }
    }

    void takeResponse(int64_t id, const Entry::Response &response)
    {
        // An app's own server may pass a run's frames on at any route, and they are read as a capture is.
        const Kind kind = m_links[id].route.kind;
        if ((kind == Kind::Other || kind == Kind::Thread)
            && mediaTypeOf(headerValue(response.headers, "content-type")) == sseMediaType)
            begin(id, {});
        m_links[id].status = response.status;
    }

    void read(int64_t id, std::string_view bytes)
    {
        Link &link = m_links[id];
        if (link.status == 0)
            link.status = statusOk;
        if (link.isRefused())
            link.body += bytes.substr(0, longestRefusalBody - link.body.size());
        else if (link.status == statusSocket)
            takeFrame(id, {bytes});
        else if (link.route.isStream())
            link.framer->feed(bytes, frameHandlerFor(id));
        else if (link.route.kind != Kind::Other)
            link.body += bytes;
    }

    void end(int64_t id, const Entry::End &end)
    {
        Link &link = m_links[id];
        link.framer->finish(frameHandlerFor(id));
        m_subscriptions.close(id);
        if (link.isRefused())
            m_commands.refuse(describeRefusal(link.status, link.body), id);
        else if (end.how == How::Lost && (link.status == 0 || link.route.kind == Kind::Command))
            m_commands.refuse({ending::refused, end.reason}, id);
        else if (link.route.isStream())
            endStream(link, end);
        else if (end.how == How::Complete)
            takeBody(id, link);
        if (link.route.kind == Kind::State)
            m_run.assumeBreakpoint();
        m_links.erase(id);
    }

    void endStream(const Link &link, const Entry::End &end)
    {
        m_savedFile.replayIn(m_run, m_rebuilder);
        m_lastEnd = end;
        m_serverHasClosed = end.how == How::Complete && !link.wasCutInFrame && !m_commands.isOwnRun();
        if (m_serverHasClosed)
            m_runStream.takeClose(link.route.kind == Kind::Stream && link.route.threadId.empty());
    }

    void takeBody(int64_t id, const Link &link)
    {
        const Json body = parse(link.body).first;
        switch (link.route.kind) {
        case Kind::Command:
            return body.isObject() ? m_commands.takeReply(body, id)
                                   : m_commands.refuse(describeRefusal(link.status, link.body), id);
        case Kind::History:
            return m_history ? m_history->addCheckpoints(body) : finishBy(body.at(0));
        case Kind::Thread:
            if (m_history)
                m_history->setLastError(failureIn(body["error"]));
            return;
        case Kind::State:
            return takeState(link.route.threadId, body);
        case Kind::RunStatus:
            if (m_history)
                m_history->setRuns(body);
            return takeStatus(newestRunIn(body));
        case Kind::Rollback:
            m_v3.releaseOpening();
            return m_run.noteRollback();
        default:
            return;
        }
    }

    void takeState(const std::string &threadId, const Json &state)
    {
        const std::optional<SavedHistory> history = std::exchange(m_history, {});
        finishBy(state);
        const bool isUnread = !m_run.hasStartedRun() && m_run.phase() == RunModel::Phase::Idle;
        const bool hasOnlyRuns = m_newestRun.isObject() && state["values"].size() == 0;
        if (history && state["values"].exists()
            && (history->newest() || hasOnlyRuns || m_rebuilder.awaitsHistory()))
            m_rebuilder.rebuild(threadId, *history, state);
        else if (isUnread && state["values"].exists())
            m_rebuilder.rebuild(threadId, SavedHistory::ofState(state, m_newestRun), state);
        else if (m_run.hasStartedRun())
            m_run.correct(state);
    }

    /// An app reads the state once its stream has closed, and that tells whether the run was over.
    void finishBy(const Json &state)
    {
        const bool isAtRest = state["next"] == Json::array() || !pendingInterruptsIn(state).empty();
        if (m_serverHasClosed && m_run.phase() == RunModel::Phase::Running && isAtRest
            && !checkpointOf(state).empty())
            m_run.finishWithState(state, {});
    }

    void takeStatus(const Json &run)
    {
        m_newestRun = run;
        m_run.noteNewestRun(run["status"]);
        // The rest of its history is read first.
        if (m_rebuilder.awaitsHistory())
            return;
        const std::string &runId = run["run_id"].string();
        // The run may be over, with its events still on their way.
        if (m_v3.awaitsName() && !runId.empty())
            return m_v3.name(runId);
        m_v3.releaseOpening(runId);
        // One that is cancelled while it is still queued sends no frame at all.
        if (m_run.phase() == RunModel::Phase::Requested && run["status"].is("interrupted"))
            m_run.start(runId);
        if (isUnderWay(run) || (runId != m_run.runId() && m_run.hasServersId()))
            return;
        m_run.noteGap();
        m_run.finishWithStatus(run["status"]);
    }

    Framer::Handler frameHandlerFor(int64_t id)
    {
        return [this, id](const Frame &frame) { takeFrame(id, frame); };
    }

    void takeFrame(int64_t id, const Frame &frame)
    {
        if (frame.state == Frame::State::TooLarge)
            return reportFrameTooLarge(m_checker);
        const auto [json, fault] = parse(frame.data);
        // A frame that a lost link cut in two comes again on the next.
        m_links[id].wasCutInFrame = !json.exists() && frame.state == Frame::State::Unfinished;
        if (m_links[id].wasCutInFrame)
            return;
        // Older Python servers send an `end` that has no data.
        const bool isEmpty = trimmed(frame.data).empty();
        if (isEmpty && frame.name != "end")
            return;

        // Each becomes a frame when its turn comes, since a history has the newest first.
        const bool isSaved =
            frame.name.empty() && !m_run.hasHadRun() && !json["event"].exists() && SavedFile::canHold(json);
        if (isSaved && m_savedFile.add(json))
            return;

        const std::string &threadId = m_links[id].route.threadId;
        m_checker.problems().enterFrame(frame.data);
        if (!json.exists() && !isEmpty)
            m_checker.report(rules::frameInvalid, "A frame cannot be read, because " + fault + ": "
                                                      + abbreviated(toValidUtf8(frame.data), 120));
        else if (isV3Event(json))
            m_subscriptions.take(id, json, threadId);
        else if (!frame.name.empty())
            m_runStream.take(frame.name, frame.id, json, threadId);
        else if (isV3Reply(json))
            m_commands.takeReply(json, id);
        else if (isCallback(json))
            m_runStream.take("events", {}, json, threadId);
        else if (json["event"].isString()) // As the SDKs hand frames on, and so as people log them.
            m_runStream.take(json["event"].string(), json["id"].string(), json["data"], threadId);
        else
            reportUnused(m_run.output(),
                         isSaved ? "A second thread in one file" : "A frame that has no name");
        m_checker.problems().leaveFrame();
    }

    std::pair<Json, std::string> parse(std::string_view text)
    {
        Result<Json> json = m_parser.parse(text);
        return {json ? *json : Json(), json ? "" : json.error().message};
    }

    Checker &m_checker;
    HistoryParser m_parser{"messages"};
    RunModel m_run;
    V3Decoder m_v3{m_run};
    Subscriptions m_subscriptions{std::bind_front(&V3Decoder::take, &m_v3)};
    RunStreamDecoder m_runStream{m_run};
    Commands m_commands{m_run, m_v3};
    std::map<int64_t, Link> m_links;
    Entry::End m_lastEnd; ///< Of the last stream, unless another has been opened since.
    bool m_serverHasClosed = false; ///< It has ended that stream in good order.
    Json m_newestRun;
    Rebuilder m_rebuilder{m_run};
    std::optional<SavedHistory> m_history; ///< While our client reads it.
    SavedFile m_savedFile;
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<LangGraphTransformer>(checker);
}

Evidence weighFrame(std::string_view name, const Json &frame)
{
    if (isV3Event(frame) || (isV3Reply(frame) && frame["meta"].exists()))
        return Evidence::Some;
    if (name.empty() && (isCallback(frame) || SavedFile::canHold(frame)))
        return Evidence::Some;
    const bool isLogged = name.empty() && frame["data"].exists();
    const std::string_view event = isLogged ? std::string_view(frame["event"].string()) : name;
    const Json &data = isLogged ? frame["data"] : frame;
    // Whatever the graph's own `custom` frames look like, the run began with this one.
    if (event == "metadata" && data["run_id"].isString())
        return Evidence::Strong;
    const bool fits =
        RunStreamDecoder::isFrameName(event) && (!data["type"].exists() || data["payload"].exists());
    return fits ? Evidence::Some : Evidence::None;
}

} // namespace sightglass::langgraph
