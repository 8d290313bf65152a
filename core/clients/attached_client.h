#pragma once

#include "core/clients/client.h"
#include "core/clients/reply.h"

#include <QTimer>

namespace sightglass {

/// A client whose agents work whether or not they are asked to. It keeps links open, and when one breaks it
/// drops them all and tries again, after longer and longer waits. It is never busy, and has no runs to
/// answer or to try again.
class AttachedClient : public Client
{
    Q_OBJECT

public:
    AttachedClient();

    Result<> act(const History &history, const a2ui::Action &action) override;
    void attach(const Json &bookmark) override;
    void stop() override;
    bool isBusy() const override { return false; }

protected:
    using EntryHandler = std::function<void(const Entry &)>;

    virtual void resumeAt(const Json &bookmark) = 0;
    virtual void openLinks() = 0;

    /// Is deleted when the links are dropped.
    QObject *attempt() const { return m_attempt.get(); }
    /// Calls `action` after `delay`, unless the links are dropped first.
    void later(std::chrono::milliseconds delay, std::function<void()> action);
    // Links that are dropped with the attempt. Their handlers hear nothing of that.
    void fetch(HttpRequest request, std::function<void(const Reply &)> handle);
    void listen(HttpRequest request, EntryHandler handle);
    void listenOnSocket(HttpRequest request, EntryHandler handle);

    void report(const Entry &entry) override;
    void noteLive();
    /// Drops the links, and tries again later. A failure that no link tells of needs its `reason`.
    void tryAgainLater(const std::string &reason = {});
    /// The same, unless the server has turned the credentials down, which trying again would not mend.
    void tryAgainAfter(int status);
    /// Fails unless the links are live and the message is text alone.
    Result<> checkSendable(const UserMessage &message) const;

signals:
    void droppingLinks();

private:
    void begin();
    void dropLinks();
    void follow(Link *link, EntryHandler handle);

    std::unique_ptr<QObject> m_attempt;
    QTimer m_retryTimer;
    std::chrono::milliseconds m_wait{};
    double m_retryAt = 0; ///< As the server has asked, in Unix milliseconds.
    bool m_isLive = false;
};

} // namespace sightglass
