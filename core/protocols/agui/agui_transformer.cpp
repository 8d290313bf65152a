#include "core/protocols/agui/agui_transformer.h"

#include "core/events/schema_repair.h"
#include "core/overloaded.h"
#include "core/protocols/agui/announced_interrupts.h"
#include "core/protocols/agui/copilotkit.h"
#include "core/protocols/agui/replies.h"
#include "core/protocols/agui/response_reader.h"

#include <set>

namespace sightglass::agui {
namespace {

Event runRequestedBy(const Entry::Request &request, ProblemLog &problems)
{
    Event event{EventType::RunRequested,
                copilotkit::runInputIn(Json::parseOrAbsent(request.body.value_or("")))};
    Json &input = event.json;
    if (!input.isObject()) {
        if (request.body && !request.body->empty())
            problems.report(rules::requestUnreadable, "The body of the request is not a JSON object.");
        input = Json::object();
    } else if (input["messages"].isArray()) {
        input.set("messages", wellFormedMessages(input["messages"]));
        if (!input["state"].hasValue())
            input.set("state", Json::object());
        input.set("answer", agui::resumeCommandIn(input));
    } else {
        input.take("messages");
    }
    if (request.parentRun)
        input.set("parentRunId", *request.parentRun);
    else if (input["parentRunId"].is(""))
        input.take("parentRunId");
    return event;
}

/// Each link is one request and its response. A thread has one run at a time, so a new request ends
/// the response before it.
class AgUiTransformer : public Transformer
{
public:
    explicit AgUiTransformer(Checker &checker)
        : m_checker(checker)
    {
    }

    void push(const Entry &entry) override
    {
        if (m_stops.take(entry) || m_replies.take(entry))
            return;
        const Overloaded take{
            [&](const Entry::Request &request) { begin(entry.link, request); },
            [&](const Entry::Response &response) {
                if (isCurrent(entry.link))
                    m_reader->begin(response);
            },
            [&](const Entry::Data &data) {
                if (isCurrent(entry.link))
                    m_reader->read(data.bytes);
                else if (entry.link != m_stoppedLink)
                    m_checker.problems().report(
                        rules::responseOverlap,
                        "A response went on after it had ended or another had been requested.");
            },
            [&](const Entry::End &end) {
                if (m_reader && m_link == entry.link)
                    endResponse(&end);
            },
            [&](const Entry::GaveUp &gaveUp) {
                if (m_reader)
                    m_reader->abandon(gaveUp.reason);
                m_reader.reset();
            },
            [](const auto &) {},
        };
        std::visit(take, entry.content);
    }

    void finish() override { endResponse(nullptr); }

private:
    void begin(int64_t link, const Entry::Request &request)
    {
        endResponse(nullptr);
        m_link = link;
        m_seenLinks.insert(link);
        m_reader.emplace(m_checker);
        m_checker.beginResponse(runRequestedBy(request, m_checker.problems()));
    }

    /// A link whose request was not recorded begins with its first entry.
    bool isCurrent(int64_t link)
    {
        if (!m_seenLinks.contains(link))
            begin(link, {});
        return m_reader && m_link == link;
    }

    void endResponse(const Entry::End *end)
    {
        if (m_reader)
            m_reader->end(end);
        m_reader.reset();
    }

    /// A runtime ends a stopped run as if it had finished, so the rest of its response is not read.
    bool stopRun()
    {
        if (!m_reader || m_checker.hasEnded())
            return false;
        const Entry::End stopped{Entry::End::How::Closed, "The runtime is being told."};
        endResponse(&stopped);
        m_stoppedLink = m_link;
        return true;
    }

    Checker &m_checker;
    agui::Replies m_replies{m_checker};
    copilotkit::StopRequests m_stops{m_checker, [this] { return stopRun(); }};
    std::optional<ResponseReader> m_reader;
    int64_t m_link = 0;
    std::optional<int64_t> m_stoppedLink;
    std::set<int64_t> m_seenLinks;
};

} // namespace

std::unique_ptr<Transformer> makeTransformer(Checker &checker)
{
    return std::make_unique<AgUiTransformer>(checker);
}

Evidence weighFrame(std::string_view name, const Json &frame)
{
    // An event that the checker would have to repair counts too.
    if (frame.isString())
        return weighFrame(name, Json::parseOrAbsent(frame.string()));
    const std::string &type = frame["type"].string();
    if (type == "RUN_STARTED")
        return Evidence::Strong;
    return eventTypeNamed(type) || type.starts_with("THINKING_") ? Evidence::Some : Evidence::None;
}

Evidence weighHeaders(const Headers &headers)
{
    const bool isProtobuf = mediaTypeOf(headerValue(headers, "content-type")) == protobufMediaType;
    return isProtobuf ? Evidence::Strong : Evidence::None;
}

std::optional<ThreadMatch> matchThread(const Entry::Request &request, const Json &sent)
{
    if (const std::optional<std::string> stopped = copilotkit::threadStoppedBy(request, sent))
        return ThreadMatch{*stopped, false};
    const Json body = copilotkit::runInputIn(sent);
    // Servers in Python also take the names in their own spelling.
    const Json &threadId = body[body["threadId"].exists() ? "threadId" : "thread_id"];
    const bool hasRunId = body["runId"].exists() || body["run_id"].exists();
    if (request.method == "POST" && threadId.isString() && hasRunId && body["messages"].isArray())
        return ThreadMatch{threadId.string()};
    if (threadId.isString() && body["questionId"].isString())
        return ThreadMatch{.threadId = threadId.string(), .canBegin = false};
    return std::nullopt;
}

const Vocabulary vocabulary = [] {
    Vocabulary words = eventVocabulary;
    words.words = "on_interrupt agentId body method params stop stopped";
    return words;
}();

} // namespace sightglass::agui
