#include "core/approvals/declared_secrets.h"

#include <algorithm>

namespace sightglass {
namespace {

using Schemas = std::vector<JsonSchema>;

/// Ends an alternative that refers to itself.
constexpr size_t mostAlternatives = 200;

Schemas withAlternatives(Schemas schemas)
{
    std::erase_if(schemas, [](const JsonSchema &each) { return !each.exists(); });
    for (size_t index = 0; index < schemas.size(); ++index) {
        const JsonSchema flat = schemas[index] = schemas[index].flattened();
        for (const Json &alternative : flat.alternatives()) {
            if (schemas.size() < mostAlternatives)
                schemas.push_back(flat.part(alternative));
        }
    }
    return schemas;
}

Json replacedUnder(Schemas given, const std::string &name, const Json &value, const SecretReplacer &replace)
{
    const Schemas schemas = withAlternatives(std::move(given));
    if (schemas.empty())
        return value;
    if ((value.isString() || value.isNumber()) && std::ranges::any_of(schemas, declaresSecret))
        return replace(name, value);
    Json result = value;
    for (const Json::Member &member : value.members()) {
        Schemas inner;
        for (const JsonSchema &schema : schemas)
            inner.push_back(schema.member(member.key));
        result.set(member.key, replacedUnder(std::move(inner), member.key, member.value, replace));
    }
    for (size_t index = 0; index < value.items().size(); ++index) {
        Schemas inner;
        for (const JsonSchema &schema : schemas)
            inner.push_back(schema.item(index));
        result.editItems()[index] = replacedUnder(std::move(inner), name, value.at(index), replace);
    }
    return result;
}

} // namespace

bool declaresSecret(const JsonSchema &schema)
{
    return schema["format"].is("password") || schema["writeOnly"].isTrue();
}

Json replaceDeclaredSecrets(const Json &value, const JsonSchema &schema, const SecretReplacer &replace)
{
    return replacedUnder({schema}, {}, value, replace);
}

} // namespace sightglass
