#include "core/protocols/a2a/client/a2a_client.h"

#include "core/clients/messages.h"
#include "core/clients/other_origin.h"
#include "core/events/extension_events.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/json/text.h"
#include "core/protocols/a2a/client/requests.h"
#include "core/surfaces/action.h"

#include <utility>

namespace sightglass {
namespace {

/// What the transformer has noted of the task that waits; absent if none does.
/// The metadata of the question that waits.
Json pauseIn(const History &history)
{
    return history.questions.empty() ? Json() : history.questions.front().interrupt["metadata"];
}

} // namespace

Result<> A2aClient::send(const History &history, const UserMessage &message)
{
    const Result<Json> said = userMessageFor(history, message);
    return said ? proceed(history, {.message = a2a::messageFor(*said)}) : said.error();
}

Result<> A2aClient::answer(const History &history, const std::vector<Answer> &answers)
{
    const auto checked = checkAnswers(history.questions, answers, currentTime());
    return checked ? proceed(history, a2a::turnFor(*checked)) : checked.error();
}

Result<> A2aClient::retry(const History &history)
{
    const Run &run = history.lastRun;
    if (run.outcome == Outcome::Truncated && run.hasStarted)
        return proceed(history, {.taskId = a2a::taskOfRun(run.id), .rejoins = true});
    if (history.lastInput["reloads"].isTrue() && run.outcome != Outcome::Error)
        return proceed(history, {.taskId = history.lastInput["taskId"].string(), .rejoins = true});
    if (!history.questions.empty())
        return Error{formatMessage(tr("The agent is waiting for an answer."))};
    if (history.turns.empty())
        return Error{formatMessage(tr("There is no message to send again."))};
    return proceed(history, {.message = a2a::messageFor(history.turns.back().message)});
}

Result<> A2aClient::restart(const History &history, const TurnStart &turn, const Json &message)
{
    if (const Result<> isFirst = checkFirstTurn(history, turn); !isFirst)
        return isFirst;
    if (turn.uneditedState.exists())
        return Error{formatMessage(tr("Nothing was sent: A2A has no state that a run could start with."))};
    begin({.message = a2a::messageFor(message), .parentRunId = turn.parentRun}, {});
    return {};
}

void A2aClient::stop()
{
    if (m_follower) {
        // What is held back has not left, and neither would a request to cancel it.
        links().isBlocked() && !m_follower->hasHeard() ? m_follower->hangUp() : m_follower->stop();
    } else if (m_isBusy) {
        if (m_cardLink)
            m_cardLink->close();
        finish(Entry::GaveUp{.reason = formatMessage(tr("Stopped before anything was sent to the agent.")),
                             .byUser = true});
    }
}

Result<> A2aClient::sendAction(const History &history, const a2ui::Action &action)
{
    const Json pause = pauseIn(history);
    const Json &event = a2ui::eventIn(action.payload);
    const bool isOld = action.version.empty();
    const Json data = Json::object({{"version", Json::unlessEmpty(action.version)},
                                    {isOld ? "userAction" : "action", event},
                                    {"metadata", action.payload["metadata"]}});
    const Result<Json> said =
        userMessageFor(extension::hasMark(pause, extension::Mark::WantsWords) ? History() : history,
                       {QString::fromStdString(data.serialize())});
    return said ? proceed(history,
                          {.taskId = pause["a2a"]["taskId"].string(), .message = a2a::messageFor(*said)})
                : said.error();
}

Result<> A2aClient::proceed(const History &history, a2a::Turn turn)
{
    turn.contextId = history.threadId;
    if (const std::optional<std::string> parentRun = parentRunOf(history))
        turn.parentRunId = *parentRun;
    begin(turn, turn.rejoins ? Json() : pauseIn(history)["a2a"]["status"]);
    return {};
}

void A2aClient::begin(const a2a::Turn &turn, const Json &asked)
{
    Q_ASSERT(!isBusy());
    m_isBusy = true;
    note(Entry::Intent{turn.toJson()});
    if (m_endpoint && m_cardSource == connection().url && !needsConsent(connection(), m_endpoint->url))
        return follow(turn, asked);

    const a2a::Fetch fetch = [this](HttpRequest request, std::function<void(const Reply &)> handle) {
        request.maxResponseMebibytes = 1;
        m_cardLink = open(std::move(request));
        collectReply(m_cardLink, this, std::move(handle));
    };
    m_cardSource = connection().url;
    a2a::findCard(
        m_cardSource, fetch,
        [this, turn, asked](const std::optional<a2a::AgentCard> &card, const Reply &reply) {
            m_endpoint = card ? card->endpoint : std::nullopt;
            if (!m_endpoint) {
                const ResponseEnd why = a2a::whyNoEndpoint(card, reply);
                finish(Entry::GaveUp{why.message, why.code, why.details});
            } else if (needsConsent(connection(), m_endpoint->url)) {
                finish(Entry::GaveUp{formatMessage(tr("Nothing was sent: the agent wants its messages at %1, "
                                                      "and your headers were not meant for that origin. "
                                                      "To allow it, enter it under \"Also send headers to\" "
                                                      "in the connection, or give --headers-to %1."),
                                                   originOf(m_endpoint->url))});
            } else {
                follow(turn, asked);
            }
        });
}

void A2aClient::follow(const a2a::Turn &turn, const Json &asked)
{
    m_follower = new a2a::TaskFollower(*m_endpoint, {turn.taskId, asked}, connection().idleTimeout,
                                       [this](HttpRequest request) { return open(std::move(request)); });
    m_follower->setParent(this);
    connect(m_follower, &a2a::TaskFollower::reconnecting, this, &A2aClient::setReconnecting);
    connect(m_follower, &a2a::TaskFollower::ended, this, &A2aClient::finish);
    if (turn.message.exists())
        m_follower->send(a2a::sendRequest(*m_endpoint, turn, extraInputOf(connection())));
    else if (turn.rejoins)
        m_follower->rejoin();
    else
        m_follower->cancel();
}

void A2aClient::finish(const std::optional<Entry::GaveUp> &why)
{
    if (a2a::TaskFollower *follower = std::exchange(m_follower, nullptr)) {
        // The server may have been changed since its card was read.
        if (why || !follower->hasHeard())
            m_endpoint.reset();
        follower->deleteLater();
    }
    if (why)
        note(Entry::GaveUp{std::string(trimmed(why->reason)), why->code, why->details, why->byUser});
    m_isBusy = false;
    emit finished();
}

} // namespace sightglass
