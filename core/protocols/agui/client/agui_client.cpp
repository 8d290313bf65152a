#include "core/protocols/agui/client/agui_client.h"

#include "core/clients/messages.h"
#include "core/clients/routes.h"
#include "core/journal/clock.h"
#include "core/protocols/agui/client/copilotkit_routes.h"
#include "core/protocols/agui/client/run_input.h"
#include "core/protocols/agui/replies.h"
#include "core/surfaces/action.h"

#include <QTimer>

#include <utility>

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
    connect(m_reply, &HttpLink::entryMade, this, &AguiClient::finishIfIdle);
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
    // A runtime refuses messages until its run has wound down, which only the end of the stream shows.
    constexpr std::chrono::milliseconds patience = std::chrono::seconds(10);
    const bool isRunning = m_stream && m_stream->isOpen() && !m_watcher.hasEnded();
    if (!isRunning || !copilotkit::isRuntime(connection()) || std::exchange(m_isStopping, true))
        return hangUp();
    QTimer::singleShot(patience, m_stream, &HttpLink::close);
    tellRuntimeToStop(true);
}

void AguiClient::hangUp()
{
    for (HttpLink *link : {m_stop, m_reply, m_stream}) {
        if (link)
            link->close();
    }
}

void AguiClient::tellRuntimeToStop(bool mayBeEarly)
{
    HttpRequest request =
        requestOver(connection(), copilotkit::stopRequest(connection(), m_threadId.string()));
    request.idleTimeout = std::chrono::seconds(10);
    m_stop = links().openHttp(std::move(request));
    collectReply(m_stop, this, [this, mayBeEarly](const Reply &reply) {
        if (!m_stream || reply.json()["stopped"].isTrue())
            return;
        if (!mayBeEarly || !reply.isOk())
            return m_stream->close();
        QTimer::singleShot(std::chrono::seconds(1), m_stream, [this, stream = m_stream] {
            if (stream->isOpen())
                tellRuntimeToStop(false);
        });
    });
    connect(m_stop, &HttpLink::entryMade, this, &AguiClient::finishIfIdle);
}

void AguiClient::finishIfIdle()
{
    if (!isBusy())
        emit finished();
}

bool AguiClient::isBusy() const
{
    const auto isOpen = [](const HttpLink *link) { return link && link->isOpen(); };
    return isOpen(m_stream) || isOpen(m_reply) || isOpen(m_stop);
}

Result<> AguiClient::post(const Result<Json> &input, const std::optional<std::string> &parentRun)
{
    Q_ASSERT(!isBusy());
    if (!input)
        return input.error();
    m_threadId = (*input)["threadId"];
    HttpRequest request = copilotkit::isRuntime(connection())
                            ? copilotkit::runRequest(connection(), *input)
                            : HttpRequest{.url = connection().url, .body = input->serialize()};
    // The reference encoder answers Qt's default, */*, with protobuf.
    request.headers = {{"accept", "text/event-stream"}, {"content-type", "application/json"}};
    m_stream = open(std::move(request), parentRun);
    m_isStopping = false;
    m_watcher = {};
    connect(m_stream, &HttpLink::entryMade, this, [this](const Entry &entry) {
        m_watcher.take(entry);
        m_stream->setEndExpected(m_watcher.hasEnded());
        finishIfIdle();
    });
    return {};
}

} // namespace sightglass
