#pragma once

#include "core/journal/framer.h"
#include "core/json/string_map.h"
#include "core/protocols/langgraph/client/server.h"

namespace sightglass::langgraph {

/// A stream of events that can be opened again where it broke off. It reads only as much of the frames
/// as it takes to know that place, and where runs begin and end.
class EventLink : public QObject
{
    Q_OBJECT

public:
    explicit EventLink(Server &server)
        : m_server(server)
    {
    }

    bool isOpen() const;
    /// Goes on after the last frame that has arrived.
    virtual void reopen() = 0;
    void close();

signals:
    /// The server has agreed to send events.
    void opened();
    /// In place of opened().
    void refused(const sightglass::Reply &reply);
    void heard();
    /// After opened(), unless it was closed from this side. `inGoodOrder`: the server has ended its response.
    void lost(bool inGoodOrder);

protected:
    Server &server() { return m_server; }
    const Headers &responseHeaders() const { return m_reply.headers; }
    void open(HttpRequest request);
    virtual void takeFrame(const Frame &frame) = 0;

private:
    void take(const Entry &entry);

    Server &m_server;
    QPointer<HttpLink> m_stream;
    /// Shared, since a receiver may open the link again while a frame is being handled.
    std::shared_ptr<Framer> m_framer;
    Reply m_reply;
};

/// The v3 stream: one for all the runs of a thread.
class Subscription : public EventLink
{
    Q_OBJECT

public:
    using EventLink::EventLink;

    void reopen() override;
    /// For a server that has, or may have, started counting again.
    void rewindTo(int64_t seq);
    int64_t lastSeq() const { return m_lastSeq; }
    /// The `seq` of a run's first event, where the server names its runs and that event has come.
    std::optional<int64_t> openingOf(const std::string &runId) const;
    bool hasSeenEnd(const std::string &runId, std::optional<int64_t> openingSeq) const;
    /// A run has ended, and nothing says which.
    bool hasUnnamedEnding() const { return m_lastEndingSeq > 0 && m_openings.empty(); }

signals:
    /// The server may not name the run.
    void runOpened(const std::string &runId, int64_t seq);
    /// It may be a replay, or the first event of a run.
    void endingSeen();

private:
    void takeFrame(const Frame &frame) override;

    int64_t m_lastSeq = 0;
    int64_t m_lastEndingSeq = 0; ///< Of those that name no run.
    StringMap<int64_t> m_openings;
    StringSet m_endedRuns;
};

/// The response to the request that starts a run.
class RunStream : public EventLink
{
    Q_OBJECT

public:
    using EventLink::EventLink;

    void start(const Json &body);
    void reopen() override;
    /// Empty until the server has reported it.
    std::string runId();

signals:
    void ended();

private:
    void takeFrame(const Frame &frame) override;

    std::string m_runId;
    std::string m_lastEventId;
};

} // namespace sightglass::langgraph
