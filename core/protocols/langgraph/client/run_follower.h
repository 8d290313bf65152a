#pragma once

#include "core/protocols/langgraph/client/event_link.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace sightglass::langgraph {

/// Stays with a run until it is over. It opens a lost link again, and asks about a silent run, since
/// one that is rolled back or whose server restarts sends no last event.
class RunFollower : public QObject
{
    Q_OBJECT

public:
    explicit RunFollower(Server &server);

    /// With no link it only asks from time to time. An empty id stands for the thread's newest run.
    void follow(EventLink *link, std::string runId);
    void stopFollowing();
    /// Asks for the id of a run that has just been accepted. Its events may still be on their way, so this
    /// never ends it.
    void askName();
    void askStatus();
    const std::string &runId() const { return m_runId; }
    /// The run is still followed, until the server says that it has ended.
    void cancel();

signals:
    void named();
    /// Whether it is out of touch with the run. It may be said again without a change.
    void reconnecting(bool isReconnecting);
    /// By the run's status. Whoever sees its last event calls stopFollowing() instead.
    void ended();
    void gaveUp(const sightglass::Entry::GaveUp &why);

private:
    void hear();
    void wait();
    void waitToReconnect();
    void check();
    void takeStatus(const Reply &reply);
    void giveUp(const Entry::GaveUp &why);

    Server &m_server;
    EventLink *m_link = nullptr;
    std::string m_runId;
    QTimer m_timer;
    std::chrono::milliseconds m_delay{};
    QDeadlineTimer m_silenceLimit;
    QDeadlineTimer m_outageLimit;
    bool m_hasJustReopened = false;
    bool m_isAsking = false;
    bool m_wantsName = false;
};

} // namespace sightglass::langgraph
