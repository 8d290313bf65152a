#include "core/reducers/interrupts.h"

#include "core/approvals/doubled_keys.h"
#include "core/events/extension_events.h"
#include "core/events/message.h"
#include "core/events/rules.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {
namespace {

const Json &functionOf(const Messages &messages, const std::string &callId)
{
    static const Json none;
    const MessageList::Held *holder = messages.list().holderOfCall(callId);
    return holder ? callIn(holder->json, callId)["function"] : none;
}

Question::Action actionOf(const Json &function)
{
    const Json arguments = Json::parseOrAbsent(function["arguments"].string());
    return {function["name"].string(),
            arguments.exists() ? withEveryValue(arguments) : function["arguments"]};
}

} // namespace

void Interrupts::apply(const Event &event, const Run &run, const Messages &messages, ProblemLog &problems)
{
    switch (event.type) {
    case EventType::RunRequested:
        m_runHasStarted = false;
        m_clientTools.clear();
        return takeInput(event.json, messages);
    case EventType::RunStarted:
        m_runHasStarted = true;
        m_announced.clear();
        m_openCalls = {};
        return takeInput(event["input"], messages);
    case EventType::ToolCallResult:
        if (m_clientTools.contains(functionOf(messages, event.toolCallId())["name"].string()))
            problems.report(rules::frontendToolAnswered, "The agent itself answered "
                                                             + inQuotes(event.toolCallId())
                                                             + ", a call to a client-side tool.");
        return;
    case EventType::RunFinished:
        m_waiting.clear();
        if (run.outcome != Outcome::Cancelled) {
            askInterrupts(event, messages);
            askToolResults(event, messages, problems);
            offerOpenCalls(messages);
        }
        return;
    case EventType::RunAborted:
        // The answers did arrive, and asking again could have an action done twice.
        if (run.stoppedByUser && m_runHasStarted)
            m_waiting.clear();
        return;
    default:
        if (event.interrupt.exists())
            announce(event.interrupt, run);
        if (const auto open = extension::read<extension::OpenCalls>(event))
            m_openCalls = open->toolCallIds;
        if (const auto waiting = extension::read<extension::Waiting>(event)) {
            std::erase_if(m_waiting, [](const Question &question) { return question.interrupt.exists(); });
            ask(waiting->interrupts.items(), messages);
        }
    }
}

void Interrupts::takeInput(const Json &input, const Messages &messages)
{
    for (const Json &tool : input["tools"].items())
        m_clientTools.insert(tool["name"].string());
    std::erase_if(m_waiting, [&](const Question &question) {
        return question.kind == Question::Kind::ToolResult && messages.list().resultOfCall(question.id);
    });
}

void Interrupts::announce(Json interrupt, const Run &run)
{
    if (!interrupt["id"].exists())
        interrupt.insert(0, "id",
                         std::string(mintedIdPrefix) + std::to_string(run.number) + '-'
                             + std::to_string(m_announced.size() + 1));
    m_announced.push_back(std::move(interrupt));
}

void Interrupts::askInterrupts(const Event &finish, const Messages &messages)
{
    const Json &listed = finish["outcome"]["interrupts"];
    ask(listed.exists() ? listed.items() : m_announced, messages);
}

void Interrupts::ask(std::span<const Json> interrupts, const Messages &messages)
{
    StringSet asked;
    for (const Json &interrupt : interrupts) {
        if (asked.insert(interrupt["id"].string()).second)
            m_waiting.push_back(questionAbout(interrupt, messages));
    }
}

void Interrupts::askToolResults(const Event &finish, const Messages &messages, ProblemLog &problems)
{
    std::vector<std::string> unanswered;
    std::ranges::copy_if(messages.callsOfRun(), std::back_inserter(unanswered), [&](const std::string &id) {
        return messages.list().holderOfCall(id) && !messages.list().resultOfCall(id);
    });
    std::vector<std::string> listed;
    for (const Json &id : finish["outcome"]["pendingToolCallIds"].items())
        listed.push_back(id.string());
    if (!listed.empty() && !std::ranges::is_permutation(listed, unanswered))
        problems.report(rules::pendingToolCallsMismatch,
                        "pendingToolCallIds is not the list of this run's calls that have no result.");

    for (const std::string &id : listed.empty() ? unanswered : listed) {
        const Json &function = functionOf(messages, id);
        const bool isOurs = !listed.empty() || m_clientTools.contains(function["name"].string());
        const bool isAsked = std::ranges::any_of(m_waiting, [&](const Question &question) {
            return question.id == id || question.interrupt["toolCallId"].is(id);
        });
        if (function.exists() && isOurs && !isAsked && !messages.list().resultOfCall(id))
            m_waiting.emplace_back(resultQuestion(id)).actions = {actionOf(function)};
    }
}

// Answers go back together, so beside a question that needs one these would need one too.
void Interrupts::offerOpenCalls(const Messages &messages)
{
    if (!m_waiting.empty())
        return;
    for (const Json &id : m_openCalls.items()) {
        if (const Json &function = functionOf(messages, id.string()); function.exists())
            m_waiting.emplace_back(resultQuestion(id.string(), true)).actions = {actionOf(function)};
    }
}

Question questionAbout(const Json &interrupt, const Messages &messages)
{
    Question question = questionOf(interrupt);
    for (Question::Action &action : question.actions)
        action.arguments = withEveryValue(action.arguments);
    const Json &function = functionOf(messages, interrupt["toolCallId"].string());
    if (question.actions.empty() && function.exists())
        question.actions.push_back(actionOf(function));
    return question;
}

std::optional<Json> answerIn(const Json &input, const Question &question)
{
    if (question.kind == Question::Kind::ToolResult) {
        for (const std::string_view list : {"newMessages", "messages"}) {
            const auto messages = input[list].items();
            const auto result = std::find_if(messages.rbegin(), messages.rend(), [&](const Json &message) {
                return message["toolCallId"].is(question.id);
            });
            if (result != messages.rend())
                return *result;
        }
        return std::nullopt;
    }
    for (const Json &entry : input["resume"].items()) {
        if (entry["interruptId"].is(question.id))
            return entry["status"].is("cancelled") ? Json()
                 : entry["payload"].exists()       ? entry["payload"]
                                                   : nullptr;
    }
    const Json &answer = input["answer"];
    if (!answer.exists())
        return std::nullopt;
    return answer[question.id].exists() ? answer[question.id] : answer;
}

} // namespace sightglass
