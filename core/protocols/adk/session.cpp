#include "core/protocols/adk/session.h"

#include "core/events/extension_events.h"
#include "core/events/rules.h"
#include "core/json/pointer.h"
#include "core/json/text.h"
#include "core/protocols/adk/parts.h"
#include "core/protocols/adk/wire.h"
#include "core/surfaces/envelope.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sightglass::adk {
namespace {

using Voice = Lanes::Voice;

std::optional<Voice> voiceOf(const Json &part)
{
    if (!part["text"].isString())
        return std::nullopt;
    return part["thought"].isTrue() ? Voice::Thought : Voice::Text;
}

bool reportsFailure(const Json &event)
{
    return (event["errorCode"].hasValue() || event["errorMessage"].hasValue()) && !isAbort(event);
}

/// JavaScript's nodes, and those that are agents, also send their output as text.
bool saysItsOutput(const Json &event)
{
    std::string text;
    for (const Json &part : partsOf(event))
        text += voiceOf(part) == Voice::Text ? part["text"].string() : "";
    return !text.empty()
        && (event["nodeInfo"]["messageAsOutput"].isTrue() || event["output"].is(text)
            || event["output"] == Json::parseOrAbsent(text));
}

/// A node's path is like "trip@1/book@2". A workflow that is called as a tool works on a branch.
bool isOutputOfRoot(const Json &event)
{
    const Json &paths = event["nodeInfo"]["outputFor"];
    const auto isRoot = [](const Json &path) { return path.string().find('/') == std::string::npos; };
    return event["branch"].string().empty()
        && (paths.size() == 0 || std::ranges::any_of(paths.items(), isRoot));
}

extension::Failure failureOf(const Json &event)
{
    const std::string code = event["errorCode"].hasValue() ? event["errorCode"].toText() : "";
    const std::string &message = event["errorMessage"].string();
    return {message.empty() ? "The model stopped with " + code + '.' : message, code};
}

std::string nameOfNode(const Json &event)
{
    const std::string &path = event["nodeInfo"]["path"].string();
    const std::string last = path.substr(path.rfind('/') + 1);
    return last.empty() ? event["author"].string() : last.substr(0, last.find('@'));
}

} // namespace

Turn Turn::of(const Json &content, const std::string &messageId)
{
    const auto parts = content["parts"].items();
    return {userMessageOf(parts, messageId), responsesIn(parts)};
}

void Session::beginRun(const std::string &runId, const Turn &turn)
{
    m_lanes.beginRun(runId, turn.reloads);
    if (turn.message.exists() && !turn.reloads)
        m_calls.beginTurn();
    if (!turn.reloads) {
        forgetFailure();
        m_usage.beginTurn();
    }
    m_wasAborted = false;
    m_answers = turn.responses;
    if (const Json state = std::exchange(m_heldState, {}); state.isObject())
        m_output.send(EventType::StateSnapshot, {{"snapshot", state}});
    changeState(turn.stateDelta);
}

void Session::take(const Json &event)
{
    acceptAnswers();
    const bool isPartial = event["partial"].isTrue();
    m_wasAborted |= isAbort(event);
    if (speaks(event))
        reviewFailure(event);
    if (const std::string member = unusedMemberOf(event); !member.empty())
        reportUnused("An event's " + inQuotes(member));

    m_lanes.beginEvent(event);
    takeParts(event);
    if (reportsFailure(event))
        m_lanes.fail(event, failureOf(event).message);
    m_lanes.reachEventTime();
    m_calls.noteLongRunning(event["longRunningToolIds"]);
    if (!isPartial) {
        markSeen(event);
        takeOutput(event);
        changeState(event["actions"]["stateDelta"]);
        if (const Json &artifacts = event["actions"]["artifactDelta"];
            artifacts.isObject() && artifacts.size() > 0)
            showActivity("Artifact versions", artifacts);
        countCall(event);
    }
    m_lanes.endEvent(event);
    if (reportsFailure(event))
        takeFailure(event);
}

