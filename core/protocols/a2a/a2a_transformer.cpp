#include "core/protocols/a2a/a2a_transformer.h"

#include "core/events/rules.h"
#include "core/json/text.h"
#include "core/overloaded.h"
#include "core/protocols/a2a/run_model.h"
#include "core/transformers/refusal.h"

#include <set>
#include <utility>

namespace sightglass::a2a {
namespace {

using How = Entry::End::How;

constexpr int statusOk = 200;

ResponseEnd cutShort(std::string reason)
{
    return {.message = std::move(reason), .code = std::string(rules::streamTruncated.id)};
}

/// Gives the run one response at a time. A task outlives its links, so a run of our client's goes on until
/// the task settles or the client gives up. Another program's run ends with its stream, and may be rejoined.
class A2aTransformer : public Transformer
{
public:
    explicit A2aTransformer(Checker &checker)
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
            [&](const Entry::Data &data) { read(id, data.bytes); },
            [&](const Entry::End &how) { end(id, how); },
            [&](const Entry::Intent &intent) { takeIntent(intent.input); },
            [&](const Entry::GaveUp &how) { giveUp(how); },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override
    {
        if (m_response)
            m_response->framer->finish(m_takeFrame);
        settleOr(cutShort("The stream ended before the task did."));
    }

private:
    struct Response {
        int64_t link = 0;
        Request request;
        int status = 0;
        std::unique_ptr<Framer> framer = makeTextFramer();
        std::string body; ///< Only as much as explains why it has no updates.
        bool isStream = false;

        bool isRefused() const { return status != 0 && status / 100 != 2; }
    };

    bool isOurs() const { return m_isIntended && m_runs.isOpen(); }

    /// Null for a link that is not the run's. One whose request was not recorded begins with its first entry.
    Response *responseOn(int64_t link)
    {
        if (!m_links.contains(link))
            begin(link, {});
        return m_response && m_response->link == link ? &*m_response : nullptr;
    }

    void takeIntent(const Json &intent)
    {
        m_response.reset();
        m_runs.request(Turn::of(intent));
        m_isIntended = true;
    }

    void begin(int64_t link, const Entry::Request &entry)
    {
        m_links.insert(link);
        Request request = entry.url.empty() ? Request{Operation::Send}
                                            : requestIn(entry, Json::parseOrAbsent(entry.body.value_or("")));
        m_isIntended = isOurs();
        if (request.operation == Operation::Other || (!m_isIntended && !takeOthersRequest(request)))
            return;
        m_runs.progress().beginResponse(
            m_isIntended || request.operation == Operation::Send ? request.operation : Operation::Get);
        m_response = Response{link, std::move(request)};
    }

    /// False if its response can add nothing.
    bool takeOthersRequest(const Request &request)
    {
        if (request.operation == Operation::Send) {
            settleOr(cutShort("Another message was sent before the task had ended."));
            if (request.message.isObject())
                m_runs.request(
                    {memberOf(request.message, "contextId").string(), request.taskId, request.message});
            return true;
        }
        if (m_runs.isOpen())
            return request.taskId == m_runs.progress().taskId()
                && (!m_response || request.operation == Operation::Subscribe);
        const State state = m_runs.lastStateOf(request.taskId);
        return state <= State::Working || (isPause(state) && request.operation == Operation::Cancel);
    }

    void takeResponse(int64_t link, const Entry::Response &entry)
    {
        const std::string type = mediaTypeOf(headerValue(entry.headers, "content-type"));
        // An app's own server may pass a task's events on at any route, and they are read as a capture is.
        if (type == sseMediaType && !m_response && !m_runs.isOpen())
            begin(link, {});
        if (Response *response = responseOn(link)) {
            response->status = entry.status;
            response->isStream =
                !response->isRefused() && (type == sseMediaType || type == jsonLinesMediaType);
        }
    }

    void read(int64_t link, std::string_view bytes)
    {
        Response *response = responseOn(link);
        if (!response)
            return;
        if (response->status == 0)
            response->status = statusOk;
        response->body += bytes.substr(0, longestRefusalBody - response->body.size());
        if (!response->isRefused())
            response->framer->feed(bytes, m_takeFrame);
    }

