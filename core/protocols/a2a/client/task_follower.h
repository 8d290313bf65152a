#pragma once

#include "core/links/http_link.h"
#include "core/protocols/a2a/client/agent_card.h"
#include "core/protocols/a2a/task_progress.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>

namespace sightglass::a2a {

/// Stays with one task until it pauses or ends: through its stream, by rejoining it, or by asking now and
/// then. One link is open at a time, so no word can come by two ways.
class TaskFollower : public QObject
{
    Q_OBJECT

public:
    using Open = std::function<HttpLink *(HttpRequest)>;

    /// `patience` is how long the task may stay as it is; zero is for ever.
    TaskFollower(Endpoint endpoint, TaskProgress progress, std::chrono::milliseconds patience, Open open);

    void send(HttpRequest request);
    void rejoin();
    void cancel();
    /// Cancels the task as soon as it has a name. Asked again, it only hangs up.
    void stop();
    /// Ends without another request.
    void hangUp();
    bool hasHeard() const { return m_progress.hasBegun(); }

signals:
    /// Whether it is out of touch with the task. It may be said again without a change.
    void reconnecting(bool isReconnecting);
    /// `why` is absent if the responses themselves say how the run ended.
    void ended(const std::optional<sightglass::Entry::GaveUp> &why);

private:
    void open(Operation operation, HttpRequest request);
    void ask(Operation operation);
    void askLater(Operation operation);
    void take(const Entry &entry);
    void takeFrame(const Frame &frame);
    void takeEnd(const Entry::End &how);
    void proceedAfterStream(const Entry::End &how);
    void proceedAfterReading();
    void proceedWhileStopping();
    void closeLink();
    void end(const std::optional<Entry::GaveUp> &why = {});
    std::string failure() const;

    Endpoint m_endpoint;
    TaskProgress m_progress;
    std::chrono::milliseconds m_patience;
    Open m_open;

    // Of the last request.
    QPointer<HttpLink> m_link;
    Operation m_operation = Operation::Other;
    std::unique_ptr<Framer> m_framer;
    Reply m_reply; ///< With only as much of its body as explains a failure.
    Json m_error;
    size_t m_updateCount = 0;
    QElapsedTimer m_age;

    QTimer m_timer;
    Operation m_next = Operation::Get;
    std::chrono::milliseconds m_delay;
    Json m_lastUpdate;
    QDeadlineTimer m_silenceLimit{QDeadlineTimer::Forever};
    QDeadlineTimer m_outageLimit{QDeadlineTimer::Forever};
    bool m_canSubscribe = false;
    bool m_seemsAbandoned =
        false; ///< The server closed its stream in good order, and has had nothing to add.
    bool m_isStopping = false;
    QTimer m_stopTimer;
    std::string m_whyNotCancelled;
};

} // namespace sightglass::a2a
