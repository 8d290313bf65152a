#include "core/tap/tap.h"

#include "core/links/known_secrets.h"
#include "core/links/safe_request.h"
#include "core/net/loopback_listener.h"
#include "core/protocols/protocol.h"
#include "core/tap/proxy_connection.h"

#include <QTcpSocket>
#include <QUuid>

namespace sightglass {

Tap::Tap(Upstream upstream, QObject *parent)
    : QObject(parent)
    , m_upstream(std::move(upstream))
    , m_listener(new LoopbackListener(this))
{
    connect(m_listener, &LoopbackListener::connected, this,
            [this](QTcpSocket *socket) { new ProxyConnection(socket, *this); });
}

Tap::~Tap()
{
    // As mere children they would go once this object can no longer report for them.
    qDeleteAll(findChildren<ProxyConnection *>(Qt::FindDirectChildrenOnly));
}

Result<QUrl> Tap::listen(quint16 port)
{
    if (isThisMachine(m_upstream.url.host()) && portOf(m_upstream.url) == port)
        return Error{"Port " + std::to_string(port)
                     + " is in use by the upstream itself. The tap needs another."};
    const Result<QUrl> origin = m_listener->listen(port);
    return origin ? tapUrlOf(m_upstream.url, quint16(origin->port())) : origin;
}

std::optional<ConversationName> Tap::conversationFor(const Protocol &protocol, const ThreadMatch &match)
{
    ConversationName name{match.threadId, std::string(protocol.id)};
    if (name.id.empty())
        name.id = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
    if (m_conversations.contains(name))
        return name;
    if (const auto alias = m_aliases.find(name); alias != m_aliases.end())
        return alias->second;
    if (!match.canBegin)
        return std::nullopt;
    // Some apps repeat the thread's id in a header that sounds secret.
    (m_conversations[name] = std::make_shared<KnownSecrets>())->spare(name.id);
    emit conversationBegan(name);
    return name;
}

void Tap::addAlias(const ConversationName &name, const std::string &alias)
{
    m_aliases.try_emplace({alias, name.protocol}, name);
}

QUrl tapUrlOf(const QUrl &upstream, quint16 port)
{
    return {QStringLiteral("http://127.0.0.1:%1").arg(port) + upstream.path(QUrl::FullyEncoded)};
}

} // namespace sightglass
