#include "core/demo/script.h"

#include <utility>

namespace sightglass {
namespace {

using namespace std::chrono_literals;

constexpr auto tokenDelay = 22ms;
constexpr size_t bytesPerToken = 4;

} // namespace

DemoScript::DemoScript(Json input)
    : m_input(std::move(input))
{
    add("RUN_STARTED",
        {{"threadId", m_input["threadId"]}, {"runId", m_input["runId"]}, {"protocolVersion", "1.0"}});
    wait(350ms);
}

void DemoScript::think(std::string_view text)
{
    const Json::Member span{"messageId", newId("thinking")};
    const Json::Member message{"messageId", newId("thought")};
    add("REASONING_START", {span});
    add("REASONING_MESSAGE_START", {message, {"role", "reasoning"}});
    stream("REASONING_MESSAGE_CONTENT", message, text);
    add("REASONING_MESSAGE_END", {message});
    add("REASONING_END", {span});
}

void DemoScript::say(std::string_view markdown)
{
    m_lastMessage = newId("message");
    const Json::Member message{"messageId", m_lastMessage};
    add("TEXT_MESSAGE_START", {message, {"role", "assistant"}});
    stream("TEXT_MESSAGE_CONTENT", message, markdown);
    add("TEXT_MESSAGE_END", {message});
}

std::string DemoScript::callTool(std::string_view name, std::string_view json)
{
    const Json::Member call{"toolCallId", newId("call")};
    const Json parent = Json::unlessEmpty(std::exchange(m_lastMessage, {}));
    add("TOOL_CALL_START", {call, {"toolCallName", name}, {"parentMessageId", parent}});
    stream("TOOL_CALL_ARGS", call, json);
    add("TOOL_CALL_END", {call});
    return call.value.string();
}

void DemoScript::giveResult(const std::string &callId, std::string_view text)
{
    add("TOOL_CALL_RESULT",
        {{"messageId", newId("result")}, {"toolCallId", callId}, {"content", text}, {"role", "tool"}});
}

void DemoScript::setState(std::string_view json)
{
    add("STATE_SNAPSHOT", {{"snapshot", Json::parseOrAbsent(json)}});
}

void DemoScript::patchState(std::string_view json)
{
    add("STATE_DELTA", {{"delta", Json::parseOrAbsent(json)}});
}

void DemoScript::step(std::string_view name)
{
    endStep();
    m_step = name;
    add("STEP_STARTED", {{"stepName", name}});
}

void DemoScript::endStep()
{
    m_lastMessage.clear();
    if (!m_step.empty())
        add("STEP_FINISHED", {{"stepName", std::exchange(m_step, {})}});
}

void DemoScript::beginSubagent(std::string_view name, std::string_view task)
{
    m_lastMessage.clear();
    m_subagent = newId("subagent");
    add("SUBAGENT_STARTED", {{"name", name}, {"description", task}});
}

void DemoScript::endSubagent(std::string_view result)
{
    add("SUBAGENT_FINISHED", {{"result", result}});
    m_lastMessage.clear();
    m_subagent.clear();
}

std::vector<Beat> DemoScript::finish(Json outcome)
{
    endStep();
    add("RUN_FINISHED", {{"threadId", m_input["threadId"]},
                         {"runId", m_input["runId"]},
                         {"outcome", std::move(outcome)},
                         {"usage", usage()}});
    return std::move(m_beats);
}

std::vector<Beat> DemoScript::fail(std::string_view code, std::string_view message)
{
    add("RUN_ERROR", {{"message", message}, {"code", code}, {"usage", usage()}});
    return std::move(m_beats);
}

std::string DemoScript::newId(std::string_view kind)
{
    return std::string(kind) + '-' + std::to_string(++m_idCount) + '-' + m_input["runId"].string();
}

void DemoScript::add(std::string_view type, std::vector<Json::Member> fields)
{
    fields.insert(fields.begin(), {"type", type});
    fields.push_back({"subagentRunId", Json::unlessEmpty(m_subagent)});
    send(Json::object(std::move(fields)));
}

// Pieces end before a space, so that no character is cut in two.
void DemoScript::stream(std::string_view type, const Json::Member &id, std::string_view text)
{
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find(' ', bytesPerToken));
        text.remove_prefix(piece.size());
        wait(tokenDelay);
        add(type, {id, {"delta", piece}});
        m_outputTokens += (piece.size() + bytesPerToken - 1) / bytesPerToken;
    }
}

Json DemoScript::usage() const
{
    const size_t inputTokens = m_input.serialize().size() / bytesPerToken;
    return Json::array({Json::object({{"model", "scripted"},
                                      {"inputTokens", inputTokens},
                                      {"outputTokens", m_outputTokens},
                                      {"totalTokens", inputTokens + m_outputTokens}})});
}

} // namespace sightglass
