#include "core/clients/secrets.h"

#include "core/clients/settings.h"
#include "core/links/masking.h"
#include "core/links/process_request.h"
#include "core/links/safe_request.h"

#include <QRegularExpression>
#include <QSslCertificate>
#include <QUrlQuery>
#include <QUuid>

namespace sightglass {
namespace {

const QString mask = QString::fromLatin1(maskedValue.data(), maskedValue.size());

const QRegularExpression &reference()
{
    static const QRegularExpression pattern(R"(\$\{([A-Za-z_][A-Za-z0-9_]*)\})");
    return pattern;
}

Error refusal(const QString &sentence)
{
    return {sentence.toStdString()};
}

enum class Lines { One, Any };

/// A key that was read from a file often ends in a line feed. One in its middle would start another header.
std::optional<QString> variable(const QString &name, Lines lines)
{
    const QString value = qEnvironmentVariable(name.toLatin1()).trimmed();
    const bool fits =
        lines == Lines::Any || std::ranges::none_of(value, [](QChar unit) { return unit.unicode() < ' '; });
    return fits && !value.isEmpty() ? std::optional(value) : std::nullopt;
}

QString expanded(const QString &value, Lines lines)
{
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : reference().globalMatch(value)) {
        result += value.sliced(copied, match.capturedStart() - copied)
                + variable(match.captured(1), lines).value_or(match.captured());
        copied = match.capturedEnd();
    }
    return result + value.sliced(copied);
}

/// Empty if each that `value` refers to is set.
QString missingVariable(const QString &value, Lines lines)
{
    for (const QRegularExpressionMatch &match : reference().globalMatch(value)) {
        if (!variable(match.captured(1), lines))
            return match.captured(1);
    }
    return {};
}

bool onlyRefers(const QString &value)
{
    static const QRegularExpression scheme(
        R"(\A((bearer|basic|token|api-?key|key)?[\s:]*|[\w+]+://[^:@]*:@.*)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return value.contains(reference()) && QString(value).remove(reference()).contains(scheme);
}

QString stringOf(const Json &json)
{
    return QString::fromStdString(json.string());
}

/// `json` with what `change` makes of each value that is neither an object nor an array.
Json withLeaves(Json json, const std::function<Json(const Secret &)> &change, const std::string &name = {},
                const std::string &place = {})
{
    if (!json.isObject() && !json.isArray())
        return change({name, json, place});
    const Json original = json;
    for (const auto &[key, value] : original.members())
        json.set(key, withLeaves(value, change, key, std::string(place).append("/").append(key)));
    for (size_t index = 0; index < original.items().size(); ++index)
        json.editItems()[index] =
            withLeaves(original.at(index), change, {}, place + '/' + std::to_string(index));
    return json;
}

std::vector<Secret> leavesOf(const Json &json)
{
    std::vector<Secret> leaves;
    withLeaves(json, [&](const Secret &leaf) { return leaves.emplace_back(leaf).value; });
    return leaves;
}

/// Stored stand-ins derive from a secret's place, which for this setting begins with the name of its option.
std::string_view placeOfSetting(std::string_view key)
{
    return key == extraInputSetting.key ? extraInputSetting.option : key;
}

Json jsonOf(const Connection &connection)
{
    const Json settings = sensitiveSettingsOf(connection);
    Json json = Json::object();
    for (const auto &[key, value] : settings.members())
        json.set(placeOfSetting(key), value);
    return json;
}

Connection withJson(Connection connection, const Json &json)
{
    const Json settings = sensitiveSettingsOf(connection);
    for (const Json::Member &setting : settings.members())
        connection.settings.set(setting.key, json[placeOfSetting(setting.key)]);
    return connection;
}

Result<> checkJson(const Json &json, const QString &advice)
{
    const std::vector<Secret> credentials = credentialsIn(json);
    for (const Secret &leaf : leavesOf(json)) {
        const QString place = QString::fromStdString(leaf.place).mid(1).replace(u'/', u'.');
        const QString value = stringOf(leaf.value);
        if (value == mask)
            return refusal("The value of " + place + ' ' + advice);
        // Other text may be a template that the agent fills in.
        const bool needsThem =
            onlyRefers(value) || std::ranges::count(credentials, leaf.place, &Secret::place) > 0;
        if (const QString missing = missingVariable(value, Lines::Any); needsThem && !missing.isEmpty())
            return refusal(
                QString("The value of %1 needs the environment variable %2, which was not set when "
                        "Sightglass started.")
                    .arg(place, missing));
    }
    return {};
}

QUrl masked(const QUrl &url)
{
    return QUrl::fromEncoded(QByteArray::fromStdString(maskedUrl(url)));
}

bool isMasked(const QUrl &url)
{
    return url.userInfo() == mask || std::ranges::any_of(QUrlQuery(url).queryItems(), [](const auto &item) {
               return item.first == mask || item.second == mask;
           });
}

bool isMasked(const QStringList &words)
{
    return std::ranges::any_of(words, [](const QString &word) { return word.section(u'=', -1) == mask; });
}

/// For headers and for variables.
template <typename Named>
void fillMasked(QList<Named> &list, QList<Named> unused, Qt::CaseSensitivity sensitivity)
{
    for (Named &each : list) {
        const auto same = std::ranges::find_if(
            unused, [&](const Named &other) { return other.name.compare(each.name, sensitivity) == 0; });
        if (same == unused.end())
            continue;
        if (each.value == mask)
            each.value = same->value;
        unused.erase(same);
    }
}

/// Whether it may be stored as it is, and so outlasts a run with no keychain.
bool isHarmlessVariable(const Variable &variable)
{
    static const QRegularExpression name(R"((\A|_)(PATH|HOME|DIR|MODEL|DEBUG|LANG|TZ)\z)");
    return onlyRefers(variable.value) || variable.value.isEmpty()
        || (variable.name.contains(name)
            && credentialsIn(Json::object({{variable.name.toStdString(), variable.value.toStdString()}}))
                   .empty());
}

QList<Variable> variablesOf(const Connection &connection)
{
    return connection.command ? connection.command->environment : QList<Variable>();
}

Result<> checkCommand(const Command &command, const QString &advice)
{
    if (isMasked(command.words))
        return refusal("The secret in the command " + advice);
    for (const auto &[name, value] : command.environment) {
        if (value == mask)
            return refusal("The value of the variable " + name + ' ' + advice);
        if (const QString missing = missingVariable(value, Lines::Any); !missing.isEmpty())
            return refusal(
                QString("The variable %1 needs the environment variable %2, which was not set when "
                        "Sightglass started.")
                    .arg(name, missing));
    }
    return {};
}

} // namespace

Json sensitiveSettingsOf(const Connection &connection)
{
    Json settings = Json::object();
    for (const auto &[key, value] : connection.settings.members()) {
        if (value.isObject() || soundsSecret(QString::fromStdString(key)))
            settings.set(key, value);
    }
    return settings;
}

QString withEnvironment(const QString &value)
{
    return expanded(value, Lines::One);
}

Connection withEnvironmentInJson(Connection connection)
{
    const Json json = withLeaves(jsonOf(connection), [](const Secret &leaf) {
        const QString text = stringOf(leaf.value);
        return text.contains(reference()) ? expanded(text, Lines::Any).toStdString() : leaf.value;
    });
    return withJson(std::move(connection), json);
}

Command withEnvironmentInVariables(Command command)
{
    for (Variable &each : command.environment)
        each.value = expanded(each.value, Lines::Any);
    return command;
}

bool holdsNoSecret(const Header &header)
{
    return onlyRefers(header.value) || header.value.isEmpty()
        || isHarmlessHeader(header.name.toLower().toStdString());
}

std::vector<Secret> secretsOf(const Connection &connection)
{
    Headers headers;
    for (const Header &header : connection.headers)
        headers.emplace_back(header.name.toLower().toStdString(),
                             withEnvironment(header.value).toStdString());
    std::vector<Secret> secrets = credentialsIn(jsonOf(withEnvironmentInJson(connection)));
    for (const Secret &whole : std::vector(secrets)) {
        if (const QString text = stringOf(whole.value); text.startsWith(u"Bearer "))
            secrets.push_back({whole.name, text.section(u' ', 1).toStdString(), whole.place + " token"});
    }
    for (const Secret &leaf : leavesOf(jsonOf(connection))) {
        for (const QRegularExpressionMatch &match : reference().globalMatch(stringOf(leaf.value))) {
            if (const std::optional<QString> value = variable(match.captured(1), Lines::Any))
                secrets.push_back({leaf.name, value->toStdString(), match.captured().toStdString()});
        }
    }
    std::ranges::move(credentialsIn(connection.url, headers), std::back_inserter(secrets));
    for (const Variable &each : variablesOf(connection)) {
        const std::string name = each.name.toStdString();
        const std::string value = expanded(each.value, Lines::Any).toStdString();
        std::ranges::move(credentialsIn(Json::object({{name, value}})), std::back_inserter(secrets));
    }

    static const QString idOfUnsaved = QUuid::createUuid().toString();
    const QString id = connection.id.isEmpty() ? idOfUnsaved : connection.id;
    for (Secret &secret : secrets)
        secret.standIn = standInFor(id + QString::fromStdString(secret.place));
    return secrets;
}

Connection withoutSecrets(Connection connection)
{
    if (const QUrl url = masked(connection.url); isMasked(url))
        connection.url = url;
    for (Header &header : connection.headers) {
        if (!holdsNoSecret(header))
            header.value = mask;
    }
    if (std::optional<Command> &command = connection.command) {
        command->words = maskedWords(command->words);
        for (Variable &each : command->environment) {
            if (!isHarmlessVariable(each))
                each.value = mask;
        }
    }
    const Json json = replaceCredentials(jsonOf(connection), [](const Secret &secret) {
        return onlyRefers(stringOf(secret.value)) ? secret.value : maskedValue;
    });
    return withJson(std::move(connection), json);
}

Connection withSecretsFrom(Connection connection, const Connection &source)
{
    if (isMasked(connection.url) && masked(connection.url) == masked(source.url))
        connection.url = source.url;
    fillMasked(connection.headers, source.headers, Qt::CaseInsensitive);
    if (std::optional<Command> &command = connection.command; command && source.command) {
        if (isMasked(command->words) && command->words == maskedWords(source.command->words))
            command->words = source.command->words;
        fillMasked(command->environment, source.command->environment, Qt::CaseSensitive);
    }
    const std::vector<Secret> values = leavesOf(jsonOf(source));
    const Json json = withLeaves(jsonOf(connection), [&](const Secret &leaf) {
        const auto same = std::ranges::find(values, leaf.place, &Secret::place);
        return leaf.value.is(maskedValue) && same != values.end() ? same->value : leaf.value;
    });
    return withJson(std::move(connection), json);
}

bool lacksSecrets(const Connection &connection)
{
    return (connection.command && isMasked(connection.command->words))
        || std::ranges::count(variablesOf(connection), mask, &Variable::value) > 0 || isMasked(connection.url)
        || std::ranges::count(connection.headers, mask, &Header::value) > 0
        || std::ranges::count(leavesOf(jsonOf(connection)), Json(maskedValue), &Secret::value) > 0;
}

Result<> checkCredentials(const Connection &connection)
{
    const QString advice = "is not available in this run. Edit the connection and enter it in place of ***.";
    if (isMasked(connection.url))
        return refusal("The secret in the URL " + advice);
    for (const Header &header : connection.headers) {
        if (header.value == mask)
            return refusal("The value of the header " + header.name + ' ' + advice);
        if (const QString missing = missingVariable(header.value, Lines::One); !missing.isEmpty()) {
            return refusal(QString("The header %1 needs the environment variable %2, which was not set "
                                   "to one line of text when Sightglass started.")
                               .arg(header.name, missing));
        }
    }
    if (const Result<> usable = connection.command ? checkCommand(*connection.command, advice) : Result<>();
        !usable)
        return usable;
    if (!connection.caFile.isEmpty() && certificatesIn(connection.caFile).isEmpty())
        return refusal("No certificate can be read from the CA file " + connection.caFile + '.');
    return checkJson(jsonOf(connection), advice);
}

} // namespace sightglass
