#pragma once

#include "core/clients/approval_poller.h"
#include "core/clients/reply.h"

#include <QTimer>

#include <deque>
#include <map>
#include <set>

namespace sightglass::langgraph {

/// A thread that paused on the v3 stream is listed as idle, so the list only tells which threads have
/// changed, and the state of each of those is read. One request is open at a time.
class ThreadPoller : public ApprovalPoller
{
public:
    ThreadPoller(Connection connection, WatchPace pace);

    void start(const std::vector<std::string> &waiting) override;

private:
    using Journal = std::vector<Entry>;

    void look();
    void search(Json query, size_t offset, size_t most);
    /// Returns whether the thread has changed.
    bool noteListed(const Json &thread);
    void checkWaiting();
    void readState(const Json &listed);
    void readRuns(const Json &listed, Journal state);
    void report(const Json &listed, Journal journal, bool isGone = false);
    void passOver(const Json &listed, const Reply &reply);
    void ask(HttpRequest request, std::function<void(const Reply &, Journal)> handle);
    void takeNextStep();
    void rest(const QString &trouble);

    Connection m_connection;
    WatchPace m_pace;
    QTimer m_timer;
    std::chrono::milliseconds m_interval;
    std::deque<std::function<void()>> m_steps; ///< What is left of this look.
    std::map<std::string, std::string> m_versions; ///< Of each thread, when its state was last read.
    std::set<std::string> m_queued;
    std::set<std::string> m_waiting;
    std::string m_lastChecked;
    bool m_isCatchingUp = true; ///< No look has been finished, or the last one failed.
    bool m_foundNews = false;
};

} // namespace sightglass::langgraph
