#include "core/links/credentials.h"

#include <QRegularExpression>
#include <QUrlQuery>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace sightglass {
namespace {

constexpr auto harmlessRequestHeaders = std::to_array<std::string_view>(
    {"accept", "accept-language", "cache-control", "content-type", "last-event-id", "user-agent"});

/// What the name of a JSON member says of its value. Narrower than soundsSecret(), since a body is mostly
/// content: "code", "max_tokens" and "cache_key" are no secrets.
enum class Naming {
    Ordinary,
    Describing, ///< It is no secret even among credentials.
    Doubtful, ///< It is one if it looks like a key.
    Credential,
    Password, ///< Even as a number.
    Container, ///< So is all that it holds.
};

Naming namingOf(const std::string &key)
{
    static const QRegularExpression wordStart(QStringLiteral("(?<=[a-z0-9])(?=[A-Z])|[-. :]"));
    static const std::array<std::pair<QRegularExpression, Naming>, 7> patterns{{
        {QRegularExpression(
             "(^|_)(max|min|per|next|page|continuation|cursor|stop|eos|bos|pad|first|last)_?token$|"
             "(^|_)(cache|sort|partition|primary|foreign|idempotency|public|row|state|input|"
             "output|credential|object|s3)_?key$"),
         Naming::Ordinary},
        {QRegularExpression("(credentials?|secrets|api_?keys|(access|api|auth)_?tokens)$|^auth$"),
         Naming::Container},
        {QRegularExpression(R"((password|passwd|passphrase|passcode)(_?\d|_value|_confirm|_confirmation)?$|)"
                            "(^|_)(pwd|pin|otp)$|^(db_|smtp_)?pass$"),
         Naming::Password},
        {QRegularExpression(
             "((api|access|secret|private|auth|license|subscription|signing|encryption)_?key|token|"
             "secret|authorization|cookies?|jwt|bearer|auth_code|auth_response_uri)$|"
             R"((api_?key|secret)(_?\d|_value)$)"),
         Naming::Credential},
        {QRegularExpression("(^|_)key$"), Naming::Doubtful},
        {QRegularExpression(
             "(^|_)(type|scheme|in|name|user|username|email|id|url|uri|scopes?|mode|method|provider|"
             "region|host|format|title|description|path|status)$"),
         Naming::Describing},
        {QRegularExpression("(^|_)(api_?key|secret|password|(access|api|auth)_token)_(?!expir|env|header)"),
         Naming::Doubtful},
    }};
    const QString name = QString::fromStdString(key).replace(wordStart, "_").toLower();
    const auto found =
        std::ranges::find_if(patterns, [&](const auto &each) { return name.contains(each.first); });
    return found == patterns.end() ? Naming::Ordinary : found->second;
}

bool isMadeOfWords(const QString &value)
{
    static const QRegularExpression words(QStringLiteral(R"(\A[a-z_./,-]*\z|\s)"));
    return value.contains(words);
}

/// A header's value, a URL or a connection string with a secret, or a key with the prefix of a well-known
/// provider. A secret that begins with `$` is a reference to one.
bool hasCredentialShape(const std::string &value)
{
    constexpr size_t longest = 8192;
    static const QRegularExpression shape(
        QStringLiteral(R"(\A(\*\*\*|Bearer \S*\d\S*|[\w+]+://[^\s/:@]*:[^\s/@]+@\S+|)"
                       R"([\w+]+://\S*[?&][\w-]*(?i:key|token|secret|password)=[^\s&$]{8}\S*|)"
                       R"([\w ]+=.*; ?(?i:password|pwd|accountkey)=[^;$].*|)"
                       R"((sk-|sk_live_|ghp_|github_pat_|xox[abp]-|AIza|lsv2_)[\w-]{16,})\z)"));
    return value.size() <= longest && QString::fromStdString(value).contains(shape);
}

class CredentialFinder
{
public:
    explicit CredentialFinder(const std::function<Json(const Secret &)> &replace)
        : m_replace(replace)
    {
    }

    /// Absent if `json` holds no credential.
    Json replaced(const Json &json, const std::string &name, Naming naming, bool isAmongCredentials)
    {
        if (json.isObject())
            return replacedMembers(json, isAmongCredentials || naming == Naming::Container);
        if (!json.isArray())
            return isCredential(json, naming, isAmongCredentials) ? m_replace({name, json, m_place}) : Json();
        Json copy;
        for (size_t index = 0; index < json.size(); ++index) {
            if (Json item = below(std::to_string(index), json.at(index), {}, naming, isAmongCredentials);
                item.exists())
                (copy.exists() ? copy : copy = json).editItems()[index] = std::move(item);
        }
        return copy;
    }

private:
    static bool isCredential(const Json &value, Naming naming, bool isAmongCredentials)
    {
        constexpr size_t shortestPin = 4;
        if (value.isNumber())
            return naming == Naming::Password && value.digits().size() >= shortestPin;
        if (value.string().empty())
            return false;
        if (naming >= Naming::Credential || (isAmongCredentials && naming != Naming::Describing))
            return true;
        const QString text = naming == Naming::Doubtful ? QString::fromStdString(value.string()) : QString();
        return (looksLikeKey(text) && !isMadeOfWords(text)) || hasCredentialShape(value.string());
    }

