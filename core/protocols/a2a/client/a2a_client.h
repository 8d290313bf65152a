#pragma once

#include "core/clients/client.h"
#include "core/protocols/a2a/client/task_follower.h"
#include "core/protocols/a2a/run_model.h"

namespace sightglass {

/// A2A: the server keeps the conversation, so a command sends only what is new. The first reads the agent's
/// card, which says where and how.
class A2aClient : public Client
{
    Q_OBJECT

public:
    Result<> send(const History &history, const UserMessage &message) override;
    Result<> answer(const History &history, const std::vector<Answer> &answers) override;
    /// Rejoins a task that was only lost from view, so that the agent does not do it twice.
    Result<> retry(const History &history) override;
    /// A context cannot branch, so only the first turn can be tried again, in a new one.
    Result<> restart(const History &history, const TurnStart &turn, const Json &message) override;
    void stop() override;
    bool isBusy() const override { return m_isBusy; }

private:
    /// An agent that shows a surface may pause its task until a button is pressed.
    Result<> sendAction(const History &history, const a2ui::Action &action) override;

    Result<> proceed(const History &history, a2a::Turn turn);
    void begin(const a2a::Turn &turn, const Json &asked);
    void follow(const a2a::Turn &turn, const Json &asked);
    void finish(const std::optional<Entry::GaveUp> &why);

    bool m_isBusy = false;
    QPointer<HttpLink> m_cardLink;
    std::optional<a2a::Endpoint> m_endpoint;
    QUrl m_cardSource; ///< The connection's URL when the card was read.
    a2a::TaskFollower *m_follower = nullptr;
};

} // namespace sightglass
