#pragma once

#include "core/links/keep_alive_filter.h"
#include "core/links/masking.h"

#include <QObject>
#include <QTimer>

#include <deque>

namespace sightglass {

/// One exchange with a peer over any transport, reported as masked journal entries: a request, what is sent
/// and received, and always exactly one end.
///
/// What is to leave is reported first, and leaves only once the link is not blocked. A receiver that blocks
/// the link on such an entry can therefore store it before the peer gets a byte of it.
class Link : public QObject
{
    Q_OBJECT

public:
    /// Reports the request, and then connects.
    void start();
    /// Reports `message`, and then sends it with secrets in place of their stand-ins. Does neither, and
    /// returns false, if the link is not open or only receives.
    bool send(std::string message);
    /// Hangs up, drops what has not left, and reports the end before returning.
    void close();
    bool isOpen() const { return m_isOpen; }

    /// A blocked link sends nothing, holds back what it receives, and does not time out.
    void setBlocked(bool blocked);
    /// While the peer waits for us, its silence is no stall.
    void setAwaitingReply(bool isAwaiting);
    /// The protocol has had its terminal event, or has begun again after one. A peer that keeps the
    /// link open gets a short grace for trailing frames, and then the link ends as complete.
    void setEndExpected(bool isExpected);
    /// From now on the idle timeout runs through comments, blank lines and pongs.
    void ignoreKeepAlives() { m_ignoresKeepAlives = true; }

signals:
    /// A receiver may block or close the link, but must delete it with deleteLater().
    void entryMade(const sightglass::Entry &entry);

protected:
    struct Setup {
        Entry::Request request; ///< Not yet masked.
        std::shared_ptr<KnownSecrets> secrets; ///< May be null.
        std::chrono::milliseconds idleTimeout{}; ///< Zero is for ever.
        size_t maxMebibytes = 0; ///< Of all its data; zero is no limit.
        bool isTwoWay = false;
    };

    Link(Setup setup, int64_t number, QObject *parent);

    // A transport lets bytes leave only from these three, which are never called while the link is blocked.
    virtual void connectToPeer() {}
    virtual void write(const std::string & /*message*/) {}
    /// For a transport that stops reading while it is blocked.
    virtual void readOn() {}
    virtual void hangUp() {}

    bool isBlocked() const { return m_isBlocked; }
    /// Lets messages be written.
    void noteConnected();
    /// Holds off the idle timeout, unless `text` is only a keep-alive and those are ignored.
    void noteHeard(std::string_view text);
    void restartIdleTimer();
    /// Reports `content`, which may be the end, as soon as the link is not blocked.
    void receive(Entry::Content content);
    /// Reports `content` at once, unless the link has ended.
    void report(Entry::Content content);
    void lose(Entry::End::Cause cause, std::string reason);

private:
    bool isFlowing() const { return m_isOpen && !m_isBlocked; }
    void sendWhatWaits();
    void resume();
    void restartTimers();
    void endInSilence();

    Setup m_setup;
    int64_t m_number;
    Masker m_masker;
    KeepAliveFilter m_keepAlives;
    std::deque<std::string> m_unsent;
    std::deque<Entry::Content> m_unreported;
    QTimer m_idleTimer;
    QTimer m_graceTimer;
    size_t m_bytesReceived = 0;
    enum class Stage { Waiting, Connecting, Connected } m_stage = Stage::Waiting;
    bool m_isOpen = false;
    bool m_isBlocked = false;
    bool m_isAwaitingReply = false;
    bool m_isEndExpected = false;
    bool m_ignoresKeepAlives = false;
    bool m_lastHeardKeepAlive = false;
};

} // namespace sightglass
