#pragma once

#include "core/clients/client.h"
#include "core/links/http_link.h"

#include <QPointer>

namespace sightglass {

/// The AI SDK: each command is one POST that carries the whole chat, and its response is the run.
class AiSdkClient : public Client
{
    Q_OBJECT

public:
    Result<> send(const History &history, const UserMessage &message) override;
    Result<> answer(const History &history, const std::vector<Answer> &answers) override;
    Result<> retry(const History &history) override;
    Result<> restart(const History &history, const TurnStart &turn, const Json &message) override;
    /// Hangs up, as the SDK's own client does.
    void stop() override;
    bool isBusy() const override { return m_stream && m_stream->isOpen(); }

private:
    Result<> post(const Result<Json> &body, const std::optional<std::string> &parentRun);

    QPointer<HttpLink> m_stream;
};

} // namespace sightglass
