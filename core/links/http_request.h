#pragma once

#include "core/journal/entry.h"

#include <QUrl>

#include <chrono>

namespace sightglass {

class KnownSecrets;

/// Agents think for minutes, and many send no keep-alive meanwhile.
inline constexpr std::chrono::milliseconds defaultIdleTimeout = std::chrono::minutes(10);
/// A journal is held in memory, so an endless response must end.
inline constexpr size_t defaultMaxMebibytes = 1024;

struct HttpRequest {
    std::string method = "POST";
    QUrl url;
    Headers headers; ///< Names are in lower case.
    std::optional<std::string> body;
    /// How long the server may stay silent; zero is for ever.
    std::chrono::milliseconds idleTimeout = defaultIdleTimeout;
    size_t maxResponseMebibytes = defaultMaxMebibytes; ///< Counted after decompression.
    QString caFile; ///< Certificates to trust besides the system's.
    /// Put in place of their stand-ins in the body, and masked in every entry. May be null.
    std::shared_ptr<KnownSecrets> secrets;
    std::optional<std::string> parentRun; ///< For its entry alone.
};

/// As it is, credentials and all: only a Masker makes it fit for a journal.
inline Entry::Request entryOf(const HttpRequest &request)
{
    return {request.method, request.url.toEncoded().toStdString(), request.headers, request.body,
            request.parentRun};
}

/// Whether the header called `name` (in lower case) describes how the bytes travel. A request's own
/// value for such a header is ignored.
inline bool isTransportHeader(std::string_view name)
{
    // Qt stops decompressing responses when a request names its own Accept-Encoding.
    return name == "accept-encoding" || name == "content-length" || name == "transfer-encoding";
}

} // namespace sightglass
