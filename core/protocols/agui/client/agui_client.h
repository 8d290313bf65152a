#pragma once

#include "core/clients/client.h"
#include "core/links/http_link.h"
#include "core/protocols/agui/client/run_watcher.h"

#include <QPointer>

namespace sightglass {

/// AG-UI: each command is one POST that carries the whole thread, and its response is the run.
class AguiClient : public Client
{
    Q_OBJECT

public:
    Result<> send(const History &history, const UserMessage &message) override;
    Result<> answer(const History &history, const std::vector<Answer> &answers) override;
    Result<> reply(const Question &question, const Answer &answer) override;
    Result<> retry(const History &history) override;
    Result<> restart(const History &history, const TurnStart &turn, const Json &message) override;
    /// The protocol has no way to cancel a run, so this only hangs up, unless CopilotKit's runtime is in
    /// front.
    void stop() override;
    bool isBusy() const override;

protected:
    Result<> sendAction(const History &history, const a2ui::Action &action) override;

private:
    Result<> post(const Result<Json> &input, const std::optional<std::string> &parentRun);

    /// `mayBeEarly`: the runtime may not have started the run yet, and is then told once more.
    void tellRuntimeToStop(bool mayBeEarly);
    void hangUp();
    void finishIfIdle();

    QPointer<HttpLink> m_stream;
    QPointer<HttpLink> m_reply;
    QPointer<HttpLink> m_stop;
    agui::RunWatcher m_watcher;
    Json m_threadId; ///< Of the last run.
    bool m_isStopping = false; ///< The runtime has been told, so another Stop hangs up.
};

} // namespace sightglass
