#include "core/protocols/agui/copilotkit.h"

#include "core/transformers/observed_stream.h"

namespace sightglass::copilotkit {
namespace {

std::string describeStop(const agui::SideResponse &response, const Entry::End &end)
{
    if (response.isSuccess() && Json::parseOrAbsent(response.body)["stopped"].isTrue())
        return "The runtime has told the agent to end the run.";
    if (response.isSuccess())
        return "The runtime says that it has no run on this thread.";
    return "The runtime was not told, so it may refuse messages until the run ends. "
         + response.whyItFailed(end);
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
    found->second.take(entry);
    if (const auto *end = std::get_if<Entry::End>(&entry.content)) {
        if (m_hasStoppedRun) {
            const std::string message = "Stopped. " + describeStop(found->second, *end);
            m_checker.amend(
                Event::make(EventType::RunAborted, {{"how", ending::stopped}, {"message", message}}));
        }
        m_links.erase(found);
    }
    return true;
}

} // namespace sightglass::copilotkit
