#include "core/tap/proxy_connection.h"

#include "core/tap/tap.h"

#include <QSslSocket>

#include <utility>

namespace sightglass {
namespace {

using How = Entry::End::How;
using Kind = MessageParser::Kind;
using Stage = MessageParser::Stage;

constexpr qint64 bufferBytes = 64 << 10;
constexpr int statusSwitching = 101;
constexpr int statusBadGateway = 502;
/// A request that is already on its way when an idle upstream hangs up gets a new connection.
constexpr std::chrono::milliseconds graceAfterUpstream{250};
constexpr std::chrono::seconds timeToFlush{2};

bool isBehind(const QTcpSocket *socket)
{
    const auto *secure = qobject_cast<const QSslSocket *>(socket);
    return socket && socket->bytesToWrite() + (secure ? secure->encryptedBytesToWrite() : 0) >= bufferBytes;
}

void send(QTcpSocket *socket, std::string_view bytes)
{
    if (socket && !bytes.empty() && socket->state() != QAbstractSocket::UnconnectedState)
        socket->write(bytes.data(), qint64(bytes.size()));
}

std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), size_t(bytes.size())};
}

} // namespace

ProxyConnection::ProxyConnection(QTcpSocket *app, Tap &tap)
    : QObject(&tap)
    , m_tap(tap)
    , m_app(app)
{
    app->setParent(this);
    app->setReadBufferSize(bufferBytes);
    connect(app, &QTcpSocket::readyRead, this, &ProxyConnection::readApp);
    connect(app, &QTcpSocket::bytesWritten, this, &ProxyConnection::readUpstream);
    connect(app, &QTcpSocket::disconnected, this, &ProxyConnection::takeAppEnd, Qt::QueuedConnection);
    m_idleTimer.setSingleShot(true);
    m_idleTimer.callOnTimeout(this, &ProxyConnection::close);
    awaitRequest();
}

ProxyConnection::~ProxyConnection()
{
    if (m_recorder)
        m_recorder->end({How::Lost, "The tap was stopped."});
    // A socket that is destroyed writes what it can, and says so.
    for (const QTcpSocket *socket : findChildren<QTcpSocket *>())
        socket->disconnect(this);
}

void ProxyConnection::awaitRequest()
{
    m_recorder.reset();
    m_response.reset();
    m_hasAnswered = false;
    m_request.emplace(Kind::Request, [this](std::string_view piece) { m_recorder->addToRequest(piece); });
    m_idleTimer.start(headTimeout);
}

void ProxyConnection::readApp()
{
    // A request that follows another without waiting stays unread until its turn.
    while (m_app->bytesAvailable() > 0 && !isBehind(m_upstream) && m_unsent.size() < bufferBytes
           && (m_mode != Mode::Http || m_request->wantsMore()))
        m_app->skip(qint64(passRequest(viewOf(m_app->peek(bufferBytes)))));
}

size_t ProxyConnection::passRequest(std::string_view bytes)
{
    const bool isInBody = m_recorder && m_request->stage() == Stage::Body;
    if (m_mode != Mode::Http && !isInBody) {
        sendUpstream(bytes);
        return bytes.size();
    }
    const size_t used = m_request->feed(bytes);
    const bool isDue = m_mode == Mode::Http && (!isInBody || m_request->stage() == Stage::Malformed);
    if (const std::optional<Refusal> refusal = isDue ? objectionTo(*m_request) : std::nullopt) {
        fail(*refusal);
        return used;
    }
    if (isInBody)
        sendUpstream(bytes.substr(0, used));
    else if (m_request->stage() != Stage::Head)
        beginExchange();
    if (m_request->stage() == Stage::Complete) {
        m_recorder->finishRequest();
        finishExchange();
    }
    return used;
}

void ProxyConnection::beginExchange()
{
    m_idleTimer.stop();
    const MessageHead head = m_tap.upstream().readdressed(m_request->head());
    m_recorder.emplace(m_tap, head);
    awaitResponse();
    if (!m_upstream || m_upstream->state() != QAbstractSocket::ConnectedState)
        connectUpstream();
    sendUpstream(head.text);
}

void ProxyConnection::connectUpstream()
{
    dropUpstream();
    m_upstream = m_tap.upstream().connect(this);
    m_upstream->setReadBufferSize(bufferBytes);
    connect(m_upstream, &QTcpSocket::connected, this, [this] { sendUpstream({}); });
    connect(m_upstream, &QTcpSocket::readyRead, this, &ProxyConnection::readUpstream);
    connect(m_upstream, &QTcpSocket::bytesWritten, this, &ProxyConnection::readApp);
    if (const auto *secure = qobject_cast<QSslSocket *>(m_upstream))
        connect(secure, &QSslSocket::encryptedBytesWritten, this, &ProxyConnection::readApp);
    // Queued, since a socket changes its state before it knows its error. It may also have failed already.
    connect(m_upstream, &QTcpSocket::stateChanged, this, &ProxyConnection::readUpstream,
            Qt::QueuedConnection);
    QMetaObject::invokeMethod(this, &ProxyConnection::readUpstream, Qt::QueuedConnection);
}

// Qt takes writes while it connects, but then tries them even if it has failed to.
void ProxyConnection::sendUpstream(std::string_view bytes)
{
    if (!m_upstream)
        return;
    m_unsent += bytes;
    if (m_upstream->state() == QAbstractSocket::ConnectedState)
        send(m_upstream, std::exchange(m_unsent, {}));
}