void Session::takeUsersEvent(const Json &event)
{
    markSeen(event);
    for (const Json &part : partsOf(event)) {
        if (!isUsableFromUser(part))
            reportUnused(describePart(part));
    }
}

void Session::acceptAnswers()
{
    const Json answers = std::exchange(m_answers, {});
    for (const Json &response : answers.items()) {
        m_lanes.beginEvent({});
        m_calls.takeAnswer(response);
    }
}

void Session::endRun(Closing closing)
{
    m_failedLane = {};
    m_calls.endRun();
    m_lanes.endRun(closing);
}

// A failure that turns out to be the run's last word is reported by its ending alone.
void Session::showFailure()
{
    if (!m_failure || !m_failedLane.exists())
        return;
    m_lanes.beginEvent(std::exchange(m_failedLane, {}));
    m_output.say(*m_failure, m_lanes.enter());
}

bool Session::isRepeatedBy(std::string_view message) const
{
    return m_failure
        && (message.find(m_failure->message) != std::string_view::npos
            || message.starts_with(m_failure->code + ':'));
}

void Session::reportUnused(const std::string &what)
{
    m_output.checker().problems().report(rules::frameUnused,
                                         what + " is of no kind that Sightglass can show.", what);
}

void Session::countCall(const Json &event)
{
    if (!event["usageMetadata"].isObject())
        return;
    const auto saysSomething = [](const Json &part) { return !part["text"].string().empty(); };
    const std::string &id = event["id"].string();
    if (auto call = m_usage.note({.lane = event["author"].string() + '/' + event["branch"].string(),
                                  .counts = event["usageMetadata"],
                                  .newId = id.empty() ? m_lanes.newId() : id,
                                  .model = event["modelVersion"].string(),
                                  .hasText = std::ranges::any_of(partsOf(event), saysSomething),
                                  .endsCall = event["finishReason"].hasValue()}))
        m_output.say(std::move(*call), m_lanes.owner());
}

void Session::markSeen(const Json &event)
{
    if (!event["id"].string().empty())
        m_seenIds.insert(event["id"].string());
}

void Session::takeParts(const Json &event)
{
    const bool isPartial = event["partial"].isTrue();
    const auto parts = partsOf(event);
    // The whole text of what was streamed is one message, however many parts it comes in.
    const std::array wasStreamed = {m_lanes.isOpen(Voice::Text), m_lanes.isOpen(Voice::Thought)};
    std::array isTaken = {false, false};
    for (size_t index = 0; index < parts.size(); ++index) {
        const Json &part = parts[index];
        const std::optional<Voice> voice = voiceOf(part);
        if (voice && isPartial) {
            m_lanes.append(*voice, part["text"].string());
        } else if (voice) {
            const bool continues = wasStreamed.at(size_t(*voice))
                                     ? std::exchange(isTaken.at(size_t(*voice)), true)
                                     : index > 0 && voiceOf(parts[index - 1]) == voice;
            if (!continues)
                takeWholeText(parts.subspan(index), *voice);
        } else if (part["functionCall"].isObject()) {
            m_calls.takeCall(part, event);
        } else if (part["functionResponse"].isObject()) {
            m_calls.takeResult(part["functionResponse"], event);
        } else if (!isPartial) {
            takeOtherPart(part);
        }
    }
}

void Session::takeWholeText(std::span<const Json> parts, Voice voice)
{
    std::string text;
    Json signature;
    for (const Json &part : parts) {
        if (voiceOf(part) == voice) {
            text += part["text"].string();
            signature = part["thoughtSignature"].isString() ? part["thoughtSignature"] : signature;
        } else if (!m_lanes.isOpen(voice)) {
            break;
        }
    }
    // An empty part is what a model closes its stream with, and not the whole text.
    if (text.empty())
        return;
    const std::string id = m_lanes.complete(voice, text);
    if (signature.exists()) {
        m_output.send(EventType::ReasoningEncryptedValue,
                      {{"subtype", "message"}, {"entityId", id}, {"encryptedValue", signature}});
    }
}

