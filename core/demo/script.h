#pragma once

#include "core/json/json.h"

#include <chrono>
#include <utility>
#include <vector>

namespace sightglass {

/// An AG-UI event, and how long a real agent might take before sending it.
struct Beat {
    std::chrono::milliseconds delay;
    Json event;
};

/// Writes one run of AG-UI events at the level of what the agent does. Parameters named `json` are
/// JSON text.
class DemoScript
{
public:
    /// Starts the run that `input`, a RunAgentInput, asks for.
    explicit DemoScript(Json input);

    void wait(std::chrono::milliseconds delay) { m_delay += delay; }
    void think(std::string_view text);
    void say(std::string_view markdown);
    /// Returns the call's id.
    std::string callTool(std::string_view name, std::string_view json);
    void giveResult(const std::string &callId, std::string_view text);
    void setState(std::string_view json);
    void patchState(std::string_view json);
    void send(Json event) { m_beats.push_back({std::exchange(m_delay, {}), std::move(event)}); }

    /// Ends the step that is open, if any, and starts another.
    void step(std::string_view name);
    void endStep();
    /// What is written until endSubagent() is the subagent's work.
    void beginSubagent(std::string_view name, std::string_view task);
    void endSubagent(std::string_view result);

    /// What has been written so far, for a run that goes on later.
    std::vector<Beat> takeBeats() { return std::exchange(m_beats, {}); }
    std::vector<Beat> finish(Json outcome = {});
    std::vector<Beat> fail(std::string_view code, std::string_view message);

private:
    std::string newId(std::string_view kind);
    void add(std::string_view type, std::vector<Json::Member> fields);
    void stream(std::string_view type, const Json::Member &id, std::string_view text);
    Json usage() const;

    Json m_input;
    std::vector<Beat> m_beats;
    std::chrono::milliseconds m_delay{0};
    std::string m_step;
    std::string m_subagent;
    std::string m_lastMessage; ///< What was just said, to which the next tool call belongs.
    int m_idCount = 0;
    size_t m_outputTokens = 0;
};

} // namespace sightglass