    void end(int64_t link, const Entry::End &end)
    {
        if (!responseOn(link))
            return;
        m_response->framer->finish(m_takeFrame);
        const Response response = *std::exchange(m_response, std::nullopt);
        const bool sends = response.request.operation == Operation::Send;
        if (!m_runs.isOpen() && !sends)
            return;
        if (!m_runs.isOpen())
            m_runs.request({});
        TaskProgress &progress = m_runs.progress();
        progress.endResponse(end.how == How::Complete && response.isStream);
        if (progress.isOver())
            return m_runs.finish();
        if (end.how == How::Closed && isOurs())
            return;
        if (end.how == How::Closed && (sends || response.isStream))
            return m_runs.abort({ending::stopped, "Stopped listening. The task may still be running."});
        if (sends && !progress.hasBegun())
            return refuse(response, end);
        if (response.isStream && !isOurs())
            m_runs.abort(
                cutShort(std::string(trimmed("The stream ended before the task did. " + end.reason))));
    }

    void refuse(const Response &response, const Entry::End &end)
    {
        if (response.status == 0)
            return m_runs.abort(
                {ending::refused, end.reason.empty() ? "The connection was lost." : end.reason});
        if (response.isStream || (end.how == How::Lost && !response.isRefused()))
            return m_runs.abort(
                cutShort(std::string(trimmed("The response ended before its first event. " + end.reason))));
        const ResponseEnd refusal = describeRefusal(response.status, response.body);
        const Update update = updateIn(Json::parseOrAbsent(response.body));
        if (!response.request.taskId.empty() && update.kind == Update::Kind::Error
            && meansTaskIsGone(update.value))
            return m_runs.fail(errorMessageIn(update.value), refusal.code, true);
        m_runs.abort(refusal);
    }

    void giveUp(const Entry::GaveUp &how)
    {
        m_response.reset();
        if (m_runs.isOpen() && !m_runs.progress().isSettled() && how.code == lostTaskCode)
            return m_runs.fail(how.reason, how.code, true);
        if (how.byUser || !m_runs.progress().hasBegun())
            return settleOr(
                {how.byUser ? ending::stopped : ending::refused, how.reason, how.code, how.details});
        settleOr(cutShort(how.reason));
    }

    void settleOr(const ResponseEnd &end)
    {
        if (m_runs.isOpen() && m_runs.progress().isSettled())
            m_runs.finish();
        m_runs.abort(end);
    }

    void takeFrame(const Frame &frame)
    {
        if (frame.state == Frame::State::TooLarge)
            return reportFrameTooLarge(m_checker);
        const bool isMisencoded = !isValidUtf8(frame.data);
        const Result<Json> json =
            isMisencoded ? Json::parse(toValidUtf8(frame.data)) : Json::parse(frame.data);
        const auto excerpt = [&] { return toValidUtf8(abbreviated(frame.data, 120)); };
        if (!json) {
            if (m_response->isStream && frame.state == Frame::State::Whole && !trimmed(frame.data).empty())
                m_checker.report(rules::frameInvalid, "A frame cannot be read, because "
                                                          + json.error().message + ": " + excerpt());
            return;
        }
        if (isMisencoded)
            m_checker.report(rules::frameNotUtf8, "A frame has bytes that are not UTF-8.");
        if (const Update update = updateIn(*json); update.kind != Update::Kind::Unknown)
            takeUpdate(update);
        else if (m_response->isStream || m_runs.progress().hasBegun())
            m_checker.report(rules::frameUnused, "A frame is no event of A2A's: " + excerpt());
    }

    void takeUpdate(const Update &update)
    {
        const Request &request = m_response->request;
        const bool isCapture =
            request.operation == Operation::Send && !request.message.isObject() && !isOurs();
        // A capture may hold one response after another.
        if (isCapture && m_runs.isOpen() && m_runs.progress().isSettled()
            && (update.kind == Update::Kind::Task || update.taskId() != m_runs.progress().taskId()))
            m_runs.finish();
        if (!m_runs.isOpen() && (isCapture || update.kind != Update::Kind::Error)) {
            m_runs.request(
                isCapture ? m_runs.turnBefore(update)
                          : Turn{.contextId = update.contextId(), .taskId = request.taskId, .rejoins = true});
            m_runs.progress().beginResponse(isCapture ? Operation::Send : Operation::Get);
        }
        if (m_runs.isOpen())
            m_runs.take(update);
    }

    Checker &m_checker;
    RunModel m_runs;
    std::set<int64_t> m_links;
    std::optional<Response> m_response;
    bool m_isIntended = false; ///< The last run was asked for by our client.
    const Framer::Handler m_takeFrame = [this](const Frame &frame) {
        m_checker.problems().enterFrame(frame.data);
        takeFrame(frame);
        m_checker.problems().leaveFrame();
    };
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<A2aTransformer>(checker);
}

} // namespace sightglass::a2a
