#include "core/tap/redaction.h"

#include <QRegularExpression>

namespace sightglass {
namespace {

constexpr int statusOk = 200;

// Narrower than soundsSecret(), since a body is mostly content: "key", "code" and "tokens" are no secrets.
bool namesCredential(const std::string &key)
{
    static const QRegularExpression names(
        QStringLiteral("((api|access|secret|private)[-_]?key|(^|access|auth|api|bearer|id|refresh|session)"
                       "[-_]?token|authorization|cookie|jwt|password|secret)$"),
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromStdString(key).contains(names);
}

/// Absent if `json` holds no credential.
Json withoutCredentials(const Json &json, Headers &found)
{
    Json masked;
    const auto copy = [&]() -> Json & { return masked.exists() ? masked : masked = json; };
    for (size_t place = 0; const Json &item : json.items()) {
        if (Json inner = withoutCredentials(item, found); inner.exists())
            copy().editItems()[place] = std::move(inner);
        ++place;
    }
    for (const auto &[key, value] : json.members()) {
        if (!value.string().empty() && namesCredential(key)) {
            found.emplace_back("secret", value.string());
            copy().set(key, maskedValue);
        } else if (Json inner = withoutCredentials(value, found); inner.exists()) {
            copy().set(key, std::move(inner));
        }
    }
    return masked;
}

} // namespace

Redaction::Redaction(HttpRequest request, const Json &body, std::string threadId)
    : m_request(std::move(request))
    , m_threadId(std::move(threadId))
{
    if (const Json masked = withoutCredentials(body, m_secrets); masked.exists())
        m_request.body = masked.serialize();
}

Entry::Request Redaction::takeRequest()
{
    std::optional<std::string> body = std::exchange(m_request.body, {});
    Entry::Request masked = maskedRequest(m_request);
    masked.url = redactedUrl(m_request.url);
    if (body)
        masked.body = withoutEchoes(std::move(*body));
    return masked;
}

Entry::Response Redaction::response(Entry::Response response) const
{
    for (auto &[name, value] : response.headers) {
        if (soundsSecret(QString::fromStdString(name)) && !name.starts_with("access-control-"))
            value = maskedValue;
        else if (name.ends_with("location"))
            value = redactedUrl(QUrl(QString::fromStdString(value)));
        else
            value = withoutEchoes(std::move(value));
    }
    return response;
}

EchoMask Redaction::echoMask(int status) const
{
    HttpRequest secrets{.url = m_request.url, .headers = m_request.headers};
    secrets.headers.insert(secrets.headers.end(), m_secrets.begin(), m_secrets.end());
    EchoMask mask(secrets, status);
    mask.spare(m_threadId);
    return mask;
}

std::string Redaction::withoutEchoes(std::string text) const
{
    EchoMask mask = echoMask(statusOk);
    text = mask.take(std::move(text));
    return text + mask.finish();
}

std::string redactedUrl(const QUrl &url)
{
    // Whatever its name, a value this long is more likely a key than a setting.
    static const QRegularExpression longValue(QStringLiteral("(?<==)[^&]{16,}|(?<=^|&)[^&=]{16,}(?=&|$)"));
    QUrl masked = url;
    if (url.hasQuery())
        masked.setQuery(url.query(QUrl::FullyEncoded)
                            .replace(longValue, QLatin1String(maskedValue.data(), maskedValue.size())));
    return maskedUrl(masked);
}

} // namespace sightglass
