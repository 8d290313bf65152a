#include "core/clients/agui/agui_client.h"

#include "core/clients/agui/run_input.h"

namespace sightglass {

Result<> AguiClient::send(const History &history, const UserMessage &message)
{
    return post(agui::inputForMessage(history, connection().tools, message));
}

Result<> AguiClient::answer(const History &history, const std::vector<Answer> &answers)
{
    return post(agui::inputForAnswers(history, connection().tools, answers, currentTime()));
}

Result<> AguiClient::retry(const History &history)
{
    return post(agui::inputForRetry(history, connection().tools, currentTime()));
}

void AguiClient::stop()
{
    if (m_stream)
        m_stream->close();
}

bool AguiClient::isBusy() const
{
    return m_stream && m_stream->isOpen();
}

Result<> AguiClient::post(const Result<Json> &input)
{
    Q_ASSERT(!isBusy());
    if (!input)
        return input.error();
    // The reference encoder answers Qt's default, */*, with protobuf.
    m_stream = open({.url = connection().url,
                     .headers = {{"accept", "text/event-stream"}, {"content-type", "application/json"}},
                     .body = input->serialize()});
    return {};
}

} // namespace sightglass
