#include "core/protocols/agui/copilotkit.h"

#include "core/transformers/observed_stream.h"
#include "core/transformers/refusal.h"

namespace sightglass::copilotkit {
namespace {

std::string describeStop(int status, const std::string &body, const Entry::End &end)
{
    if (status / 100 == 2 && Json::parseOrAbsent(body)["stopped"].isTrue())
        return "The runtime has told the agent to end the run.";
    if (status / 100 == 2)
        return "The runtime says that it has no run on this thread.";
    return "The runtime was not told, so it may refuse messages until the run ends. "
         + (status == 0 ? end.reason : describeRefusal(status, body).message);
}

} // namespace

Json runInputIn(const Json &body)
{
    return body["method"].is(runMethod) ? body["body"] : body;
}

std::optional<std::string> threadStoppedBy(const Entry::Request &request, const Json &body)
{
    if (request.method != "POST")
        return std::nullopt;
    if (body["method"].is(stopMethod))
        return body["params"]["threadId"].string();
    const std::vector<std::string> path = HeardLink{{request.method, request.url}}.segments();
    const bool isStop = path.size() >= 4 && path.end()[-4] == "agent" && path.end()[-2] == "stop";
    return isStop && !body["messages"].exists() ? std::optional(path.back()) : std::nullopt;
}

bool StopRequests::take(const Entry &entry)
{
    if (const auto *request = std::get_if<Entry::Request>(&entry.content)) {
        // A run's input can be long, and is parsed elsewhere.
        constexpr size_t longestBody = 4096;
        const std::string_view body = request->body ? *request->body : std::string_view();
        if (body.size() <= longestBody && threadStoppedBy(*request, Json::parseOrAbsent(body))) {
            m_links[entry.link] = {};
            m_hasStoppedRun |= m_stopRun();
        } else {
            m_hasStoppedRun = false;
        }
    }
    const auto found = m_links.find(entry.link);
    if (found == m_links.end())
        return false;
    Link &link = found->second;
    if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
        link.status = response->status;
    } else if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
        link.body += data->bytes.substr(0, longestRefusalBody - link.body.size());
    } else if (const auto *end = std::get_if<Entry::End>(&entry.content)) {
        if (m_hasStoppedRun) {
            const std::string message = "Stopped. " + describeStop(link.status, link.body, *end);
            m_checker.amend(
                Event::make(EventType::RunAborted, {{"how", ending::stopped}, {"message", message}}));
        }
        m_links.erase(found);
    }
    return true;
}

} // namespace sightglass::copilotkit
