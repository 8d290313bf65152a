#pragma once

#include "core/events/checker.h"
#include "core/protocols/agui/side_response.h"

#include <map>

// CopilotKit's runtime is AG-UI behind routes of its own. In single-route mode the body names the route.
namespace sightglass::copilotkit {

inline constexpr std::string_view runMethod = "agent/run";
inline constexpr std::string_view stopMethod = "agent/stop";

/// The RunAgentInput in an envelope, or else `body` itself.
Json runInputIn(const Json &body);
/// Absent for any other request.
std::optional<std::string> threadStoppedBy(const Entry::Request &request, const Json &body);

/// Reads the links that tell the runtime to stop a run, beside the response that is that run.
class StopRequests
{
public:
    /// `stopRun` ends the run that is going, and returns whether there was one.
    StopRequests(Checker &checker, std::function<bool()> stopRun)
        : m_checker(checker)
        , m_stopRun(std::move(stopRun))
    {
    }

    /// Returns whether the entry is of such a link.
    bool take(const Entry &entry);

private:
    Checker &m_checker;
    std::function<bool()> m_stopRun;
    std::map<int64_t, agui::SideResponse> m_links;
    bool m_hasStoppedRun = false; ///< So the runtime's answer is about the last run.
};

} // namespace sightglass::copilotkit
