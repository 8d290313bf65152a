#include "core/protocols/aisdk/chat.h"

#include "core/events/rules.h"
#include "core/protocols/aisdk/interrupts.h"
#include "core/protocols/aisdk/ui_message.h"

#include <algorithm>

namespace sightglass::aisdk {
namespace {

const Json &lastOf(const Json &messages, std::string_view role)
{
    static const Json none;
    const Json &last = messages.size() > 0 ? messages.at(messages.size() - 1) : none;
    return last["role"].is(role) ? last : none;
}

bool isAssistants(const Json &message)
{
    return message["role"].is("assistant");
}

/// The position of the first of its messages that no run before it has shown. Ids tell only the user's: an
/// app's own client names the assistant's itself.
size_t firstNewIn(const Exchange &exchange)
{
    const Exchange *heard = exchange.parent;
    while (heard && !heard->hasStarted)
        heard = heard->parent;
    if (!heard)
        return 0;
    const auto sent = exchange.sent.items();
    const auto earlier = heard->sent.items();
    const auto said = std::find_if_not(earlier.rbegin(), earlier.rend(), isAssistants);
    const auto known = std::find_if(sent.rbegin(), sent.rend(), [&](const Json &message) {
        return said != earlier.rend() && message["id"] == (*said)["id"];
    });
    return std::find_if_not(known.base(), sent.end(), isAssistants) - sent.begin();
}

} // namespace

const Json &Exchange::continued() const
{
    return lastOf(sent, "assistant");
}

const Json &Exchange::answer() const
{
    return lastOf(messages, "assistant");
}

Event Chat::begin(const Entry::Request &request, ProblemLog &problems)
{
    const Result<Json> parsed = m_parser.parse(request.body.value_or(""));
    const Json body = parsed ? *parsed : Json();
    if (!body.isObject() && request.body && !request.body->empty())
        problems.report(sightglass::rules::requestUnreadable,
                        "The body of the request is not a JSON object.");
    const Json messages = uiMessagesIn(body);

    const Exchange *parent = request.parentRun ? find(*request.parentRun) : parentOf(messages);
    Json parentRunId;
    if (request.parentRun || (!m_exchanges.empty() && parent != &m_exchanges.back()))
        parentRunId = request.parentRun.value_or(parent ? parent->runId : "");
    Exchange &exchange = add(body["runId"].string(), parent);
    if (const Json &id = body[body["id"].isString() ? "id" : "threadId"]; id.isString())
        exchange.chatId = id.string();
    exchange.sent = exchange.messages = messages;
    m_saidIds.insert(lastOf(messages, "user")["id"].string());
    if (const Json &continued = exchange.continued(); continued.exists())
        exchange.messageKey = parent ? parent->messageKey : continued["id"].string();

    const auto sent = messages.items();
    const auto answering = std::find_if(sent.rbegin(), sent.rend(), isAssistants);
    const Answers answers = parent && answering != sent.rend()
                              ? answersIn(*answering, parent->answer(), exchange.runId)
                              : Answers();
    exchange.news = Json::array(answers.results);
    for (const Json &message : sent.subspan(firstNewIn(exchange)))
        std::ranges::move(agUiMessagesOf(message), std::back_inserter(exchange.news.editItems()));
    return Event::make(EventType::RunRequested, {{"threadId", exchange.chatId},
                                                 {"runId", exchange.runId},
                                                 {"parentRunId", parentRunId},
                                                 {"newMessages", exchange.news},
                                                 {"resume", answers.resume}});
}

Event Chat::beginUnasked()
{
    const Exchange *parent = m_exchanges.empty() ? nullptr : &m_exchanges.back();
    Exchange &exchange = add({}, parent);
    // Captures that are joined end to end hold a pause and what follows it.
    if (parent && interruptsIn(parent->answer(), Asking::ApprovalsAndResults).size() > 0) {
        exchange.sent = Json::array({parent->answer()});
        exchange.messageKey = parent->messageKey;
    }
    return Event::make(EventType::RunRequested, {{"threadId", exchange.chatId}, {"runId", exchange.runId}});
}

const Exchange *Chat::find(std::string_view runId) const
{
    const auto *found = lookUp(m_byRunId, runId);
    return found ? *found : nullptr;
}

Exchange &Chat::add(const std::string &runId, const Exchange *parent)
{
    const std::string id =
        runId.empty() || m_byRunId.contains(runId) ? "run-" + std::to_string(m_exchanges.size() + 1) : runId;
    m_exchanges.push_back(
        {.runId = id, .chatId = parent ? parent->chatId : "chat", .parent = parent, .messageKey = id});
    m_byRunId[id] = &m_exchanges.back();
    return m_exchanges.back();
}

/// The SDK's client keeps a message's id when it is edited or its answer is regenerated.
const Exchange *Chat::parentOf(const Json &messages) const
{
    const Exchange *latest = m_exchanges.empty() ? nullptr : &m_exchanges.back();
    const Json &said = lastOf(messages, "user");
    if (!latest || !said.exists() || (latest->hasFailed && lastOf(latest->sent, "user") == said))
        return latest;
    if (said["id"].isString() && !m_saidIds.contains(said["id"].string()))
        return latest;
    const Exchange *parent = latest;
    for (const Exchange *each = latest; each; each = each->parent) {
        if (lastOf(each->sent, "user")["id"] == said["id"])
            parent = each->parent;
    }
    return parent;
}

} // namespace sightglass::aisdk
