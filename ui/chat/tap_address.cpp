#include "ui/chat/tap_address.h"

#include "core/net/loopback_listener.h"
#include "core/tap/tap.h"

#include <QClipboard>
#include <QGuiApplication>

namespace sightglass {

QString tapAddressOf(const Connection &connection)
{
    return QString::fromUtf8(tapUrlOf(connection.url, connection.tapPort.value_or(0)).toEncoded());
}

void copyTapAddress(const Connection &connection)
{
    QGuiApplication::clipboard()->setText(tapAddressOf(connection));
}

Result<quint16> chooseTapPort(const Connection &connection, const QString &text)
{
    Result<quint16> port = text.trimmed().isEmpty() ? quint16{0} : parsePort(text);
    // The one that it has is taken, by itself.
    if (!port || (*port != 0 && *port == connection.tapPort))
        return port;
    const Result<QUrl> tried = Tap({connection.url}).listen(*port);
    return tried ? Result(quint16(tried->port())) : tried.error();
}

} // namespace sightglass