    Json replacedMembers(const Json &object, bool isAmongCredentials)
    {
        Json copy;
        for (const auto &[key, value] : object.members()) {
            // A schema names a password, and holds none.
            if (key == "properties" && object["type"].is("object"))
                continue;
            if (Json member = below(key, value, key, namingIn(object, key), isAmongCredentials);
                member.exists())
                (copy.exists() ? copy : copy = object).set(key, std::move(member));
        }
        return copy;
    }

    /// In `{"name": "X-Api-Key", "value": …}` the name is that of the value.
    Naming namingIn(const Json &object, const std::string &key)
    {
        if (key == "value")
            return remembered(object[object["name"].isString() ? "name" : "key"].string());
        if (key == "response" && object["name"].string().ends_with("credential"))
            return Naming::Container;
        return remembered(key);
    }

    // A history repeats the same few names thousands of times.
    Naming remembered(const std::string &key)
    {
        const auto [known, isNew] = m_namings.try_emplace(key);
        return isNew ? known->second = namingOf(key) : known->second;
    }

    Json below(const std::string &step, const Json &json, const std::string &name, Naming naming,
               bool isAmongCredentials)
    {
        const size_t length = m_place.size();
        m_place.append("/").append(step);
        Json result = replaced(json, name, naming, isAmongCredentials);
        m_place.resize(length);
        return result;
    }

    const std::function<Json(const Secret &)> &m_replace;
    std::unordered_map<std::string, Naming> m_namings;
    std::string m_place;
};

} // namespace

bool soundsSecret(const QString &name)
{
    static const QRegularExpression words(
        QStringLiteral("key|token|secret|pass|pwd|auth|sig|credential|session|cookie|jwt|bearer|code"),
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(words);
}

bool looksLikeKey(const QString &value)
{
    constexpr qsizetype surely = 16;
    constexpr qsizetype perhaps = 8;
    const qsizetype digits = std::ranges::count_if(value, [](QChar each) { return each.isDigit(); });
    const bool hasLetter = std::ranges::any_of(value, [](QChar each) { return each.isLetter(); });
    return value.size() >= surely || (value.size() >= perhaps && hasLetter && digits >= 3);
}

bool isHarmlessHeader(std::string_view name)
{
    // Protocols negotiate with headers of such names.
    return std::ranges::count(harmlessRequestHeaders, name) > 0 || name.ends_with("-version")
        || name.ends_with("-extensions");
}

std::vector<Secret> credentialsIn(const QUrl &url, const Headers &headers)
{
    std::vector<Secret> found;
    const auto add = [&](const QString &name, const QString &value) {
        const std::string key = name.toStdString();
        const std::string number = std::to_string(std::ranges::count(found, key, &Secret::name));
        if (!value.isEmpty())
            found.push_back({key, value.toStdString(), key + ':' + number});
    };
    // An id is repeated all over a conversation, which would not read the same without it.
    const auto isUnnamedKey = [](const QString &name, const QString &value) {
        return looksLikeKey(value) && !isMadeOfWords(value) && !name.endsWith(u"id", Qt::CaseInsensitive);
    };
    for (const auto &header : headers) {
        const QString name = QString::fromStdString(header.first).toLower();
        const QString value = QString::fromStdString(header.second);
        if (name == u"cookie") {
            for (const QString &cookie : value.split(u';'))
                add(name, cookie.mid(cookie.indexOf(u'=') + 1).remove(u'"'));
        } else if (soundsSecret(name)) {
            // What follows a scheme such as "Bearer".
            add(name, value.section(u' ', -1));
        } else if (name.startsWith(u"x-") && !name.startsWith(u"x-forwarded-") && isUnnamedKey(name, value)) {
            add(name, value);
        }
    }
    for (const auto &[name, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded)) {
        if (soundsSecret(name) || isUnnamedKey(name, value))
            add(name, value);
    }
    if (!url.userInfo().isEmpty()) {
        add("password", url.password().isEmpty() ? url.userName() : url.password());
        add("authorization", (url.userName() + u':' + url.password()).toUtf8().toBase64());
    }
    return found;
}

Json replaceCredentials(const Json &json, const std::function<Json(const Secret &)> &replace, Secrecy secrecy)
{
    const Json replaced =
        CredentialFinder(replace).replaced(json, {}, Naming::Ordinary, secrecy == Secrecy::Whole);
    return replaced.exists() ? replaced : json;
}

std::vector<Secret> credentialsIn(const Json &json, Secrecy secrecy)
{
    std::vector<Secret> found;
    const auto note = [&](const Secret &secret) {
        found.push_back(secret);
        return Json();
    };
    replaceCredentials(json, note, secrecy);
    return found;
}

} // namespace sightglass
