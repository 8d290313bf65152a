#include "core/protocols/adk/client/adk_client.h"

#include "core/clients/messages.h"
#include "core/clients/settings.h"
#include "core/format_message.h"
#include "core/journal/clock.h"
#include "core/protocols/adk/client/requests.h"
#include "core/protocols/adk/wire.h"
#include "core/protocols/common/client/function_response.h"
#include "core/transformers/refusal.h"

namespace sightglass {
namespace {

ResponseEnd whyNoSession(const Reply &reply)
{
    ResponseEnd why = reply.failure();
    if (reply.isOk())
        why.message =
            formatMessage(QObject::tr("The server answered with something other than an ADK session."));
    else if (adk::meansSessionIsLost(reply.status, reply.body))
        why.message = formatMessage(QObject::tr(
            "The server has no such session. One that keeps them in memory loses them when it restarts."));
    return why;
}

} // namespace

Result<> AdkClient::send(const History &history, const UserMessage &message)
{
    const Result<Json> said = userMessageFor(history, message);
    return said ? proceed(history, Json::object({{"message", *said}})) : said.error();
}

Result<> AdkClient::answer(const History &history, const std::vector<Answer> &answers)
{
    const auto checked = checkAnswers(history.questions, answers, currentTime());
    if (!checked)
        return checked.error();
    Json responses;
    for (const CheckedAnswer &each : *checked)
        responses.append(functionResponseOf(each));
    return proceed(history, Json::object({{"responses", responses}}));
}

Result<> AdkClient::retry(const History &history)
{
    if (history.lastInput["loads"].isTrue())
        return load(history, history.threadId);
    if (const Json &responses = history.lastInput["responses"]; responses.exists())
        return proceed(history, Json::object({{"responses", responses}}));
    if (history.turns.empty())
        return Error{formatMessage(QObject::tr("There is no message to send again."))};
    return proceed(history, Json::object({{"message", history.turns.back().message}}));
}

Result<> AdkClient::restart(const History &history, const TurnStart &turn, const Json &message)
{
    if (const Result<> isFirst = checkFirstTurn(history, turn); !isFirst)
        return isFirst;
    return pursue({}, Json::object({{"message", message}, {"parentRunId", turn.parentRun}}),
                  turn.uneditedState.exists() ? turn.state : Json());
}

Result<> AdkClient::load(const History &, const std::string &threadId)
{
    m_stage = Stage::Loading;
    note(Entry::Intent{Json::object({{"loads", true}, {"threadId", threadId}})});
    askForSession(adk::sessionRequest(connection(), threadId), [this](const Json &) { finish(); });
    return {};
}

void AdkClient::stop()
{
    if (!isBusy())
        return;
    m_stream->close();
    if (m_stage != Stage::Running) {
        note(Entry::GaveUp{
            .reason = m_stage == Stage::Loading
                        ? formatMessage(QObject::tr("Stopped before the session was read."))
                        : formatMessage(QObject::tr("Stopped before anything was sent to the agent.")),
            .byUser = true});
    }
    finish();
}

Result<> AdkClient::proceed(const History &history, const Json &intent)
{
    const bool isLost = history.threadId == m_lostSession;
    if (isLost && intent["responses"].exists())
        return Error{formatMessage(QObject::tr(
            "The server no longer has the session that asked. Send a message to begin a new one."))};
    Json placed = intent;
    if (const std::optional<std::string> parentRun = parentRunOf(history))
        placed.set("parentRunId", *parentRun);
    return pursue(isLost ? std::string() : history.threadId, std::move(placed));
}

Result<> AdkClient::pursue(const std::string &sessionId, Json intent, const Json &state)
{
    Q_ASSERT(!isBusy());
    if (connection().agent.isEmpty())
        return Error{formatMessage(QObject::tr("Choose one of the server's apps first."))};
    m_stage = Stage::Creating;
    intent.set("threadId", sessionId);
    if (intent["message"].exists())
        intent.set("stateDelta", extraInputSetting.valueIn(connection().settings));
    note(Entry::Intent{intent});
    if (sessionId.empty()) {
        askForSession(adk::newSessionRequest(connection(), state),
                      [this, intent](const Json &session) { run(session["id"].string(), intent); });
    } else {
        run(sessionId, intent);
    }
    return {};
}

void AdkClient::run(const std::string &sessionId, const Json &intent)
{
    m_stage = Stage::Running;
    m_stream = open(adk::runRequest(connection(), sessionId, intent));
    // Unlike collectReply(), this keeps no more of a long run than would explain a refusal.
    auto follow = [this, sessionId, reply = Reply()](const Entry &entry) mutable {
        if (const auto *response = std::get_if<Entry::Response>(&entry.content)) {
            reply.status = response->status;
        } else if (const auto *data = std::get_if<Entry::Data>(&entry.content); data && reply.isNotFound()) {
            reply.body += data->bytes.substr(0, longestRefusalBody - reply.body.size());
        } else if (const auto *end = std::get_if<Entry::End>(&entry.content);
                   end && end->how != Entry::End::How::Closed) {
            if (adk::meansSessionIsLost(reply.status, reply.body))
                m_lostSession = sessionId;
            finish();
        }
    };
    connect(m_stream, &HttpLink::entryMade, this, std::move(follow));
}

void AdkClient::askForSession(HttpRequest request, const std::function<void(const Json &session)> &take)
{
    m_stream = open(std::move(request));
    collectReply(m_stream, this, [this, take](const Reply &reply) {
        if (const Json session = adk::inCamelCase(reply.json()); reply.isOk() && adk::isSession(session))
            return take(session);
        const ResponseEnd why = whyNoSession(reply);
        note(Entry::GaveUp{why.message, why.code, why.details});
        finish();
    });
}

void AdkClient::finish()
{
    m_stage = Stage::Idle;
    emit finished();
}

} // namespace sightglass