void Session::takeOtherPart(const Json &part)
{
    if (const Json dataPart = dataIn(part); dataPart.exists()) {
        if (const Json envelopes =
                a2ui::envelopesInData(dataPart["data"], dataPart["metadata"]["mimeType"].string());
            envelopes.exists())
            showActivity("a2ui-surface", Json::object({{"a2ui_operations", envelopes}}));
        else
            showActivity("Data", dataPart["data"]);
    } else if (auto media = mediaIn(part)) {
        m_output.say(std::move(*media), m_lanes.enter());
    } else if (part["executableCode"].isObject()) {
        showActivity("Code", part["executableCode"]);
    } else if (part["codeExecutionResult"].isObject()) {
        showActivity("Code result", part["codeExecutionResult"]);
    } else if (part["toolCall"].isObject()) {
        showActivity("Built-in tool", part["toolCall"]);
    } else if (part["toolResponse"].isObject()) {
        showActivity("Built-in tool result", part["toolResponse"]);
    } else if (!isEmptyPart(part)) {
        m_output.send(EventType::Raw, {{"event", part}, {"source", "adk"}});
        reportUnused(describePart(part));
    }
}

/// The root workflow's output is the answer, and that of any other node is work on the way to it.
void Session::takeOutput(const Json &event)
{
    const Json &output = event["output"];
    if (!output.hasValue() || saysItsOutput(event))
        return;
    if (!isOutputOfRoot(event) || m_lanes.isOpen(Voice::Text))
        showActivity("Output of " + nameOfNode(event), output);
    else if (!output.isString())
        m_lanes.complete(Voice::Text, "```json\n" + output.serialize(Json::Layout::Indented) + "\n```");
    else if (!output.string().empty())
        m_lanes.complete(Voice::Text, output.string());
}

/// The run has gone on with `event`, after what may have been a failure.
void Session::reviewFailure(const Json &event)
{
    // Unless it is caught, an exception ends all branches, and so is still the run's last word.
    if (m_thrownIn.exists() && event["branch"].string() != m_thrownIn["branch"].string())
        return;
    if (!reportsFailure(event) || event["author"] != m_failedLane["author"])
        showFailure();
    // It was caught if its node is tried again, or if anything follows one that is named by its class. A
    // model's refusals are in capitals, and later agents run despite them.
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const bool wasCaught = event["nodeInfo"]["path"] == m_thrownIn["nodeInfo"]["path"]
                        || (m_failure && std::ranges::any_of(m_failure->code, isLower));
    if (m_thrownIn.exists() && wasCaught && !reportsFailure(event))
        forgetFailure();
}

void Session::forgetFailure()
{
    m_failure.reset();
    m_thrownIn = {};
}

void Session::takeFailure(const Json &event)
{
    const extension::Failure failure = failureOf(event);
    // One failure is reported on several events.
    if (failure != m_failure)
        showFailure();
    m_failure = failure;
    const bool isInNode = event["nodeInfo"]["path"].string().find('@') != std::string::npos;
    m_thrownIn = isInNode && !event["finishReason"].hasValue() ? event : Json();
    m_failedLane = Json::object({{"author", event["author"]}, {"branch", m_lanes.branchOf(event)}});
}

void Session::showActivity(std::string_view type, const Json &content)
{
    const Json owner = m_lanes.enter();
    m_output.send(EventType::ActivitySnapshot,
                  {{"messageId", m_lanes.newId()},
                   {"activityType", type},
                   {"content", content.isObject() ? content : Json::object({{"value", content}})},
                   {"subagentRunId", owner}});
}

void Session::changeState(const Json &delta)
{
    Json patch;
    for (const auto &[key, value] : delta.members()) {
        if (!key.starts_with("temp:"))
            patch.append(Json::object({{"op", "add"}, {"path", pointerOf({key})}, {"value", value}}));
    }
    if (patch.exists())
        m_output.send(EventType::StateDelta, {{"delta", patch}});
}

} // namespace sightglass::adk
