#include "core/links/masking.h"

#include "core/journal/framer.h"
#include "core/json/text.h"
#include "core/overloaded.h"

#include <QStringList>

#include <utility>

namespace sightglass {
namespace {

using Context = KnownSecrets::Context;

QString asterisks()
{
    return QString::fromLatin1(maskedValue.data(), maskedValue.size());
}

QString maskedQuery(const QString &query)
{
    QStringList items = query.split(u'&');
    for (QString &item : items) {
        const qsizetype valueStart = item.indexOf(u'=') + 1;
        if (soundsSecret(item.first(valueStart)) || looksLikeKey(item.sliced(valueStart)))
            item = item.first(valueStart) + asterisks();
    }
    return items.join(u'&');
}

bool isSecretResponseHeader(const std::string &name)
{
    const bool onlySoundsSo = name.starts_with("access-control-") || name.ends_with("-authenticate")
                           || name.find("ratelimit") != std::string::npos;
    return !onlySoundsSo && soundsSecret(QString::fromStdString(name));
}

} // namespace

std::string maskedUrl(const QUrl &url)
{
    QUrl masked = url.adjusted(QUrl::RemoveFragment);
    if (!url.userInfo().isEmpty())
        masked.setUserInfo(asterisks());
    if (url.hasQuery())
        masked.setQuery(maskedQuery(url.query(QUrl::FullyEncoded)));
    return masked.toEncoded().toStdString();
}

Entry::Response maskedResponse(Entry::Response response)
{
    for (auto &[name, value] : response.headers) {
        name = toLowerAscii(name);
        if (isSecretResponseHeader(name))
            value = maskedValue;
        else if (name.ends_with("location"))
            value = maskedUrl(QUrl(QString::fromStdString(value)));
    }
    return response;
}

Masker::Masker(std::shared_ptr<KnownSecrets> secrets)
    : m_secrets(secrets ? std::move(secrets) : std::make_shared<KnownSecrets>())
{
}

std::vector<Entry> Masker::take(Entry entry)
{
    std::vector<Entry> entries;
    const Overloaded maskContent{
        [this](Entry::Request &request) { mask(request); },
        [this](Entry::Response &response) { mask(response); },
        [this](Entry::Data &data) { mask(data); },
        [this](Entry::Sent &sent) { mask(sent.text); },
        [this](Entry::Intent &intent) { intent.input = m_secrets->masked(intent.input); },
        [this](Entry::Edit &edit) { edit.value = m_secrets->masked(edit.value); },
        [this](Entry::GaveUp &end) {
            mask(end.reason, Context::Refusal);
            mask(end.details, Context::Refusal);
        },
        [&](Entry::End &end) {
            mask(end.reason);
            if (std::optional<Entry::Data> rest = finish())
                entries.push_back({entry.at, entry.link, std::move(*rest)});
        },
        [this](Entry::Reset &) { m_held.clear(); },
        [](Entry::Handover &) {},
        [](Entry::Other &) {},
    };
    std::visit(maskContent, entry.content);
    if (const auto *data = std::get_if<Entry::Data>(&entry.content);
        !data || !data->bytes.empty() || m_held.empty())
        entries.push_back(std::move(entry));
    return entries;
}

std::optional<Entry::Data> Masker::finish()
{
    if (m_held.empty())
        return std::nullopt;
    return Entry::Data{m_secrets->masked(std::exchange(m_held, {}), m_context)};
}

void Masker::mask(Entry::Request &request)
{
    // Nothing is sent to a file, and its reader goes by its path, its headers and its length.
    if (request.method == watchMethod) {
        m_context = Context::Counted;
        return;
    }
    const QUrl url = QUrl::fromEncoded(QByteArray::fromStdString(request.url));
    for (Secret &secret : credentialsIn(url, request.headers))
        m_secrets->add(std::move(secret));
    request.url = m_secrets->masked(maskedUrl(url));
    // Any header can be a credential.
    for (auto &[name, value] : request.headers) {
        if (!isHarmlessHeader(toLowerAscii(name)))
            value = maskedValue;
    }
    if (request.body)
        mask(*request.body);
}

void Masker::mask(Entry::Response &response)
{
    constexpr int statusSocket = 101;
    constexpr int firstRefusal = 400;
    m_isSocket = response.status == statusSocket;
    if (mediaTypeOf(headerValue(response.headers, "content-type")) == protobufMediaType)
        m_context = Context::Counted;
    else if (response.status >= firstRefusal && m_context != Context::Counted)
        m_context = Context::Refusal;
    response = maskedResponse(std::move(response));
    for (auto &header : response.headers)
        mask(header.second);
}

void Masker::mask(Entry::Data &data)
{
    if (m_isSocket)
        return mask(data.bytes);
    m_held = m_held.empty() ? std::move(data.bytes) : m_held + data.bytes;
    data.bytes = m_secrets->takeMasked(m_held, m_context);
}

void Masker::mask(std::string &text, Context context) const
{
    text = m_secrets->masked(std::move(text), context);
}

} // namespace sightglass
