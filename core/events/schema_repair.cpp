#include "core/events/schema_repair.h"

#include "core/events/legacy.h"
#include "core/events/rules.h"
#include "core/events/schema.h"
#include "core/json/pointer.h"
#include "core/json/same_name.h"
#include "core/json/text.h"

#include <algorithm>

namespace sightglass {
namespace {

using Kind = Shape::Kind;

/// Where a value lies. It is spelt out only when there is a fault to report.
struct Place {
    const Place *parent = nullptr;
    std::string_view key;
    std::optional<size_t> index;

    std::string path() const
    {
        return parent ? parent->path() + '/' + (index ? std::to_string(*index) : abbreviated(key, 80)) : "";
    }
    /// The path without its indexes, which is the same for each repeat of a fault.
    std::string pattern() const { return parent ? parent->pattern() + '/' + std::string(key) : ""; }
};

/// A value that is right as it is costs no copy: only a mended one is built anew.
struct Verdict {
    enum class State { Right, Mended, Unknown, Malformed };
    State state = State::Right;
    Json mended;
};
using State = Verdict::State;

std::string toCamelCase(std::string_view name)
{
    std::string camel;
    for (size_t index = 0; index < name.size(); ++index) {
        const bool joins =
            name[index] == '_' && index + 1 < name.size() && name[index + 1] >= 'a' && name[index + 1] <= 'z';
        camel += joins ? static_cast<char>(name[++index] - 'a' + 'A') : name[index];
    }
    return camel;
}

const ShapeField *fieldNamed(const std::vector<ShapeField> &fields, std::string_view name)
{
    for (const ShapeField &field : fields) {
        if (isSameName(name, field.name))
            return &field;
    }
    return nullptr;
}

class Enforcer
{
public:
    Enforcer(EventType type, ProblemLog &problems, const ObviousValue &obviousValue)
        : m_type(type)
        , m_problems(problems)
        , m_obviousValue(obviousValue)
    {
    }

    Verdict check(const Json &value, const Shape &shape, const Place &place)
    {
        const auto expect = [&](bool holds, std::string_view wanted) {
            return holds ? Verdict() : malformed(value, wanted, place);
        };
        switch (shape.kind) {
        case Kind::Any:
            return {};
        case Kind::String:
            return expect(value.isString(), "a string");
        case Kind::Integer:
            return expect(value.toInteger().has_value(), "a whole number");
        case Kind::Count:
            return expect(value.toInteger().value_or(-1) >= 0, "a count");
        case Kind::Bool:
            return expect(value.isBool(), "true or false");
        case Kind::Pointer:
            return expect(value.isString() && isJsonPointer(value.string()), "a JSON Pointer");
        case Kind::Payload:
            return expect(value.isObject(), "an object");
        case Kind::Constant:
            return value.is(shape.values.front()) ? Verdict()
                                                  : malformed(value, inQuotes(shape.values.front()), place);
        case Kind::Choice:
            if (!value.isString())
                return malformed(value, "a string", place);
            return std::ranges::count(shape.values, value.string()) > 0 ? Verdict() : unknown(value, place);
        case Kind::Content:
            return value.isArray() ? checkParts(value, shape, place)
                                   : expect(value.isString(), "a string or a list of parts");
        case Kind::List:
        case Kind::FilledList:
            return value.isArray() ? checkList(value, shape, place) : malformed(value, "a list", place);
        case Kind::Record:
        case Kind::OpenRecord:
            return value.isObject() ? checkRecord(value, shape, place) : malformed(value, "an object", place);
        case Kind::Union:
            return value.isObject() ? checkUnion(value, shape, place) : malformed(value, "an object", place);
        }
        return {};
    }

    bool suppliedValue() const { return m_suppliedValue; }

private:
    void report(const CheckRule &rule, const Place &place, const std::string &fault)
    {
        const std::string name(nameOf(m_type));
        m_problems.report(rule, name + ": " + place.path() + " " + fault + ".", name + place.pattern());
    }

    Verdict malformed(const Json &value, std::string_view wanted, const Place &place)
    {
        report(rules::fieldMalformed, place,
               "is " + abbreviated(value.serialize(), 60) + ", but must be " + std::string(wanted));
        return {State::Malformed};
    }

    Verdict unknown(const Json &value, const Place &place)
    {
        report(rules::unknownVariant, place,
               "is " + inQuotes(value.string()) + ", which AG-UI does not define");
        return {State::Unknown};
    }

    Verdict checkUnion(const Json &value, const Shape &shape, const Place &place)
    {
        const Json &tag = value[shape.tag];
        const Place tagPlace{&place, shape.tag};
        if (!tag.exists()) {
            report(rules::fieldMissing, tagPlace, "is missing");
            return {State::Malformed};
        }
        if (!tag.isString())
            return malformed(tag, "a string", tagPlace);
        const ShapeField *variant = fieldNamed(shape.variants, tag.string());
        return variant ? checkRecord(value, *variant->shape, place) : unknown(tag, tagPlace);
    }

    Verdict checkParts(const Json &parts, const Shape &shape, const Place &place)
    {
        const Json upgraded = upgradeBinaryParts(parts, m_problems);
        Verdict verdict = checkList(upgraded.exists() ? upgraded : parts, shape, place);
        return verdict.state == State::Right && upgraded.exists() ? Verdict{State::Mended, upgraded}
                                                                  : verdict;
    }

