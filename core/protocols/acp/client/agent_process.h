#pragma once

#include "core/journal/entry.h"
#include "core/journal/framer.h"
#include "core/protocols/acp/wire.h"

#include <QObject>
#include <QPointer>
#include <QTimer>

#include <map>

namespace sightglass {
class Link;
class Links;
struct Connection;
} // namespace sightglass

namespace sightglass::acp {

/// An agent's program, spoken to in JSON-RPC. It is started at once, and goes through the handshake by
/// itself. It deletes itself some time after it has ended.
class AgentProcess : public QObject
{
    Q_OBJECT

public:
    using Handler = std::function<void(const Message &response)>;

    AgentProcess(const Connection &connection, Links &links);

    bool isReady() const { return m_description.exists(); }
    /// The result of `initialize`.
    const Json &description() const { return m_description; }
    /// Such as "resume".
    bool offersForSessions(std::string_view capability) const;

    /// `handle` is not called if the program ends first.
    void call(std::string_view method, Json params, Handler handle);
    void notify(std::string_view method, Json params);
    void respond(const Json &id, Json result);
    /// From the handshake on, and counted from now and from each message. Zero is for ever.
    void setPatience(std::chrono::milliseconds patience);
    /// Ends the program. No signal follows.
    void close();

signals:
    void becameReady();
    /// A notification, or a request for permission. Every other request is refused.
    void heard(const sightglass::acp::Message &message);
    /// It is of no use, or has been silent for too long. The receiver should close() it.
    void failed(const sightglass::Entry::GaveUp &why);
    void ended(const sightglass::Entry::End &how);

private:
    void send(std::vector<Json::Member> members);
    void take(const Entry &entry);
    void take(const Message &message);
    void finishHandshake(const Message &response);
    void losePatience();

    Links &m_links;
    QPointer<Link> m_link;
    std::unique_ptr<Framer> m_lines = makeLineFramer();
    std::map<int64_t, Handler> m_handlers;
    int64_t m_lastId = 0;
    size_t m_bytesHeard = 0;
    Json m_description;
    QTimer m_silence;
};

/// `sentence`, and then what the agent gives as the reason for an error.
Entry::GaveUp refusalOf(const QString &sentence, const Message &response);

} // namespace sightglass::acp
