#include "core/approvals/json_schema.h"

#include "core/approvals/pattern.h"
#include "core/json/pointer.h"
#include "core/json/text.h"

#include <QByteArray>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightglass {
namespace {

// A schema may refer to itself, or branch without end. Past these limits the agent is the judge.
constexpr int deepestCheck = 200;
constexpr int mostChecks = 200'000;
constexpr int mostReferencesInARow = 16;

struct Fault {
    std::string path;
    std::string complaint;
    bool isWrongBranch = false; ///< The value is not even of the kind that the schema describes.
};
using Verdict = std::optional<Fault>;

std::string pathTo(const std::string &parent, std::string_view key)
{
    return (parent.empty() ? parent : parent + '.') + std::string(key);
}

bool hasType(const Json &value, std::string_view type)
{
    if (type == "integer")
        return value.isNumber() && std::trunc(value.toDouble().value_or(0)) == value.toDouble().value_or(0);
    const std::initializer_list<std::pair<std::string_view, Json::Type>> types = {
        {"null", Json::Type::Null},     {"boolean", Json::Type::Bool}, {"number", Json::Type::Number},
        {"string", Json::Type::String}, {"array", Json::Type::Array},  {"object", Json::Type::Object}};
    return std::ranges::all_of(
        types, [&](auto known) { return known.first != type || known.second == value.type(); });
}

std::string wordsFor(const std::string &type)
{
    if (type == "boolean")
        return "true or false";
    if (type == "integer")
        return "a whole number";
    return type == "null" ? type : (type == "object" || type == "array" ? "a JSON " : "a ") + type;
}

std::string complaintAboutKind(const JsonSchema &schema, const Json &value)
{
    if (schema["const"].exists() && schema["const"] != value)
        return "must be " + abbreviated(schema["const"].serialize(), 200);
    if (schema["enum"].isArray() && std::ranges::count(schema["enum"].items(), value) == 0)
        return "must be one of " + abbreviated(schema["enum"].serialize(), 200);
    std::string wanted;
    for (const Json &type :
         schema["type"].isString() ? std::span(&schema["type"], 1) : schema["type"].items()) {
        if (hasType(value, type.string()))
            return {};
        wanted += (wanted.empty() ? "must be " : " or ") + wordsFor(type.string());
    }
    return wanted;
}

std::string complaintAboutCount(size_t count, const Json &least, const Json &most, const std::string &noun)
{
    const auto amount = [&](const Json &limit) {
        return limit.serialize() + ' ' + noun + (limit == 1 ? "" : "s");
    };
    if (double(count) < least.toDouble().value_or(0))
        return "must have at least " + amount(least);
    return double(count) > most.toDouble().value_or(INFINITY) ? "must have at most " + amount(most) : "";
}

std::string complaintAboutNumber(const JsonSchema &schema, double number)
{
    const auto limit = [&](std::string_view keyword) { return schema[keyword].toDouble().value_or(NAN); };
    if (number < limit("minimum"))
        return "must be at least " + schema["minimum"].serialize();
    if (number > limit("maximum"))
        return "must be at most " + schema["maximum"].serialize();
    if (number <= limit("exclusiveMinimum"))
        return "must be more than " + schema["exclusiveMinimum"].serialize();
    if (number >= limit("exclusiveMaximum"))
        return "must be less than " + schema["exclusiveMaximum"].serialize();
    // 0.07 is not quite 7 times 0.01 in binary.
    if (const double times = number / limit("multipleOf");
        std::abs(times - std::round(times)) > 1e-9 + std::abs(times) * 1e-15)
        return "must be a multiple of " + schema["multipleOf"].serialize();
    return {};
}

std::string complaintAboutSize(const JsonSchema &schema, const Json &value)
{
    if (value.isNumber())
        return complaintAboutNumber(schema, value.toDouble().value_or(NAN));
    if (value.isObject())
        return complaintAboutCount(value.size(), schema["minProperties"], schema["maxProperties"], "member");
    if (value.isArray())
        return complaintAboutCount(value.size(), schema["minItems"], schema["maxItems"], "item");
    if (!value.isString() || (!schema["minLength"].exists() && !schema["maxLength"].exists()))
        return {};
    const auto length =
        std::ranges::count_if(value.string(), [](char byte) { return (byte & 0xC0) != 0x80; });
    return complaintAboutCount(length, schema["minLength"], schema["maxLength"], "character");
}

/// Whether the schema asks something of this value that is not checked here.
bool leavesSomethingToTheAgent(const JsonSchema &schema, const Json &value)
{
    return (value.isString() && schema["format"].exists())
        || (value.isObject() && schema["unevaluatedProperties"].exists())
        || (value.isArray() && schema["unevaluatedItems"].exists()) || schema["$dynamicRef"].exists()
        || (schema["$ref"].exists() && !schema.referenced().exists());
}

/// Finds only faults that are certain. A value that passes may still fail on something that is left to the
/// agent, so `not`, `oneOf` and `if` go only by passes that are sure.
class Checker
{
public:
    Verdict check(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        if (schema.json() == false)
            return Fault{path, "is not allowed"};
        if (!schema.json().isObject() || (value.isNull() && schema["nullable"].isTrue()))
            return {};
        if (++depth > deepestCheck || ++m_checks > mostChecks) {
            m_isSure = false;
            return {};
        }
        m_isSure = m_isSure && !leavesSomethingToTheAgent(schema, value);
        if (std::string complaint = complaintAboutKind(schema, value); !complaint.empty())
            return Fault{path, complaint, depth == m_branchDepth || schema["const"].exists()};
        // Reading a long text is as much work as many small checks.
        m_checks += int(value.string().size() / 1024);
        if (std::string complaint = complaintAboutSize(schema, value); !complaint.empty())
            return Fault{path, complaint};
        if (const std::string &pattern = schema["pattern"].string();
            value.isString() && !pattern.empty() && search(pattern, value.string()) == false)
            return Fault{path, "must match " + abbreviated(pattern, 200)};

        Verdict fault = check(schema.referenced(), value, path, depth);
        for (const Json &part : schema["allOf"].items())
            fault = fault ? fault : check(schema.part(part), value, path, depth);
        for (const std::string_view keyword : {"anyOf", "oneOf"})
            fault = fault ? fault : checkAlternatives(schema, keyword, value, path, depth);
        fault = fault ? fault : checkConditions(schema, value, path, depth);
        if (value.isObject()) {
            fault = fault ? fault : checkMembers(schema, value, path, depth);
            fault = fault ? fault : checkDependencies(schema, value, path, depth);
        } else if (value.isArray()) {
            fault = fault ? fault : checkItems(schema, value, path, depth);
            fault = fault ? fault : checkContents(schema, value, path, depth);
        }
        return fault;
    }

private:
    struct Trial {
        Verdict fault;
        bool surelyFits = false;
    };

