#include "core/links/failure_reason.h"

#include "core/links/safe_request.h"

namespace sightglass {
namespace {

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
        return "Nothing is listening on " + address + ".";
    case QNetworkReply::HostNotFoundError:
        return "The host " + failure.url.host().toStdString() + " was not found.";
    case QNetworkReply::TimeoutError:
        return "The connection to " + address + " timed out.";
    case QNetworkReply::SslHandshakeFailedError:
        return "A secure connection to " + address + " could not be made" + endingWith(failure.detail);
    case QNetworkReply::RemoteHostClosedError:
    case QNetworkReply::ContentReSendError:
        return failure.hadResponse
                 ? "The connection to " + address + " dropped before the response was complete."
                 : "The server at " + address + " closed the connection without an HTTP response.";
    default:
        return "The request to " + address + " failed" + endingWith(failure.detail);
    }
}

Entry::End endAfter(const NetworkFailure &failure)
{
    Entry::End end{Entry::End::How::Lost, reasonFor(failure), Entry::End::Cause::Broken};
    if (failure.error == QNetworkReply::TimeoutError)
        end.cause = Entry::End::Cause::TimedOut;
    else if (!failure.hadResponse
             && (failure.error == QNetworkReply::ConnectionRefusedError
                 || failure.error == QNetworkReply::HostNotFoundError
                 || failure.error == QNetworkReply::SslHandshakeFailedError))
        end.cause = Entry::End::Cause::NeverConnected;
    return end;
}

} // namespace sightglass
