#include "core/net/admission.h"

#include "core/json/text.h"

#include <QRegularExpression>
#include <QTcpSocket>
#include <QTimer>

#include <algorithm>

namespace sightglass {
namespace {

using Stage = MessageParser::Stage;

constexpr std::string_view scheme = "http://";
constexpr std::chrono::milliseconds quietBeforeClosing{100};
constexpr std::chrono::seconds longestWaitToClose{5};

// A web page can have its own name resolve to 127.0.0.1, but cannot choose the Host that is then sent.
// The port is left free, since a development server or a tunnel in front of ours keeps its own.
bool namesLoopback(std::string_view host)
{
    static const QRegularExpression loopback(
        QStringLiteral(R"(\A(127\.0\.0\.1|\[::1\]|([a-z0-9-]+\.)*localhost\.?)(:\d+)?\z)"),
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromLatin1(host.data(), qsizetype(host.size())).contains(loopback);
}

/// Empty unless the target is a whole URL.
std::string_view authorityOf(std::string_view target)
{
    if (!target.starts_with(scheme))
        return {};
    target.remove_prefix(scheme.size());
    return target.substr(0, target.find_first_of("/?"));
}

std::optional<Refusal> objectionTo(const MessageHead &head)
{
    const std::string_view host = trimmed(headerValue(head.headers, "host"));
    if (head.method == "CONNECT")
        return Refusal{403, "This is not a forward proxy, and it opens no tunnels."};
    if (std::ranges::count(head.headers, "host", &Headers::value_type::first) != 1)
        return Refusal{400, "A request must have exactly one Host header."};
    if (!namesLoopback(host))
        return Refusal{403, "The Host " + inQuotes(toValidUtf8(host))
                                + " is refused. Use 127.0.0.1 or localhost."};
    if (!head.target.starts_with('/') && head.target != "*" && authorityOf(head.target) != host)
        return Refusal{403, "This is not a forward proxy. Ask for a path, not for another server's URL."};
    return std::nullopt;
}

} // namespace

std::optional<Refusal> objectionTo(const MessageParser &request)
{
    switch (request.stage()) {
    case Stage::Head:
        return std::nullopt;
    case Stage::Malformed:
        return Refusal{400, "This is not a valid HTTP request: " + request.fault() + "."};
    case Stage::HeadTooLarge:
        return Refusal{431, "The request's headers are larger than "
                                + std::to_string(MessageParser::maxHeadBytes >> 10) + " KiB."};
    default:
        return objectionTo(request.head());
    }
}

std::string_view pathAndQueryOf(std::string_view target)
{
    return target.starts_with(scheme) ? target.substr(scheme.size() + authorityOf(target).size()) : target;
}

void refuseAndClose(QTcpSocket &socket, const Refusal &refusal)
{
    const std::string response =
        statusLineOf(refusal.status) + "content-type: text/plain; charset=utf-8\r\ncontent-length: "
        + std::to_string(refusal.reason.size() + 1) + "\r\nconnection: close\r\n\r\n" + refusal.reason + '\n';
    socket.write(response.data(), qint64(response.size()));
    closeWhenQuiet(socket);
}

void closeWhenQuiet(QTcpSocket &socket)
{
    auto *quiet = new QTimer(&socket);
    quiet->setSingleShot(true);
    quiet->callOnTimeout(&socket, &QTcpSocket::disconnectFromHost);
    quiet->start(quietBeforeClosing);
    QObject::connect(&socket, &QTcpSocket::readyRead, quiet, qOverload<>(&QTimer::start));
    QTimer::singleShot(longestWaitToClose, &socket, &QTcpSocket::abort);
}

} // namespace sightglass
