#include "core/protocols/agui/client/agui_client.h"

#include "core/clients/messages.h"
#include "core/clients/routes.h"
#include "core/journal/clock.h"
#include "core/protocols/agui/client/run_input.h"
#include "core/protocols/agui/replies.h"
#include "core/surfaces/action.h"

namespace sightglass {

Result<> AguiClient::send(const History &history, const UserMessage &message)
{
    return post(agui::inputForMessage(history, connection(), message), parentRunOf(history));
}

Result<> AguiClient::answer(const History &history, const std::vector<Answer> &answers)
{
    return post(agui::inputForAnswers(history, connection(), answers, currentTime()), parentRunOf(history));
}

Result<> AguiClient::reply(const Question &question, const Answer &answer)
{
    const Result<Json> payload = payloadFor(question, answer);
    if (!payload)
        return payload.error();
    const Json body = Json::object({{"threadId", m_threadId},
                                    {"questionId", question.id},
                                    {"answer", payload->exists() ? *payload : nullptr}});
    m_reply = open(requestFor(connection().url, {std::string(agui::replyRoute)}, body));
    connect(m_reply, &HttpLink::entryMade, this, [this] {
        if (!isBusy())
            emit finished();
    });
    return {};
}

Result<> AguiClient::retry(const History &history)
{
    return post(agui::inputForRetry(history, connection(), currentTime()), parentRunOf(history));
}

Result<> AguiClient::restart(const History &history, const TurnStart &turn, const Json &message)
{
    return post(agui::inputForRestart(history, connection(), turn, message), turn.parentRun);
}

Result<> AguiClient::sendAction(const History &history, const a2ui::Action &action)
{
    if (action.route == a2ui::Route::Message)
        return Client::sendAction(history, action);
    return post(agui::inputForAction(history, connection(), action.payload), parentRunOf(history));
}

void AguiClient::stop()
{
    for (HttpLink *link : {m_reply, m_stream}) {
        if (link)
            link->close();
    }
}

bool AguiClient::isBusy() const
{
    return (m_stream && m_stream->isOpen()) || (m_reply && m_reply->isOpen());
}

Result<> AguiClient::post(const Result<Json> &input, const std::optional<std::string> &parentRun)
{
    Q_ASSERT(!isBusy());
    if (!input)
        return input.error();
    m_threadId = (*input)["threadId"];
    // The reference encoder answers Qt's default, */*, with protobuf.
    m_stream = open({.url = connection().url,
                     .headers = {{"accept", "text/event-stream"}, {"content-type", "application/json"}},
                     .body = input->serialize()},
                    parentRun);
    m_watcher = {};
    connect(m_stream, &HttpLink::entryMade, this, [this](const Entry &entry) {
        m_watcher.take(entry);
        m_stream->setEndExpected(m_watcher.hasEnded());
        if (!isBusy())
            emit finished();
    });
    return {};
}

} // namespace sightglass
