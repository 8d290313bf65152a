#pragma once

#include "core/net/masking.h"

namespace sightglass {

/// Keeps the credentials of another program's request out of a journal. Unlike our own requests, it may
/// have them anywhere: in cookies, under any name in its query, or as members of its body.
class Redaction
{
public:
    /// `body` is the request's, parsed. Some apps repeat `threadId` in a header that sounds secret.
    Redaction(HttpRequest request, const Json &body, std::string threadId);

    /// Gives the body away, which may be large.
    Entry::Request takeRequest();
    Entry::Response response(Entry::Response response) const;
    /// For the body of a response with this status.
    EchoMask echoMask(int status) const;

private:
    std::string withoutEchoes(std::string text) const;

    HttpRequest m_request; ///< Its body is masked already.
    Headers m_secrets; ///< Those that were found in its body.
    std::string m_threadId;
};

/// A URL, or a path and a query, without anything in it that may be a credential.
std::string redactedUrl(const QUrl &url);

} // namespace sightglass
