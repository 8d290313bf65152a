#include "core/regression/preparation.h"

#include "core/clients/secrets.h"
#include "core/format_message.h"
#include "core/json/text.h"
#include "core/links/known_secrets.h"

#include <algorithm>

namespace sightglass {
namespace {

bool lacksSecret(const Json &value, const KnownSecrets &known)
{
    const auto lacks = [&](const Json &inner) { return lacksSecret(inner, known); };
    return value.is(maskedValue) || !known.canReveal(value.string())
        || std::ranges::any_of(value.items(), lacks)
        || std::ranges::any_of(value.members(), lacks, &Json::Member::value);
}

/// A client fills in `${NAME}`, so a file could otherwise have any variable sent to the agent.
bool namesVariable(const Json &value)
{
    const QString text = QString::fromStdString(value.toText());
    return withEnvironment(text) != text;
}

Result<> checkRecorded(const std::string &name, const Json &value, const KnownSecrets &known)
{
    if (lacksSecret(value, known))
        return Error{formatMessage(QObject::tr("Its input %1 is a secret, which a recording does not hold. "
                                               "Give that input again."),
                                   inQuotes(name))};
    if (namesVariable(value))
        return Error{
            formatMessage(QObject::tr("Its input %1 names an environment variable, which a recording "
                                      "may not read. Give that input again."),
                          inQuotes(name))};
    return {};
}

Result<Json> settingsFor(const Json &recorded, const Json &given, const KnownSecrets &known)
{
    Json settings = given;
    for (const auto &[key, value] : recorded.members()) {
        if (!value.isObject()) {
            settings.set(key, given[key].exists() ? given[key] : value);
            continue;
        }
        Json merged = value;
        for (const auto &[name, member] : value.members()) {
            if (const Result<> usable =
                    given[key][name].exists() ? Result<>() : checkRecorded(name, member, known);
                !usable)
                return usable.error();
        }
        for (const auto &[name, member] : given[key].members())
            merged.set(name, member);
        settings.set(key, merged);
    }
    return settings;
}

Result<> prepareTurn(Script::Turn &turn, const Connection &connection, const KnownSecrets &known,
                     std::span<const Answer> &secretAnswers)
{
    const Result<Json> settings = settingsFor(turn.settings, connection.settings, known);
    if (!settings)
        return settings.error();
    turn.settings = *settings;
    const Json said = Json::object({{"text", turn.message.text.toStdString()},
                                    {"input", turn.message.input},
                                    {"action", turn.action ? turn.action->payload : Json()}});
    if (lacksSecret(said, known))
        return Error{
            formatMessage(QObject::tr("What the user sent has a secret in it, which a recording does "
                                      "not hold."))};
    for (RecordedAnswer &recorded : turn.answers) {
        const std::string text = recorded.answer ? recorded.answer->text : "";
        if (known.canReveal(text) && !lacksSecret(Json::parseOrAbsent(text), known))
            continue;
        if (secretAnswers.empty())
            return Error{formatMessage(QObject::tr("The answer to %1 has a secret in it, which a recording "
                                                   "does not hold."),
                                       recorded.subjects.front().description())};
        recorded.answer = secretAnswers.front();
        secretAnswers = secretAnswers.subspan(1);
    }
    return {};
}

} // namespace

Result<Script> prepared(Script script, const Connection &connection, std::span<const Answer> &secretAnswers)
{
    KnownSecrets known;
    for (Secret &secret : secretsOf(connection))
        known.add(std::move(secret));
    for (size_t index = 0; index < script.turns.size(); ++index) {
        if (const Result<> ready = prepareTurn(script.turns[index], connection, known, secretAnswers); !ready)
            return Error{formatMessage(QObject::tr("Turn %1: %2"), index + 1, ready.error().message)};
    }
    return script;
}

} // namespace sightglass