    /// A check whose failing is no fault yet.
    Trial attempt(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        const bool wasSure = std::exchange(m_isSure, true);
        Verdict fault = check(schema, value, path, depth);
        const bool surelyFits = std::exchange(m_isSure, wasSure) && !fault;
        return {std::move(fault), surelyFits};
    }

    std::optional<bool> search(const std::string &pattern, const std::string &text)
    {
        const std::optional<bool> isFound = matchesPattern(pattern, text);
        m_isSure = m_isSure && isFound.has_value();
        return isFound;
    }

    Verdict checkAlternatives(const JsonSchema &schema, std::string_view keyword, const Json &value,
                              const std::string &path, int depth)
    {
        const bool takesSeveral = keyword == "anyOf";
        Verdict nearest;
        size_t fitting = 0;
        size_t surelyFitting = 0;
        for (const Json &alternative : schema[keyword].items()) {
            m_branchDepth = depth + 1;
            auto [fault, surelyFits] = attempt(schema.part(alternative), value, path, depth);
            if (surelyFits && takesSeveral)
                return {};
            fitting += !fault;
            surelyFitting += surelyFits;
            if (fault && (!nearest || (nearest->isWrongBranch && !fault->isWrongBranch)))
                nearest = std::move(fault);
        }
        if (surelyFitting > 1)
            return Fault{path,
                         "fits several of the things that the agent takes here, and must fit exactly one"};
        m_isSure = m_isSure && fitting == surelyFitting;
        if (fitting > 0)
            return {};
        if (nearest && nearest->isWrongBranch && schema[keyword].size() > 1)
            return Fault{path, "is none of the things that the agent takes here"};
        return nearest;
    }

