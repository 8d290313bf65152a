#include "core/protocols/adk/lanes.h"

#include "core/events/extension_events.h"
#include "core/events/state_events.h"
#include "core/json/text.h"
#include "core/protocols/adk/wire.h"

#include <utility>

namespace sightglass::adk {

void Lanes::beginRun(const std::string &runId, bool resumes)
{
    m_runId = runId;
    m_idCount = 0;
    m_lane = nullptr;
    if (!resumes)
        m_lanes.clear();
}

// What is unsettled is declared but not forgotten, since the saved session may yet say otherwise.
void Lanes::endRun(Closing closing)
{
    for (auto &[key, lane] : m_lanes) {
        breakOff(lane);
        for (const std::string &id : lane.undecided)
            m_output.say(extension::TextStanding{id, Standing::Final});
        leave(lane, closing);
    }
}

void Lanes::beginEvent(const Json &event)
{
    const std::string author = event["author"].string().empty() ? "agent" : event["author"].string();
    const std::string &branch = event["branch"].string();
    m_lane = &m_lanes.try_emplace({author, branch}, Lane{author, branch}).first->second;
    if (partsOf(event).empty())
        return;
    m_lane->error.clear();
    // The frame with the whole text was lost, and the next model call must not write over what was streamed.
    if (m_lane->text.isOverdue && event["partial"].isTrue() && hasPart(event, "text")) {
        stopStreaming(*m_lane, Voice::Text, Closing::Finished);
        m_lane->text = {};
    }
    // Some models give no finishReason, so another's turn to speak also settles what was said.
    for (auto &[key, other] : m_lanes) {
        if (&other != m_lane && other.branch == branch && !other.text.isStreaming)
            decide(other, Standing::Final);
    }
}

void Lanes::endEvent(const Json &event)
{
    const bool hasFinished = event["finishReason"].hasValue();
    if (event["intermediate"].isTrue() || hasPart(event, "functionCall")) {
        decide(*m_lane, Standing::Intermediate);
    } else if (event["errorCode"].hasValue() && !hasFinished) {
        // The model call threw, and such an event names no branch.
        for (auto &[key, lane] : m_lanes) {
            if (lane.author != m_lane->author)
                continue;
            breakOff(lane);
            decide(lane, Standing::Incomplete);
            lane.text = lane.thought = {};
        }
    } else if (hasFinished && !event["partial"].isTrue() && !isOpen(Voice::Text)
               && !m_lane->undecided.empty()) {
        decide(*m_lane, Standing::Final);
        m_lane->holder.clear();
        if (m_lane->scope == Lane::Scope::Subagent && !m_lane->thought.isStreaming)
            leave(*m_lane, Closing::Finished);
    }
    if (hasPart(event, "functionResponse")) {
        m_lane->holder.clear();
        m_lane->text.isOverdue = m_lane->text.isStreaming;
    }
}

void Lanes::reachEventTime()
{
    if (const std::optional<int64_t> at = std::exchange(m_eventTime, {}))
        m_output.setTimestamp(*at);
}

void Lanes::fail(const Json &event, std::string error)
{
    Lane *const own = m_lane;
    beginEvent(Json::object({{"author", event["author"]}, {"branch", branchOf(event)}}));
    // What a model said before it threw is not stored, so nothing else has begun its step.
    if (m_eventTime)
        enter();
    if (m_lane->scope != Lane::Scope::None)
        m_lane->error = std::move(error);
    m_lane = own;
}

void Lanes::append(Voice voice, const std::string &delta)
{
    if (delta.empty())
        return;
    Speech &speech = m_lane->speech(voice);
    if (!speech.isStreaming)
        startStreaming(voice);
    appendText(speech.text, delta);
    m_output.send(voice == Voice::Text ? EventType::TextMessageContent : EventType::ReasoningMessageContent,
                  {{"messageId", speech.id}, {"delta", delta}, {"subagentRunId", m_lane->owner}});
}

std::string Lanes::complete(Voice voice, const std::string &text)
{
    Speech &speech = m_lane->speech(voice);
    const bool wasCutShort = voice == Voice::Text && isOpen(voice) && !speech.isStreaming;
    if (!isOpen(voice) || (speech.isStreaming && text.starts_with(speech.text)))
        append(voice, text.substr(speech.text.size()));
    stopStreaming(*m_lane, voice, Closing::Finished);
    if (speech.text != text)
        m_output.say(extension::Rewrite{speech.id, text});
    if (wasCutShort)
        m_lane->undecided.push_back(speech.id);
    return std::exchange(speech, {}).id;
}

Json Lanes::enter()
{
    if (m_lane->scope == Lane::Scope::None)
        beginScope();
    reachEventTime();
    return m_lane->owner;
}

void Lanes::beginScope()
{
    using enum Lane::Scope;
    bool isParallel = !m_lane->branch.empty();
    for (auto &[key, other] : m_lanes) {
        // The nodes of a workflow can run at once without naming branches.
        if (other.text.isStreaming || other.thought.isStreaming)
            isParallel = true;
        else if (other.scope == Step || m_lane->branch.empty())
            leave(other, Closing::Finished);
    }
    m_lane->scope = isParallel ? Subagent : Step;
    m_lane->owner = isParallel ? Json(newId()) : Json();
    if (isParallel) {
        m_output.send(EventType::SubagentStarted, {{"subagentRunId", m_lane->owner},
                                                   {"name", m_lane->author},
                                                   {"metadata", extension::marked(extension::Mark::IsLane)}});
    } else {
        m_output.send(EventType::StepStarted, {{"stepName", m_lane->author}});
    }
}

const std::string &Lanes::holderOfCalls()
{
    if (m_lane->holder.empty())
        m_lane->holder = newId();
    return m_lane->holder;
}

std::string Lanes::newId()
{
    return m_runId + '-' + std::to_string(++m_idCount);
}

std::string Lanes::branchOf(const Json &event) const
{
    for (const auto &[key, lane] : m_lanes) {
        if (!event["branch"].hasValue() && event["author"].is(lane.author) && lane.scope != Lane::Scope::None)
            return lane.branch;
    }
    return event["branch"].string();
}

void Lanes::startStreaming(Voice voice)
{
    const Json owner = enter();
    Speech &speech = m_lane->speech(voice);
    if (speech.id.empty() || speech.owner != owner)
        speech = {.id = newId(), .owner = owner};
    speech.isStreaming = true;
    if (voice == Voice::Thought) {
        m_output.send(EventType::ReasoningStart, {{"messageId", speech.id}, {"subagentRunId", owner}});
        return m_output.send(EventType::ReasoningMessageStart,
                             {{"messageId", speech.id}, {"role", "reasoning"}, {"subagentRunId", owner}});
    }
    // The whole thought comes only with the whole text, long after the model has stopped thinking.
    stopStreaming(*m_lane, Voice::Thought, Closing::Finished);
    m_lane->undecided.push_back(speech.id);
    m_lane->holder = speech.id;
    m_output.send(EventType::TextMessageStart, {{"messageId", speech.id},
                                                {"role", "assistant"},
                                                {"name", m_lane->author},
                                                {"subagentRunId", owner}});
}

void Lanes::stopStreaming(Lane &lane, Voice voice, Closing closing)
{
    Speech &speech = lane.speech(voice);
    if (!std::exchange(speech.isStreaming, false))
        return;
    const std::vector<Json::Member> members = {{"messageId", speech.id}, {"subagentRunId", lane.owner}};
    m_output.send(voice == Voice::Text ? EventType::TextMessageEnd : EventType::ReasoningMessageEnd, members,
                  closing);
    if (voice == Voice::Thought)
        m_output.send(EventType::ReasoningEnd, members, closing);
}

void Lanes::breakOff(Lane &lane)
{
    stopStreaming(lane, Voice::Thought, Closing::BrokenOff);
    if (!lane.text.isStreaming)
        return;
    stopStreaming(lane, Voice::Text, Closing::BrokenOff);
    std::erase(lane.undecided, lane.text.id);
    m_output.say(extension::TextStanding{lane.text.id, Standing::Incomplete});
}

void Lanes::leave(Lane &lane, Closing closing)
{
    const Lane::Scope scope = std::exchange(lane.scope, Lane::Scope::None);
    const std::string error = std::exchange(lane.error, {});
    const Json metadata = error.empty() ? Json() : extension::withFailure(error);
    if (scope == Lane::Scope::Step)
        m_output.send(EventType::StepFinished, {{"stepName", lane.author}, {"metadata", metadata}}, closing);
    else if (scope == Lane::Scope::Subagent)
        m_output.send(EventType::SubagentFinished,
                      {{"subagentRunId", std::exchange(lane.owner, {})}, {"metadata", metadata}}, closing);
    // A call may not be given to a message of another subagent.
    lane.holder.clear();
}

void Lanes::decide(Lane &lane, Standing standing)
{
    for (const std::string &id : std::exchange(lane.undecided, {}))
        m_output.say(extension::TextStanding{id, standing});
}

} // namespace sightglass::adk
