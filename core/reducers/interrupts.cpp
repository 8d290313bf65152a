#include "core/reducers/interrupts.h"

#include "core/approvals/doubled_keys.h"
#include "core/events/extension_events.h"
#include "core/events/message.h"
#include "core/events/rules.h"
#include "core/json/text.h"

#include <algorithm>
#include <set>

namespace sightglass {
namespace {

const Json &functionOf(const Messages &messages, const std::string &callId)
{
    static const Json none;
    const MessageList::Held *holder = messages.list().holderOfCall(callId);
    return holder ? holder->call(callId)["function"] : none;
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
        if (!m_clientTools.empty()
            && m_clientTools.contains(functionOf(messages, event.toolCallId())["name"].string()))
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
    if (!listed.empty()
        && std::multiset(listed.begin(), listed.end()) != std::multiset(unanswered.begin(), unanswered.end()))
        problems.report(rules::pendingToolCallsMismatch,
                        "pendingToolCallIds is not the list of this run's calls that have no result.");

    StringSet asked;
    for (const Question &question : m_waiting) {
        asked.insert(question.id);
        if (const Json &callId = question.interrupt["toolCallId"]; callId.isString())
            asked.insert(callId.string());
    }
    for (const std::string &id : listed.empty() ? unanswered : listed) {
        const Json &function = functionOf(messages, id);
        const bool isOurs = !listed.empty() || m_clientTools.contains(function["name"].string());
        if (function.exists() && isOurs && !messages.list().resultOfCall(id) && asked.insert(id).second)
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

RequestAnswers::RequestAnswers(const Json &input)
    : m_answer(input["answer"])
{
    for (const std::string_view list : {"messages", "newMessages"}) {
        for (const Json &message : input[list].items()) {
            if (const Json &callId = message["toolCallId"]; callId.isString())
                m_results[callId.string()] = &message;
        }
    }
    for (const Json &entry : input["resume"].items()) {
        if (const Json &id = entry["interruptId"]; id.isString())
            m_resumes.try_emplace(id.string(), &entry);
    }
}

std::optional<Json> RequestAnswers::to(const Question &question) const
{
    if (question.kind == Question::Kind::ToolResult) {
        const Json *const *result = lookUp(m_results, question.id);
        return result ? std::optional(**result) : std::nullopt;
    }
    if (const Json *const *resume = lookUp(m_resumes, question.id)) {
        const Json &entry = **resume;
        return entry["status"].is("cancelled") ? Json()
             : entry["payload"].exists()       ? entry["payload"]
                                               : nullptr;
    }
    if (!m_answer.exists())
        return std::nullopt;
    return m_answer[question.id].exists() ? m_answer[question.id] : m_answer;
}

} // namespace sightglass
