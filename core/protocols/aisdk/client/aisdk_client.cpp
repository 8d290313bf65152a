#include "core/protocols/aisdk/client/aisdk_client.h"

#include "core/clients/messages.h"
#include "core/journal/clock.h"
#include "core/journal/framer.h"
#include "core/protocols/aisdk/chunk.h"
#include "core/protocols/aisdk/client/chat_request.h"

namespace sightglass {

Result<> AiSdkClient::send(const History &history, const UserMessage &message)
{
    return post(aisdk::bodyForMessage(history, message), parentRunOf(history));
}

Result<> AiSdkClient::answer(const History &history, const std::vector<Answer> &answers)
{
    return post(aisdk::bodyForAnswers(history, answers, currentTime()), parentRunOf(history));
}

Result<> AiSdkClient::retry(const History &history)
{
    return post(aisdk::bodyForRetry(history), parentRunOf(history));
}

Result<> AiSdkClient::restart(const History &history, const TurnStart &turn, const Json &message)
{
    return post(aisdk::bodyForRestart(history, turn, message), turn.parentRun);
}

void AiSdkClient::stop()
{
    if (m_stream)
        m_stream->close();
}

Result<> AiSdkClient::post(const Result<Json> &body, const std::optional<std::string> &parentRun)
{
    Q_ASSERT(!isBusy());
    if (!body)
        return body.error();
    Json whole = extraInputOf(connection());
    for (const auto &[key, value] : body->members())
        whole.set(key, value);
    m_stream = open({.url = connection().url,
                     .headers = {{"accept", "text/event-stream"}, {"content-type", "application/json"}},
                     .body = whole.serialize()},
                    parentRun);
    connect(m_stream, &HttpLink::entryMade, this,
            [this, framer = std::shared_ptr(makeSseFramer())](const Entry &entry) {
                if (const auto *data = std::get_if<Entry::Data>(&entry.content)) {
                    framer->feed(data->bytes, [this](const Frame &frame) {
                        m_stream->setEndExpected(frame.data == aisdk::doneMarker);
                    });
                } else if (std::holds_alternative<Entry::End>(entry.content)) {
                    emit finished();
                }
            });
    return {};
}

} // namespace sightglass
