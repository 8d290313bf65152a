#include "core/protocols/adk/adk_transformer.h"

#include "core/events/rules.h"
#include "core/events/schema_repair.h"
#include "core/json/text.h"
#include "core/overloaded.h"
#include "core/protocols/adk/run_model.h"
#include "core/protocols/adk/saved_files.h"
#include "core/protocols/adk/vocabulary.h"
#include "core/protocols/adk/wire.h"
#include "core/transformers/refusal.h"

#include <utility>

namespace sightglass::adk {
namespace {

using How = Entry::End::How;

constexpr int statusOk = 200;

/// Sorts a journal's entries by link. One run is open at a time, and it ends with its response.
class AdkTransformer : public Transformer
{
public:
    explicit AdkTransformer(Checker &checker)
        : m_checker(checker)
        , m_runs(checker)
    {
    }

    void push(const Entry &entry) override
    {
        const int64_t id = entry.link;
        const Overloaded take{
            [&](const Entry::Request &request) { begin(id, request); },
            [&](const Entry::Response &response) { takeResponse(id, response); },
            [&](const Entry::Data &data) { read(linkOf(id), data.bytes); },
            [&](const Entry::End &how) { end(linkOf(id), how); },
            [&](const Entry::Intent &intent) { takeIntent(intent.input); },
            [&](const Entry::GaveUp &how) { giveUp(how); },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override
    {
        if (m_runLink)
            m_runLink->framer->finish(frameHandler());
        m_runs.abort(cutShort("The stream ended before the run did."));
    }

private:
    struct Link {
        Route route = Route::Other;
        int status = 0;
        std::unique_ptr<Framer> framer;
        std::string body; ///< Of a run, only as much as explains why it has no events.
        bool isStream = false; ///< It says so, or has shown it.
        bool isCutInFrame = false;

        bool isRefused() const { return status != 0 && status / 100 != 2; }
    };

    ResponseEnd stopped(const std::string &reason) const
    {
        return {.how = ending::stopped,
                .message = (reason.empty() ? "Stopped listening." : "Stopped. " + reason) + ' '
                         + m_runs.afterHangUp(),
                .canReload = true};
    }

    ResponseEnd cutShort(const std::string &reason) const
    {
        return {.message = reason + ' ' + m_runs.afterHangUp(),
                .code = std::string(rules::streamTruncated.id),
                .canReload = true};
    }

    /// A link whose request was not recorded begins with its first entry.
    Link &linkOf(int64_t id)
    {
        if (!m_links.contains(id))
            begin(id, {.method = "POST"});
        return m_links[id];
    }

    void begin(int64_t id, const Entry::Request &request)
    {
        Link &link = m_links[id] = {routeOf(request)};
        if (link.route != Route::Run) {
            m_runLink = m_runLink == &link ? nullptr : m_runLink;
            return;
        }
        link.framer = makeTextFramer();
        m_runLink = &link;
        const Json body = inCamelCase(Json::parseOrAbsent(request.body.value_or("")));
        if (std::exchange(m_isIntended, false) && m_runs.isOpen())
            return m_runs.nameSession(body["sessionId"].string());
        // With no request to go by, the first frame tells whether this is one run or a saved session.
        if (!body.isObject())
            return m_runs.abort(cutShort("Another run began before this one had ended."));
        Turn turn = Turn::of(body["newMessage"], m_runs.nextMessageId());
        turn.stateDelta = body["stateDelta"];
        m_runs.request(body["sessionId"].string(), std::move(turn));
    }

    void takeIntent(const Json &intent)
    {
        m_isIntended = !intent["loads"].isTrue();
        m_sessionToLoad = m_isIntended ? std::nullopt : std::optional(intent["threadId"].string());
        if (!m_isIntended)
            return;
        m_runLink = nullptr;
        const Json &message = intent["message"];
        const Json messages = message.exists() ? wellFormedMessages(Json::array({message})) : Json();
        m_runs.request(intent["threadId"].string(),
                       {messages.at(0), intent["responses"], intent["stateDelta"], intent["parentRunId"]});
    }

    void giveUp(const Entry::GaveUp &how)
    {
        const ResponseEnd why{how.byUser ? ending::stopped : ending::refused, how.reason, how.code,
                              how.details};
        if (const std::optional<std::string> sessionId = std::exchange(m_sessionToLoad, {}))
            m_runs.refuseLoad(*sessionId, why);
        else
            m_runs.abort(std::exchange(m_isIntended, false) ? why : cutShort(how.reason));
        m_runLink = nullptr;
    }

    void takeResponse(int64_t id, const Entry::Response &response)
    {
        const std::string type = mediaTypeOf(headerValue(response.headers, "content-type"));
        // An app's own server may pass a run's events on at any route, and they are read as a capture is.
        if (linkOf(id).route == Route::Other && type == sseMediaType)
            begin(id, {.method = "POST"});
        Link &link = linkOf(id);
        link.status = response.status;
        link.isStream = !link.isRefused() && (type == sseMediaType || type == jsonLinesMediaType);
        if (&link == m_runLink && link.isStream && m_runs.isOpen())
            m_runs.start();
    }

    void read(Link &link, std::string_view bytes)
    {
        if (link.status == 0)
            link.status = statusOk;
        if (link.route == Route::CreateSession || link.route == Route::ReadSession) {
            link.body += bytes;
        } else if (&link == m_runLink) {
            if (!link.isStream)
                link.body += bytes.substr(0, longestRefusalBody - link.body.size());
            if (!link.isRefused())
                link.framer->feed(bytes, frameHandler());
        } else if (link.route == Route::Run) {
            m_checker.problems().report(
                rules::responseOverlap,
                "A response went on after it had ended or another had been requested.");
        }
    }

    void end(Link &link, const Entry::End &end)
    {
        if (&link == m_runLink) {
            link.framer->finish(frameHandler());
            if (std::exchange(m_runLink, nullptr))
                endRun(link, end);
        } else if (link.route != Route::Run && end.how == How::Complete && !link.isRefused()) {
            const Json session = inCamelCase(Json::parseOrAbsent(link.body));
            if (isSession(session) && link.route == Route::CreateSession)
                m_runs.holdState(session);
            else if (isSession(session) && !m_runs.isOpen())
                m_runs.catchUp(session, std::exchange(m_sessionToLoad, {}).has_value());
        }
        link = {};
    }

    void endRun(const Link &link, const Entry::End &end)
    {
        const bool isWhole = end.how == How::Complete && link.isStream && !link.isCutInFrame;
        if (isWhole)
            return m_runs.finish();
        if (!m_runs.isOpen())
            m_runs.request({}, {});
        if (end.how == How::Closed)
            return m_runs.abort(stopped(end.reason));
        if (link.isStream)
            return m_runs.abort(cutShort(end.how == How::Complete
                                             ? "The stream ended in the middle of an event."
                                             : std::string(trimmed("The run was cut short. " + end.reason))));
        if (link.status == 0)
            return m_runs.abort(
                {ending::refused, end.reason.empty() ? "The connection was lost." : end.reason});
        ResponseEnd refusal = describeRefusal(link.status, link.body);
        if (!meansSessionIsLost(link.status, link.body))
            return m_runs.abort(refusal);
        refusal.message =
            "The server no longer has this session, as after a restart. A message sent now begins a "
            "new one, in which the agent knows nothing of those above.";
        m_runs.abortAsLost(refusal);
    }

    Framer::Handler frameHandler()
    {
        return [this](const Frame &frame) {
            if (!m_runLink)
                return;
            m_checker.problems().enterFrame(frame.data);
            takeFrame(*m_runLink, frame);
            m_checker.problems().leaveFrame();
        };
    }

    void takeFrame(Link &link, const Frame &frame)
    {
        Result<Json> parsed = Json::parse(frame.data);
        if (!parsed && !isValidUtf8(frame.data) && frame.state == Frame::State::Whole) {
            parsed = Json::parse(toValidUtf8(frame.data));
            if (parsed)
                report(rules::frameNotUtf8, "A frame has bytes that are not UTF-8.");
        }
        if (parsed)
            return takeJson(link, *parsed);
        if (frame.state == Frame::State::TooLarge)
            report(rules::frameTooLarge,
                   "A frame is larger than " + std::to_string(maxFrameBytes >> 20) + " MiB.");
        else if (const std::optional<std::string> message = errorInBrokenFrame(frame.data))
            fail(*message);
        else if (frame.state == Frame::State::Unfinished)
            link.isCutInFrame = true;
        else if (link.isStream && !trimmed(frame.data).empty())
            report(rules::frameInvalid, "A frame cannot be read, because " + parsed.error().message + ": "
                                            + abbreviated(toValidUtf8(frame.data), 120));
    }

    void takeJson(Link &link, const Json &given)
    {
        const Json frame = inCamelCase(given);
        if (isEvent(frame)) {
            link.isStream = true;
            m_runs.take(frame);
        } else if (frame["error"].hasValue()) {
            fail(errorMessageIn(frame));
        } else if (const std::vector<Json> sessions = sessionsIn(given); !sessions.empty()) {
            link.isStream = true;
            m_runs.finish();
            for (const Json &session : sessions)
                m_runs.catchUp(session, true);
        } else if (link.isStream) {
            m_runs.takeUnknown(frame);
        }
    }

    /// Such a frame is the response's last.
    void fail(const std::string &message)
    {
        m_runs.fail(message);
        m_runLink->route = Route::Other;
        m_runLink = nullptr;
    }

    void report(const CheckRule &rule, std::string message)
    {
        m_runs.start();
        m_checker.report(rule, std::move(message));
    }

    Checker &m_checker;
    RunModel m_runs;
    std::map<int64_t, Link> m_links;
    Link *m_runLink = nullptr; ///< The one whose response is the run that is open.
    bool m_isIntended = false; ///< The open run is our client's, and its request has yet to be sent.
    std::optional<std::string> m_sessionToLoad;
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<AdkTransformer>(checker);
}

Event endingOf(const Json &session)
{
    Event ending;
    ProblemLog problems;
    Checker checker(problems, [&ending](Event &&event) {
        if (event.type == EventType::RunFinished || event.type == EventType::RunError
            || event.type == EventType::RunAborted)
            ending = std::move(event);
    });
    RunModel(checker).catchUp(session, true);
    return ending;
}

Evidence weighFrame(std::string_view, const Json &frame)
{
    if (isSavedFile(frame))
        return Evidence::Some;
    const Json json = inCamelCase(frame);
    const bool isError = json["error"].isString() && json["errorDetails"]["errorType"].isString();
    return isRecognisableEvent(json) || isError ? Evidence::Some : Evidence::None;
}

} // namespace sightglass::adk
