#pragma once

#include "core/clients/attached_client.h"

#include <QPointer>

namespace sightglass::mngr {

/// Attaches to one agent or subagent of a system-interface server. Its stream replays nothing, so it is
/// opened first, and pages then bring the transcript up to it.
class ServerClient : public AttachedClient
{
    Q_OBJECT

public:
    Result<> send(const History &history, const UserMessage &message) override;
    bool canInterrupt() const override { return whyReadOnly(connection()).isEmpty(); }
    void interrupt() override;

    static QString whyReadOnly(const Connection &connection);

private:
    void resumeAt(const Json &bookmark) override;
    void openLinks() override;
    void report(const Entry &entry) override;

    HttpRequest request(const std::string &route, const Json &body = {}, const QString &query = {}) const;
    void openActivitySocket();
    void readPage();
    void takePage(const Json &page);

    int64_t m_count = 0; ///< Of the events that pages have brought.
    std::string m_lastId;
    int64_t m_streamLink = 0;
    QPointer<Link> m_interruption;
    bool m_isBetweenFrames = true;
};

} // namespace sightglass::mngr