void ProxyConnection::readUpstream()
{
    while (m_upstream && m_upstream->bytesAvailable() > 0) {
        if (isBehind(m_app))
            return;
        if (m_mode == Mode::Tunnel) {
            send(m_app, viewOf(m_upstream->read(bufferBytes)));
        } else if (!m_response || !m_response->wantsMore()) {
            // Nobody asked for this, as with the 408 that some servers send before they hang up.
            return takeUpstreamEnd();
        } else {
            QTcpSocket *upstream = m_upstream;
            const size_t used = passResponse(viewOf(upstream->peek(bufferBytes)));
            if (upstream == m_upstream)
                upstream->skip(qint64(used));
        }
    }
    if (m_upstream && m_upstream->state() == QAbstractSocket::UnconnectedState)
        takeUpstreamEnd();
}

size_t ProxyConnection::passResponse(std::string_view bytes)
{
    const bool isInBody = m_response->stage() == Stage::Body;
    const size_t used = m_response->feed(bytes);
    const Stage stage = m_response->stage();
    const MessageHead &head = m_response->head();
    if (isInBody) {
        m_recorder->addToResponse(std::exchange(m_responseBody, {}));
        send(m_app, bytes.substr(0, used));
    } else if (stage == Stage::Body || stage == Stage::Complete) {
        m_hasAnswered = head.status / 100 != 1 || head.status == statusSwitching;
        if (m_hasAnswered)
            m_recorder->beginResponse(head);
        send(m_app, head.text);
    }

    if (stage == Stage::Malformed)
        fail({statusBadGateway, "The upstream's answer is not valid HTTP: " + m_response->fault() + "."});
    else if (stage == Stage::HeadTooLarge)
        fail({statusBadGateway, "The upstream's headers are larger than "
                                    + std::to_string(MessageParser::maxHeadBytes >> 10) + " KiB."});
    else if (stage == Stage::Complete)
        m_hasAnswered ? finishResponse() : awaitResponse();
    return used;
}

void ProxyConnection::awaitResponse()
{
    m_response.emplace(m_request->head().method == "HEAD" ? Kind::ResponseToHead : Kind::Response,
                       [this](std::string_view piece) { m_responseBody += piece; });
}

void ProxyConnection::finishResponse()
{
    m_recorder->end({How::Complete});
    if (m_response->head().status == statusSwitching)
        m_mode = Mode::Tunnel;
    finishExchange();
    // What the app has sent meanwhile will not be announced again.
    QMetaObject::invokeMethod(this, &ProxyConnection::readApp, Qt::QueuedConnection);
}

// Either half may be the last: a server can answer before it has the whole request.
void ProxyConnection::finishExchange()
{
    if (m_mode != Mode::Http || m_request->wantsMore() || m_response->wantsMore())
        return;
    if (m_request->head().keepsAlive && m_response->head().keepsAlive)
        awaitRequest();
    else
        close();
}

void ProxyConnection::takeUpstreamEnd()
{
    if (!m_response) {
        dropUpstream();
        if (m_request->head().text.empty())
            m_idleTimer.start(graceAfterUpstream);
        return;
    }
    m_response->finish();
    if (m_response->stage() != Stage::Complete)
        return fail({statusBadGateway, m_tap.upstream().failureOf(*m_upstream, m_hasAnswered)});
    m_recorder->end({How::Complete});
    close();
}

void ProxyConnection::takeAppEnd()
{
    readApp();
    if (m_recorder)
        m_recorder->end({How::Closed, "The app hung up."});
    send(m_upstream, m_unsent);
    dropUpstream();
    deleteLater();
}

void ProxyConnection::fail(const Refusal &refusal)
{
    const std::string subject = m_recorder ? m_recorder->subject() + ": " : "A request was refused. ";
    emit m_tap.troubled(QString::fromStdString(subject + refusal.reason));
    if (m_recorder)
        m_recorder->end({How::Lost, refusal.reason});
    if (m_hasAnswered)
        return close();
    m_mode = Mode::Closing;
    dropUpstream();
    refuseAndClose(*m_app, {refusal.status, "Sightglass tap: " + refusal.reason});
    QMetaObject::invokeMethod(this, &ProxyConnection::readApp, Qt::QueuedConnection);
}

void ProxyConnection::close()
{
    m_mode = Mode::Closing;
    dropUpstream();
    if (m_request->stage() == Stage::Body)
        closeWhenQuiet(*m_app);
    else
        m_app->disconnectFromHost();
    QMetaObject::invokeMethod(this, &ProxyConnection::readApp, Qt::QueuedConnection);
}

// It outlives this object for a moment, since an app may hang up as soon as it has sent its request.
void ProxyConnection::dropUpstream()
{
    m_unsent.clear();
    QTcpSocket *socket = std::exchange(m_upstream, nullptr);
    if (!socket)
        return;
    socket->disconnect(this);
    socket->setParent(&m_tap);
    socket->disconnectFromHost();
    if (socket->state() == QAbstractSocket::UnconnectedState)
        socket->deleteLater();
    else
        QTimer::singleShot(timeToFlush, socket, &QObject::deleteLater);
}

} // namespace sightglass
