#include "core/protocols/mngr/server_reader.h"

#include "core/json/text.h"
#include "core/transformers/refusal.h"

#include <algorithm>
#include <utility>

namespace sightglass::mngr {

void ServerReader::begin(int64_t id, const Entry::Request &request)
{
    Link &link = m_links[id] = {{request}};
    link.route = routeOf(link);
    if (link.route == Route::Stream)
        m_out.connect();
    else if (link.route == Route::Message)
        m_view.send(id, Json::parseOrAbsent(request.body.value_or(""))["message"].string());
    takeAgents();
}

void ServerReader::respond(int64_t id, int status)
{
    if (follows(id))
        m_links[id].status = status;
}

void ServerReader::read(int64_t id, std::string_view bytes)
{
    Link &link = m_links[id];
    const Framer::Handler take = [this](const Frame &frame) {
        m_out.read(frame, [this](const Json &json) { takeFrame(json); });
    };
    if (link.route == Route::Agents && link.isSocket())
        take({bytes});
    else if (link.route == Route::Stream && !link.isRefused())
        link.framer->feed(bytes, take);
    else if (link.route != Route::Other)
        link.body += bytes;
}

void ServerReader::end(int64_t id, const Entry::End &how)
{
    const auto ended = m_links.extract(id);
    if (!ended)
        return;
    const Link &link = ended.mapped();
    const std::optional<ResponseEnd> failure = link.failureAt(how);
    const Json body = failure ? Json() : Json::parseOrAbsent(link.body);
    switch (link.route) {
    case Route::Agents:
        m_agents = {};
        return m_view.setAtWork(std::nullopt, "disconnected");
    case Route::Stream:
        m_view.setPreview({});
        if (link.isRefused() && failure)
            return m_out.lose(*failure);
        return m_out.endLink(how, "The server has ended the stream.");
    case Route::Page:
        if (body["events"].isArray())
            takePage(body, link);
        else if (how.how != Entry::End::How::Closed)
            m_out.lose(
                failure.value_or(ResponseEnd{ending::refused, "What answers there has no transcript."}));
        return catchUp();
    case Route::Message:
        if (body.isObject())
            return m_view.accept(id);
        return m_view.refuse(id, failure.value_or(describeRefusal(link.status, link.body)));
    case Route::Interrupt:
        if (body.isObject())
            return m_view.interrupt();
        return m_out.say(
            extension::Notice{"The agent was not stopped. "
                              + failure.value_or(describeRefusal(link.status, link.body)).message});
    case Route::Other:
        return;
    }
}

void ServerReader::takeFrame(const Json &frame)
{
    if (frame["type"].is("assistant_streaming")) {
        m_view.setPreview(frame["text"].string());
    } else if (frame["type"].is("agents_updated")) {
        m_agents = frame["agents"];
        takeAgents();
    } else if (frame["events"].isArray()) {
        takePage(frame, {});
    } else if (!frame["event_id"].exists() && frame["type"].string().ends_with("_updated")) {
        // The socket also reports things that are not agents, such as applications.
    } else if (std::optional<Event> event = readEvent(frame)) {
        m_view.outdatePreview(*event);
        m_held.push_back(std::move(*event));
        catchUp();
    }
}

void ServerReader::finish()
{
    for (Event &event : std::exchange(m_held, {}))
        append(std::move(event));
}

Json ServerReader::bookmark() const
{
    if (m_window.empty())
        return {};
    return Json::object({{"count", m_offset + std::ssize(m_window)}, {"lastId", m_window.back().id}});
}

ServerReader::Route ServerReader::routeOf(const HeardLink &link)
{
    const std::vector<std::string> path = link.segments();
    if (path.back() == "ws")
        return Route::Agents;
    const auto fromEnd = [&](size_t count) {
        return count < path.size() ? path[path.size() - 1 - count] : "";
    };
    const bool isOfSubagent = fromEnd(2) == "subagents" && fromEnd(4) == "agents";
    if (!isOfSubagent && fromEnd(2) != "agents")
        return Route::Other;
    if (!(isOfSubagent ? m_view.isAbout(fromEnd(3), fromEnd(1)) : m_view.isAbout(fromEnd(1), {})))
        return Route::Other;
    if (path.back() == "stream")
        return Route::Stream;
    if (path.back() == "events")
        return Route::Page;
    if (path.back() == "interrupt")
        return Route::Interrupt;
    return path.back() == "message" ? Route::Message : Route::Other;
}

std::optional<Event> ServerReader::readEvent(const Json &json)
{
    std::optional<Event> event = eventOfFrame(json);
    if (!event)
        m_out.reportUnused("An event of the type " + inQuotes(json["type"].string())
                           + " is unknown, or has no event_id.");
    return event;
}

/// The list can come before the journal has named its agent.
void ServerReader::takeAgents()
{
    if (!m_agents.isArray() || m_view.agent().empty() || m_view.isOfSubagent())
        return;
    const auto agents = m_agents.items();
    const auto ours =
        std::ranges::find_if(agents, [&](const Json &each) { return each["id"].is(m_view.agent()); });
    const Json agent = ours == agents.end() ? Json() : *ours;
    const Json &activity = agent["activity_state"];
    m_view.setAtWork(activity.isString() ? std::optional(!activity.is("IDLE")) : std::nullopt,
                     "agents_updated");
    m_view.setCondition(!agent.exists() ? "Gone" : agent["state"].is("STOPPED") ? "Stopped" : "");
}

void ServerReader::takePage(const Json &page, const HeardLink &link)
{
    std::vector<Event> events;
    for (const Json &json : page["events"].items()) {
        if (std::optional<Event> event = readEvent(json))
            events.push_back(std::move(*event));
    }
    const int64_t offset = page["offset"].toInteger().value_or(0);
    const int64_t end = offset + int64_t(page["events"].size());
    const int64_t total = page["total"].toInteger().value_or(end);

    if (link.hasParameter("before")) {
        std::erase_if(events, [this](const Event &each) { return m_view.knows(each); });
        if (events.empty())
            return;
        events.insert(events.end(), m_window.begin(), m_window.end());
        return replaceWindow(std::move(events), offset);
    }
    const bool continues = events.empty() || link.hasParameter("after") || m_view.knows(events.front())
                        || (m_hasPage && offset == m_offset + std::ssize(m_window));
    if (continues) {
        for (Event &event : events)
            append(std::move(event));
    } else {
        // What the stream brought before any page is newer than it, or in it.
        if (!m_hasPage)
            m_held.insert(m_held.begin(), m_window.begin(), m_window.end());
        replaceWindow(std::move(events), offset);
    }
    m_hasPage = true;

    const bool reachesTail = std::max(end, m_offset + std::ssize(m_window)) >= total;
    if (std::exchange(m_reachesTail, reachesTail) != reachesTail)
        m_out.say(extension::Preview{.isAhead = !reachesTail});
    if (reachesTail && has(Route::Stream))
        m_out.goLive();
}

void ServerReader::replaceWindow(std::vector<Event> events, int64_t offset)
{
    if (!std::exchange(m_window, {}).empty())
        m_view.startOver();
    m_offset = offset;
    for (Event &event : events)
        append(std::move(event));
}

void ServerReader::append(Event event)
{
    if (m_view.append(event))
        m_window.push_back(std::move(event));
}

void ServerReader::catchUp()
{
    if (m_reachesTail && !has(Route::Page))
        finish();
    // No socket reports on a subagent.
    if (m_view.isOfSubagent())
        m_view.setAtWork(m_view.translator().isAtWork(), "transcript");
}

bool ServerReader::has(Route route) const
{
    return std::ranges::any_of(m_links, [route](const auto &each) { return each.second.route == route; });
}

} // namespace sightglass::mngr