    Verdict checkConditions(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        if (const Json &excluded = schema["not"]; excluded.exists()) {
            const Trial trial = attempt(schema.part(excluded), value, path, depth);
            if (trial.surelyFits)
                return Fault{path, excluded.size() == 0
                                       ? "is not allowed"
                                       : "must not fit " + abbreviated(excluded.serialize(), 200)};
            m_isSure = m_isSure && trial.fault;
        }
        if (!schema["if"].exists())
            return {};
        const Trial condition = attempt(schema.part(schema["if"]), value, path, depth);
        if (condition.fault || condition.surelyFits)
            return check(schema.part(schema[condition.fault ? "else" : "then"]), value, path, depth);
        m_isSure = false;
        return {};
    }

    Verdict checkDependencies(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        for (const std::string_view keyword : {"dependentRequired", "dependentSchemas", "dependencies"}) {
            for (const auto &[key, needed] : schema[keyword].members()) {
                const Json wanted = needed.isArray() ? Json::object({{"required", needed}}) : needed;
                if (Verdict fault =
                        value[key].exists() ? check(schema.part(wanted), value, path, depth) : Verdict())
                    return fault;
            }
        }
        return {};
    }

    Verdict checkContents(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        if (!schema["contains"].exists())
            return {};
        size_t fitting = 0;
        size_t surelyFitting = 0;
        for (const Json &item : value.items()) {
            const Trial trial = attempt(schema.part(schema["contains"]), item, path, depth);
            fitting += !trial.fault;
            surelyFitting += trial.surelyFits;
        }
        m_isSure = m_isSure && fitting == surelyFitting;
        const Json least = schema["minContains"].exists() ? schema["minContains"] : Json(1);
        const std::string complaint = complaintAboutCount(fitting, least, {}, "item")
                                    + complaintAboutCount(surelyFitting, {}, schema["maxContains"], "item");
        if (complaint.empty())
            return {};
        return Fault{path, complaint + " of the kind " + abbreviated(schema["contains"].serialize(), 200)};
    }

    Verdict checkMembers(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        // In the schema's order, in which the member that names a branch comes first.
        for (const auto &[key, property] : schema["properties"].members()) {
            if (Verdict fault = value[key].exists()
                                  ? check(schema.part(property), value[key], pathTo(path, key), depth)
                                  : Verdict())
                return fault;
        }
        for (const Json &name : schema["required"].items()) {
            if (!value[name.string()].exists())
                return Fault{path, "lacks " + inQuotes(name.string()) + ", which the agent requires"};
        }
        for (const auto &[key, member] : value.members()) {
            const std::string place = pathTo(path, key);
            Verdict fault = check(schema.part(schema["propertyNames"]), key, place, depth);
            bool isDescribed = schema["properties"][key].exists();
            for (const auto &[pattern, property] : schema["patternProperties"].members()) {
                const std::optional<bool> applies = search(pattern, key);
                isDescribed = isDescribed || applies != false;
                if (!fault && applies == true)
                    fault = check(schema.part(property), member, place, depth);
            }
            if (!fault && !isDescribed)
                fault = check(schema.part(schema["additionalProperties"]), member, place, depth);
            if (fault)
                return fault;
        }
        return {};
    }

