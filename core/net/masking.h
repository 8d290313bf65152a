#pragma once

#include "core/net/http_request.h"

#include <utility>

// A journal is saved and passed around, so credentials are removed before anything enters it.
namespace sightglass {

inline constexpr std::string_view maskedValue = "***";

/// `url` without its user name and password, and without query values that look like secrets.
std::string maskedUrl(const QUrl &url);

/// Whether a header or a query parameter of that name usually holds a credential.
bool soundsSecret(const QString &name);
/// Whether the request header of that name (in lower case) is known never to hold one.
bool isHarmlessHeader(std::string_view name);

/// Any header can be a credential, so only the values of a few harmless ones are kept.
Entry::Request maskedRequest(const HttpRequest &request);

Entry::Response maskedResponse(Entry::Response response);

/// Secrets that a response may repeat, besides the credentials of its request.
struct Echoes {
    std::vector<Concealment> known;
    /// For secrets that are no longer known: the text up to each. It is a string in JSON that is itself
    /// the text of a string.
    std::vector<std::string> leadIns;
};

/// Overwrites a request's credentials with asterisks where its response repeats them, as some refusals do.
class EchoMask
{
public:
    EchoMask() = default;
    EchoMask(const HttpRequest &request, int status);

    /// For a value that only sounds secret.
    void spare(const std::string &value)
    {
        std::erase_if(m_secrets, [&](const Concealment &each) { return each.secret == value; });
    }
    /// Holds back an ending that could be the start of a credential, until more comes.
    std::string take(std::string bytes, const Echoes &echoes = {});
    std::string finish() { return std::exchange(m_held, {}); }

private:
    std::vector<Concealment> m_secrets;
    std::string m_held;
};

} // namespace sightglass
