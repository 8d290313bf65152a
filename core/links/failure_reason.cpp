#include "core/links/failure_reason.h"

#include "core/links/safe_request.h"

namespace sightglass {
namespace {

// How the sentences begin for a link that was never made.
const std::string refused = "Nothing is listening on ";
const std::string unknownHost = "The host ";
const std::string insecure = "A secure connection to ";
const std::string tooMany = "Too many streams are open: ";

std::string addressOf(const QUrl &url)
{
    QUrl address;
    address.setHost(url.host());
    address.setPort(portOf(url));
    return address.authority().toStdString();
}

std::string endingWith(QString detail)
{
    while (detail.endsWith(u'.') || detail.endsWith(u' '))
        detail.chop(1);
    return detail.isEmpty() ? "." : ": " + detail.toStdString() + ".";
}

} // namespace

std::string reasonFor(const NetworkFailure &failure)
{
    const std::string address = addressOf(failure.url);
    switch (failure.error) {
    case QNetworkReply::ConnectionRefusedError:
        return refused + address + ".";
    case QNetworkReply::HostNotFoundError:
        return unknownHost + failure.url.host().toStdString() + " was not found.";
    case QNetworkReply::TimeoutError:
        return "The connection to " + address + " timed out.";
    case QNetworkReply::SslHandshakeFailedError:
        return insecure + address + " could not be made" + endingWith(failure.detail);
    case QNetworkReply::RemoteHostClosedError:
    case QNetworkReply::ContentReSendError:
        return failure.hadResponse
                 ? "The connection to " + address + " dropped before the response was complete."
                 : "The server at " + address + " closed the connection without an HTTP response.";
    default:
        return "The request to " + address + " failed" + endingWith(failure.detail);
    }
}

std::string reasonForTooMany(int limit)
{
    return tooMany + "the limit is " + std::to_string(limit) + ". Let a run end, or stop one, and try again.";
}

bool meansNeverConnected(std::string_view reason)
{
    return reason.starts_with(refused) || reason.starts_with(unknownHost) || reason.starts_with(insecure)
        || reason.starts_with(tooMany);
}

} // namespace sightglass
