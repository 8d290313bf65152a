#include "core/clients/entered_secrets.h"

#include "core/events/extension_events.h"
#include "core/events/message.h"
#include "core/surfaces/action.h"

namespace sightglass {
namespace {

void addDifferences(std::vector<Secret> &found, const std::string &name, const Json &real, const Json &masked)
{
    for (const auto &[key, value] : real.members())
        addDifferences(found, key, value, masked[key]);
    for (size_t index = 0; index < real.items().size(); ++index)
        addDifferences(found, {}, real.at(index), masked.at(index));
    if (real.isString() && real != masked)
        found.push_back({name, real});
}

/// JSON Schema has two ways to say that a value is not to be shown again.
void addDeclaredSecrets(std::vector<Secret> &found, const std::string &name, const Json &value,
                        const Json &schema)
{
    if (value.isString() && (schema["format"].is("password") || schema["writeOnly"].isTrue()))
        found.push_back({name, value});
    for (const auto &[key, member] : value.members())
        addDeclaredSecrets(found, key, member, schema["properties"][key]);
}

} // namespace

std::vector<Secret> secretsIn(const a2ui::Action &action)
{
    std::vector<Secret> found;
    addDifferences(found, {}, action.payload, action.maskedPayload);
    return found;
}

std::vector<Secret> secretsIn(const Question &question, const Answer &answer)
{
    if (answer.kind != Answer::Kind::Respond)
        return {};
    const Json parsed = Json::parseOrAbsent(answer.text);
    const Json typed = parsed.exists() ? parsed : Json(answer.text);
    // A transformer marks so an interrupt that asks for a credential.
    const bool isWanted = extension::hasMark(question.interrupt["metadata"], extension::Mark::WantsSecret);
    if (isWanted && typed.isNumber())
        return {Secret{.value = typed}};
    std::vector<Secret> found = credentialsIn(typed, isWanted ? Secrecy::Whole : Secrecy::ByName);
    addDeclaredSecrets(found, {}, typed, question.interrupt["responseSchema"]);

    std::string asked = question.interrupt.toText();
    for (const Question::Action &action : question.actions)
        asked += action.arguments.toText();
    std::erase_if(found, [&](const Secret &secret) {
        return asked.find(':' + secret.value.serialize()) != std::string::npos;
    });
    return found;
}

std::vector<KnownSecrets::LeadIn> leadInsOfLostSecrets(const Json &messages, const KnownSecrets &known)
{
    const std::string opening = '"' + std::string(maskedValue);
    std::vector<KnownSecrets::LeadIn> leadIns;
    for (const Json &message : messages.items()) {
        const std::string text = message["role"].is("user") ? textOf(message["content"]) : std::string();
        if (text.find(opening) == std::string::npos || !a2ui::eventIn(Json::parseOrAbsent(text)).exists())
            continue;
        for (size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
            const std::string standIn = text.substr(at + 1, text.find('"', at + 1) - at - 1);
            const std::string quoted = Json(text.substr(0, at + 1)).serialize();
            if (standIn == maskedValue || !known.canReveal(standIn))
                leadIns.push_back({quoted.substr(1, quoted.size() - 2), standIn});
        }
    }
    return leadIns;
}

} // namespace sightglass
