#pragma once

#include "core/clients/client.h"
#include "core/clients/reply.h"
#include "core/links/http_link.h"

#include <QPointer>

namespace sightglass {

/// Google ADK: the server keeps the session, so a command sends only what is new, and its response is the
/// run. A thread's first command makes the session.
class AdkClient : public Client
{
    Q_OBJECT

public:
    Result<> send(const History &history, const UserMessage &message) override;
    Result<> answer(const History &history, const std::vector<Answer> &answers) override;
    Result<> retry(const History &history) override;
    /// A session cannot branch, so only the first turn can be tried again, in a new one.
    Result<> restart(const History &history, const TurnStart &turn, const Json &message) override;
    Result<> load(const History &history, const std::string &threadId) override;
    /// The protocol has no way to cancel a run, so this only hangs up.
    void stop() override;
    bool isBusy() const override { return m_stage != Stage::Idle; }

private:
    enum class Stage { Idle, Loading, Creating, Running };

    Result<> proceed(const History &history, const Json &intent);
    /// An empty `sessionId` makes a session first, which begins with `state`.
    Result<> pursue(const std::string &sessionId, Json intent, const Json &state = {});
    void run(const std::string &sessionId, const Json &intent);
    /// Gives up unless the reply is a session.
    void askForSession(HttpRequest request, const std::function<void(const Json &session)> &take);
    void finish();

    QPointer<HttpLink> m_stream;
    Stage m_stage = Stage::Idle;
    std::string m_lostSession; ///< One that the server has said it no longer has.
};

} // namespace sightglass
