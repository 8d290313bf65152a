#pragma once

#include "core/journal/recording.h"
#include "core/tap/upstream.h"

#include <QObject>

namespace sightglass {

class KnownSecrets;
class LoopbackListener;
struct Protocol;
struct ThreadMatch;

/// A reverse proxy on loopback in front of one server. It tells the conversations that pass through as
/// journal entries, without credentials; other traffic only passes.
class Tap : public QObject
{
    Q_OBJECT

public:
    explicit Tap(Upstream upstream, QObject *parent = nullptr);
    /// Hangs up on both sides, and reports the end of each link that is open.
    ~Tap() override;

    /// Returns the URL to use in place of the upstream's. Port 0 takes a free one.
    Result<QUrl> listen(quint16 port);

    const Upstream &upstream() const { return m_upstream; }
    /// Absent if the request only adds to a conversation, and that has not begun.
    std::optional<ConversationName> conversationFor(const Protocol &protocol, const ThreadMatch &match);
    /// A request that names `alias` belongs to that conversation from now on.
    void addAlias(const ConversationName &name, const std::string &alias);
    /// Those that its requests have held, since any later response may repeat them.
    std::shared_ptr<KnownSecrets> secretsOf(const ConversationName &name) const
    {
        return m_conversations.at(name);
    }
    int64_t nextLink() { return ++m_lastLink; }

signals:
    /// Comes before the conversation's first entry.
    void conversationBegan(const sightglass::ConversationName &conversation);
    /// Comes before the bytes are passed on, so a recording never lacks what the app has seen.
    void entryMade(const sightglass::ConversationName &conversation, const sightglass::Entry &entry);
    /// A request was refused, found no upstream, or could not be recorded.
    void troubled(const QString &sentence);

private:
    Upstream m_upstream;
    LoopbackListener *m_listener;
    std::map<ConversationName, std::shared_ptr<KnownSecrets>> m_conversations;
    std::map<ConversationName, ConversationName> m_aliases;
    int64_t m_lastLink = 0;
};

/// What to use in place of `upstream` when its tap listens on `port`.
QUrl tapUrlOf(const QUrl &upstream, quint16 port);

} // namespace sightglass