    Verdict checkItems(const JsonSchema &schema, const Json &value, const std::string &path, int depth)
    {
        const bool isOldTuple = schema["items"].isArray();
        const Json &leading = schema[isOldTuple ? "items" : "prefixItems"];
        const Json &rest = schema[isOldTuple ? "additionalItems" : "items"];
        for (size_t index = 0; index < value.size() && m_checks < mostChecks; ++index) {
            const std::string place = path + '[' + std::to_string(index) + ']';
            const Json &item = value.at(index);
            if (Verdict fault =
                    check(schema.part(index < leading.size() ? leading.at(index) : rest), item, place, depth))
                return fault;
            if (!schema["uniqueItems"].isTrue())
                continue;
            m_checks += int(index / 16);
            if (std::ranges::count(value.items().first(index), item) > 0)
                return Fault{place, "repeats an earlier item"};
        }
        m_isSure = m_isSure && m_checks < mostChecks;
        return {};
    }

    int m_checks = 0;
    int m_branchDepth = 0;
    bool m_isSure = true; ///< Of the attempt at hand.
};

} // namespace

JsonSchema JsonSchema::member(std::string_view name) const
{
    return property(name).exists() ? property(name) : part(m_node["additionalProperties"]);
}

JsonSchema JsonSchema::item(size_t index) const
{
    const Json &items = m_node["items"];
    const Json &leading = items.isArray() ? items : m_node["prefixItems"];
    return part(index < leading.size() ? leading.at(index) : items.isObject() ? items : Json());
}

JsonSchema JsonSchema::referenced() const
{
    const std::string &reference = m_node["$ref"].string();
    if (reference != "#" && !reference.starts_with("#/"))
        return {};
    const QByteArray pointer =
        QByteArray::fromPercentEncoding(QByteArray::fromStdString(reference.substr(1)));
    return part(valueAt(m_document, splitPointer(pointer.toStdString())));
}

JsonSchema JsonSchema::flattened() const
{
    Json flat = m_node.isObject() ? m_node : Json();
    for (int step = 0; step < mostReferencesInARow && (flat["$ref"].exists() || flat["allOf"].exists());
         ++step) {
        Json sources = flat.take("allOf");
        sources.append(part(flat).referenced().json());
        flat.take("$ref");
        for (const Json &source : sources.items()) {
            for (const auto &[keyword, value] : source.members()) {
                if (!flat[keyword].exists()) {
                    flat.set(keyword, value);
                } else if (keyword == "properties") {
                    for (const auto &[name, property] : value.members())
                        flat.edit(keyword)->set(name, property);
                } else if (keyword == "required") {
                    std::ranges::copy(value.items(), std::back_inserter(flat.edit(keyword)->editItems()));
                }
            }
        }
    }
    return part(flat);
}

std::span<const Json> JsonSchema::alternatives() const
{
    return m_node[m_node["oneOf"].exists() ? "oneOf" : "anyOf"].items();
}

JsonSchema JsonSchema::besideNull() const
{
    const bool listsTypes = m_node["type"].isArray();
    const std::span<const Json> kinds = listsTypes ? m_node["type"].items() : alternatives();
    const auto isNull = [](const Json &kind) { return kind.is("null") || kind["type"].is("null"); };
    if (kinds.size() != 2 || isNull(kinds[0]) == isNull(kinds[1]))
        return {};
    const Json &kind = kinds[isNull(kinds[0]) ? 1 : 0];
    Json node = m_node;
    if (listsTypes) {
        node.set("type", kind);
    } else {
        node.take(node["oneOf"].exists() ? "oneOf" : "anyOf");
        node.set("allOf", Json::array(std::vector{kind}));
    }
    return part(node).flattened();
}

bool JsonSchema::isRequired(std::string_view name) const
{
    return std::ranges::any_of(m_node["required"].items(), [&](const Json &each) { return each.is(name); });
}

Result<> JsonSchema::check(const Json &value) const
{
    const Verdict fault = Checker().check(*this, value, {}, 0);
    if (!fault)
        return {};
    return Error{(fault->path.empty() ? "The answer" : inQuotes(fault->path)) + ' ' + fault->complaint + '.'};
}

} // namespace sightglass