    Verdict checkList(const Json &list, const Shape &shape, const Place &place)
    {
        const auto items = list.items();
        if (items.empty() && shape.kind == Kind::FilledList)
            return malformed(list, "a list of at least one", place);
        Verdict verdict;
        for (size_t index = 0; index < items.size(); ++index) {
            Verdict item = check(items[index], *shape.element, {&place, {}, index});
            if (item.state != State::Right && verdict.state == State::Right)
                verdict = {State::Mended, Json::array({items.begin(), items.begin() + index})};
            if (item.state == State::Mended)
                verdict.mended.append(std::move(item.mended));
            else if (item.state == State::Right && verdict.state == State::Mended)
                verdict.mended.append(items[index]);
        }
        const bool emptied = verdict.state == State::Mended && verdict.mended.size() == 0;
        return emptied && shape.kind == Kind::FilledList ? Verdict{State::Malformed} : verdict;
    }

    Verdict checkRecord(const Json &record, const Shape &shape, const Place &place)
    {
        if (const ShapeField *choice = shape.requiredChoice ? &shape.fields[*shape.requiredChoice] : nullptr;
            choice && record[choice->name].isString()) {
            // What is unknown is dropped unread, so its other members cannot be at fault.
            if (Verdict known = check(record[choice->name], *choice->shape, {&place, choice->name});
                known.state == State::Unknown)
                return known;
        }
        Verdict verdict;
        const auto change = [&](std::string_view key, Json value) {
            if (verdict.state == State::Right)
                verdict = {State::Mended, record};
            verdict.mended.set(key, std::move(value));
        };
        const auto current = [&]() -> const Json & {
            return verdict.state == State::Mended ? verdict.mended : record;
        };

        size_t requiredCount = 0;
        for (const auto &[key, value] : record.members()) {
            const ShapeField *field = fieldNamed(shape.fields, key);
            requiredCount += field && field->presence == ShapeField::Presence::Required ? 1 : 0;
            if (field && field->shape->kind == Kind::String && value.isString())
                continue;
            if (!field && shape.kind == Kind::OpenRecord)
                continue;
            const bool isStray = !field;
            if (isStray) {
                field = fieldMeantBy(record, shape, {&place, key});
                change(key, {});
                if (!field)
                    continue;
            }
            Verdict member = checkMember(value, *field, {&place, field->name});
            if (member.state == State::Unknown || member.state == State::Malformed)
                return member;
            if (member.state == State::Mended || isStray)
                change(field->name, member.state == State::Mended ? member.mended : value);
        }
        if (requiredCount == shape.requiredCount)
            return verdict;
        for (const ShapeField &field : shape.fields) {
            if (field.presence != ShapeField::Presence::Required || current()[field.name].exists())
                continue;
            const Place missing{&place, field.name};
            report(rules::fieldMissing, missing, "is missing");
            const Verdict supplied = supply(field, missing);
            if (supplied.state != State::Mended)
                return supplied;
            change(field.name, supplied.mended);
        }
        return verdict;
    }

    const ShapeField *fieldMeantBy(const Json &record, const Shape &shape, const Place &stray)
    {
        const ShapeField *field =
            m_problems.isStrict() ? nullptr : fieldNamed(shape.fields, toCamelCase(stray.key));
        if (field && !record[field->name].exists()) {
            // One setting of the producer's serialiser causes them all, so they are one problem.
            m_problems.report(rules::fieldSnakeCase, std::string(nameOf(m_type)) + ": " + stray.path()
                                                         + " should be spelt " + std::string(field->name)
                                                         + ".");
            return field;
        }
        report(rules::unknownProperty, stray, "is not a member that AG-UI defines");
        return nullptr;
    }

    /// Mended to an absent value means removed. Unknown or Malformed takes the whole record with it.
    Verdict checkMember(const Json &value, const ShapeField &field, const Place &place)
    {
        const bool required = field.presence == ShapeField::Presence::Required;
        if (value.isNull() && !required) {
            report(field.presence == ShapeField::Presence::Nullable ? rules::legacyNull : rules::fieldNull,
                   place, "is null, where it should be left out");
            return {State::Mended};
        }
        Verdict verdict = check(value, *field.shape, place);
        if (verdict.state == State::Right || verdict.state == State::Mended)
            return verdict;
        if (required)
            return verdict.state == State::Malformed ? supply(field, place) : verdict;
        if (verdict.state == State::Malformed && m_type == EventType::RunFinished && field.name == "outcome")
            m_problems.reject("RUN_FINISHED has a malformed outcome, so it is not known how the run ended.");
        return {State::Mended};
    }

    Verdict supply(const ShapeField &field, const Place &place)
    {
        Json value;
        if (field.shape->kind == Kind::Constant)
            value = field.shape->values.front();
        else if (!place.parent->parent && m_obviousValue)
            value = m_obviousValue(m_type, field.name);
        m_suppliedValue |= value.exists();
        return {value.exists() ? State::Mended : State::Malformed, value};
    }

    EventType m_type;
    ProblemLog &m_problems;
    const ObviousValue &m_obviousValue;
    bool m_suppliedValue = false;
};

} // namespace

bool enforceSchema(Event &event, ProblemLog &problems, const ObviousValue &obviousValue)
{
    Enforcer enforcer(event.type, problems, obviousValue);
    Verdict verdict = enforcer.check(event.json, shapeOf(event.type), {});
    if (verdict.state == State::Mended)
        event.json = std::move(verdict.mended);
    event.repaired |= enforcer.suppliedValue();
    return verdict.state == State::Right || verdict.state == State::Mended;
}

Json wellFormedMessages(const Json &messages)
{
    ProblemLog ignored;
    const ObviousValue none;
    const Verdict verdict =
        Enforcer(EventType::MessagesSnapshot, ignored, none).check(messages, messageListShape(), {});
    return verdict.state == State::Right ? messages : verdict.mended;
}

} // namespace sightglass
